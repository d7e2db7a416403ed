// Bundles the command, the gateway behind it and its console. Usage: node build.mjs [OUTPUT-FOLDER]
// The folder must be inside the checkout, where the bundle finds better-sqlite3.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildConsole } from "@switchyard/console/build";
import { build } from "esbuild";
import { lazyLibraries } from "./lazy-libraries.mjs";
import { trimLibraries } from "./trim-libraries.mjs";

const here = import.meta.dirname;
const outdir = resolve(process.argv[2] ?? join(here, "dist"));
const entry = join(outdir, "switchyard.js");
const { version } = JSON.parse(readFileSync(join(here, "../../package.json"), "utf8"));

const shipped = join(here, "../../config/workflows");
const workflows = (existsSync(shipped) ? readdirSync(shipped) : [])
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => [name, readFileSync(join(shipped, name), "utf8")]);

// Bundled CommonJS code calls `require` for Node's own modules. `getBuiltinModule` spares each chunk an import.
const REQUIRE = 'const require = globalThis.process.getBuiltinModule("node:module").createRequire(import.meta.url);';

function writeWhole(path, contents, mode = 0o644) {
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, path);
}

const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: { switchyard: "src/main.ts" },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: ["better-sqlite3", "pg-native"],
  plugins: [trimLibraries, lazyLibraries],
  define: {
    SWITCHYARD_VERSION: JSON.stringify(version),
    SWITCHYARD_WORKFLOWS: JSON.stringify(JSON.stringify(workflows)),
  },
  banner: { js: REQUIRE },
  // Names stay, for stack traces and for libraries that go by them. `keepNames` would cost a call for every closure.
  minifyWhitespace: true,
  minifySyntax: true,
  // Graphile Worker would put such lines among those of the JSON log.
  pure: ["console.trace"],
  sourcemap: "linked",
  logLevel: "warning",
  write: false,
}).catch((error) => {
  // esbuild has already printed the faults that it found in the source.
  if (error.errors?.length > 0) process.exit(1);
  throw error;
});

// A running gateway loads chunks on first use, so those of earlier builds stay, and the entry is replaced last.
writeWhole(join(outdir, "package.json"), '{ "type": "module" }\n');
for (const file of outputFiles.filter(({ path }) => path !== entry)) writeWhole(file.path, file.contents);
writeWhole(entry, outputFiles.find(({ path }) => path === entry).contents, 0o755);

await buildConsole(join(outdir, "console"));
