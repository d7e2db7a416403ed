import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { lazyLibraries } from "../lazy-libraries.mjs";

test("a CommonJS library that is imported on first use loads then, and has the exports that it has unbundled", async () => {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-bundle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules/library"), { recursive: true });
  writeFileSync(
    join(folder, "node_modules/library/index.js"),
    'console.log("loading"); exports.__esModule = true; exports.named = "named"; exports.default = "inner";',
  );
  writeFileSync(
    join(folder, "main.mjs"),
    'console.log("started"); const library = await import("library"); console.log(library.named, library.default.default);',
  );

  await build({
    absWorkingDir: folder,
    entryPoints: ["main.mjs"],
    outdir: "out",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    plugins: [lazyLibraries],
  });

  const run = (file: string) => execFileSync(process.execPath, [join(folder, file)], { encoding: "utf8" });
  expect(run("main.mjs")).toBe("started\nloading\nnamed inner\n");
  expect(run("out/main.mjs")).toBe(run("main.mjs"));
});
