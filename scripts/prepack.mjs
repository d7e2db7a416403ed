// Readies the built command for `npm pack`: chooses its files, and gathers the licences of what is bundled in them.
// It changes no built file, so a gateway can be running from the same folder.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { staleChunks } from "./package/chunks.mjs";
import { licenceNotices } from "./package/licences.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "apps/cli/dist");
const bundled = ["apps/cli", "apps/console"].map((app) => join(root, app));

writeFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), licenceNotices(bundled));
const leftOut = [".*", "*.map", "*.tmp", ...staleChunks(dist).map((file) => `/${file}`)];
writeFileSync(join(dist, ".npmignore"), `${leftOut.join("\n")}\n`);
