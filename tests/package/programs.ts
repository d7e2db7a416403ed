// Runs other people's programs (npm, git, buildah) the way a person at a shell would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");

/** Compiling the SQLite driver is most of an install's time, and is several times quicker without optimisation. */
export const QUICK_COMPILE = { CFLAGS: "-O0", CXXFLAGS: "-O0" };

export interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Without what `npm test` adds, which would point a nested npm back at this checkout, or the developer's own keys. */
function shellEnvironment(): NodeJS.ProcessEnv {
  const unwanted = /^(npm_|SWITCHYARD_|NODE_ENV$|NODE_PATH$|INIT_CWD$)|_(API_KEY|BOT_TOKEN|APP_TOKEN)$/;
  const kept = Object.entries(process.env).filter(([name]) => !unwanted.test(name));
  const path = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(kept), PATH: path.join(delimiter) };
}

export function pathWith(...folders: string[]): string {
  return [...folders, shellEnvironment().PATH].join(delimiter);
}

export function launch([program, ...args]: string[], { cwd, env }: Options = {}) {
  const child = spawn(program!, args, { cwd, env: { ...shellEnvironment(), ...env }, stdio: "pipe" });
  const output = { stdout: "", stderr: "" };
  child.stdin.end();
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  return { child, output, ended: once(child, "close").then(([code]) => ({ code: code as number | null, ...output })) };
}

/** Resolves to the standard output, and rejects with all output if the program fails. */
export async function run(command: string[], options?: Options): Promise<string> {
  const { code, stdout, stderr } = await launch(command, options).ended;
  if (code !== 0) throw new Error(`${command.join(" ")} ended with status ${code}\n${stdout}\n${stderr}`);
  return stdout.trim();
}

export function skipWithout(context: TestContext, ...programs: string[]): void {
  const folders = pathWith().split(delimiter);
  const missing = programs.filter((program) => !folders.some((folder) => existsSync(join(folder, program))));
  context.skip(missing.length > 0, `not on the PATH: ${missing.join(", ")}`);
}

/** What is committed, with nothing installed or built. */
export async function clone(folder: string): Promise<string> {
  await run(["git", "clone", "--quiet", ROOT, folder]);
  return folder;
}

/** Node, its headers and npm, from conda-forge. */
export async function installNode(version: string, prefix: string): Promise<void> {
  await run(["micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", `nodejs=${version}`]);
}
