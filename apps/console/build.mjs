// Builds the console into a folder. Vite runs only when a source or a dependency has changed since its last build.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";

const here = import.meta.dirname;
const CACHE = join(here, "node_modules/.cache/console");
const SOURCE_FOLDERS = ["src", "public", "../../packages/protocol/src"];
const SOURCE_FILES = ["index.html", "vite.config.mjs", "tsconfig.json", "../../pnpm-lock.yaml"];

function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}

function hashOfSources() {
  const files = SOURCE_FOLDERS.flatMap((folder) => filesUnder(join(here, folder)))
    .filter((file) => !file.endsWith(".test.ts"))
    .concat(SOURCE_FILES.map((file) => join(here, file)));
  const hash = createHash("sha256");
  for (const file of files) hash.update(relative(here, file)).update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

async function compile(target) {
  // React picks its development build by this variable, which a test runner or a shell may have set.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  mkdirSync(CACHE, { recursive: true });
  const outdated = readdirSync(CACHE).filter((name) => name.startsWith("built-"));
  const draft = mkdtempSync(join(CACHE, "draft-"));
  try {
    await build({ root: here, build: { outDir: draft } });
    // Another build of the same sources may have finished first.
    if (!existsSync(target)) renameSync(draft, target);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  for (const name of outdated) rmSync(join(CACHE, name), { recursive: true, force: true });
}

export async function buildConsole(outdir) {
  const built = join(CACHE, `built-${hashOfSources()}`);
  if (!existsSync(built)) await compile(built);
  rmSync(outdir, { recursive: true, force: true });
  cpSync(built, outdir, { recursive: true });
}
