// Packs what is already built, and installs it outside the checkout. To stay quick and offline it builds nothing and
// lends the installed package the checkout's compiled SQLite driver; installs.slow.test.ts takes neither short cut.
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@switchyard/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { tryOut, WORKING } from "./installed.ts";
import { ROOT, run } from "./programs.ts";

const STALE_CHUNK = "apps/cli/dist/chunks/of-an-earlier-build.js";

const folder = scratchFolder();
const installed = folder.file("node_modules/switchyard");
const read = (file: string) => readFileSync(join(installed, file), "utf8");
afterAll(() => {
  rmSync(join(ROOT, STALE_CHUNK), { force: true });
  folder[Symbol.dispose]();
});

beforeAll(async () => {
  writeFileSync(join(ROOT, STALE_CHUNK), "");
  await run([process.execPath, "scripts/prepack.mjs"], { cwd: ROOT });
  const tarball = await run(["npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder.path], {
    cwd: ROOT,
  });
  // npm finds the one dependency already met, and needs the registry for nothing.
  const driver = realpathSync(join(ROOT, "node_modules/better-sqlite3"));
  const flags = ["--offline", "--ignore-scripts", "--no-audit", "--prefix", folder.path];
  await run(["npm", "install", ...flags, folder.file(tarball), driver], { cwd: folder.path });
}, 300_000);

test("the installed package starts, answers and serves the console", async () => {
  expect(await tryOut([folder.file("node_modules/.bin/switchyard")])).toEqual(WORKING);
});

test("it asks npm for the workspace's version of the SQLite driver and nothing else", () => {
  const { catalog } = parse(readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8"));

  expect(JSON.parse(read("package.json")).dependencies).toEqual({ "better-sqlite3": catalog["better-sqlite3"] });
  expect(read("package.json")).not.toMatch(/workspace:|catalog:/);
});

test("it holds no sources, source maps or build state, and stays small", () => {
  const files = readdirSync(installed, { recursive: true, encoding: "utf8" });
  const bytes = files.reduce((sum, file) => sum + statSync(join(installed, file)).size, 0);

  expect(files.filter((file) => /\.(tsx?|map|tmp)$|(^|\/)\./.test(file))).toEqual([]);
  expect(bytes).toBeLessThan(25_000_000);
});

test("it holds no chunk of an earlier build", () => {
  expect(existsSync(join(installed, STALE_CHUNK))).toBe(false);
});

test("it carries its own licence and those of the libraries in its bundles", () => {
  const notices = read("apps/cli/dist/THIRD-PARTY-LICENSES.txt");

  expect(read("LICENSE")).toContain("MIT");
  for (const library of ["fastify", "find-my-way", "discord.js", "kysely", "pg", "graphile-worker", "react-dom"]) {
    expect(notices).toMatch(new RegExp(`^${library} \\S+ \\(.+\\)\\n\\n(?!Its package names)`, "m"));
  }
});
