// Real installs of the last commit, with the registry and a compiler.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { tryOut, WORKING } from "./installed.ts";
import { clone, installNode, pathWith, QUICK_COMPILE, ROOT, run, skipWithout } from "./programs.ts";

const MOST_MEGABYTES = 129;

async function expectInstalledIn(prefix: string, env: NodeJS.ProcessEnv) {
  const modules = join(prefix, "lib/node_modules");
  expect(readdirSync(modules)).toEqual(["switchyard"]);
  expect(lstatSync(join(modules, "switchyard")).isDirectory()).toBe(true);
  const megabytes = Number.parseInt(await run(["du", "-sm", modules]));
  console.log(`Installed on Node ${await run(["node", "--version"], { env })}: ${megabytes} MB`);
  expect(megabytes).toBeLessThan(MOST_MEGABYTES);
}

async function environmentWithNode(version: string, prefix: string): Promise<NodeJS.ProcessEnv> {
  await installNode(version, prefix);
  const env = { ...QUICK_COMPILE, PATH: pathWith(join(prefix, "bin")), npm_config_nodedir: prefix };
  expect(await run(["node", "--version"], { env })).toMatch(`v${version}.`);
  return env;
}

test.for(["20.19", "24"])("from npm pack, on Node %s", async (version, context) => {
  skipWithout(context, "git", "micromamba");
  using folder = scratchFolder();
  const env = await environmentWithNode(version, folder.file("node"));
  const source = await clone(folder.file("source"));

  const tarball = await run(["npm", "pack", "--silent", "--pack-destination", folder.path], { cwd: source, env });
  rmSync(source, { recursive: true });
  await run(["npm", "install", "--global", "--prefix", folder.file("global"), folder.file(tarball)], { env });

  await expectInstalledIn(folder.file("global"), env);
  expect(await tryOut([folder.file("global/bin/switchyard")], { env })).toEqual(WORKING);
});

test.for(["20.19", "24"])("from a git URL, globally, on Node %s", async (version, context) => {
  skipWithout(context, "git", "micromamba");
  using folder = scratchFolder();
  const env = await environmentWithNode(version, folder.file("node"));

  const install = ["npm", "install", "--global", "--prefix", folder.file("global"), `git+file://${ROOT}`];
  await run(install, { cwd: folder.path, env });

  await expectInstalledIn(folder.file("global"), env);
  expect(await tryOut([folder.file("global/bin/switchyard")], { env })).toEqual(WORKING);
});

test("from a git URL, into a project", async (context) => {
  skipWithout(context, "git");
  using project = scratchFolder();
  const options = { cwd: project.path, env: QUICK_COMPILE };

  await run(["npm", "init", "--yes"], options);
  await run(["npm", "install", `git+file://${ROOT}`], options);

  expect(await tryOut([project.file("node_modules/.bin/switchyard")])).toEqual(WORKING);
});

test("npm install in a clone, before or after set-up, leaves it working and unchanged", async (context) => {
  skipWithout(context, "git");
  using folder = scratchFolder();
  const options = { cwd: await clone(folder.file("source")), env: QUICK_COMPILE };

  await run(["npm", "install"], options);
  expect(await tryOut(["npx", "switchyard"], options)).toEqual(WORKING);
  await run(["npm", "install"], options);
  expect(await tryOut(["npx", "switchyard"], options)).toEqual(WORKING);

  expect(await run(["git", "status", "--porcelain"], options)).toBe("");
});
