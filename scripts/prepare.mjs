// npm's `prepare` hook, the only one that runs when the package is installed from a git URL.
// It also runs for `npx switchyard`, `npm pack` and pnpm's own install, none of which need anything from it.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = resolve(fileURLToPath(new URL("..", import.meta.url)));
const { env } = process;

function runScript(name, ...args) {
  const { status } = spawnSync(process.execPath, [join(root, "scripts", name), ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * npm prepares a git clone with a second `npm install`, which inherits `--global`. That one sets the half-installed
 * package aside and links the clone in its place, and the clone is about to be deleted. This puts the package back.
 */
function undoGlobalLink() {
  if (!env.npm_config_global_prefix) return;
  const modules = join(env.npm_config_global_prefix, "lib", "node_modules");
  const link = join(modules, "switchyard");
  if (!existsSync(link) || realpathSync(link) !== root) return;
  unlinkSync(link);
  const setAside = readdirSync(modules).find((name) => /^\.switchyard-\w{8}$/.test(name));
  if (setAside) renameSync(join(modules, setAside), link);
  else mkdirSync(link);
}

const isNpmInstall = env.npm_config_user_agent?.startsWith("npm/") && env.npm_command === "install";
// npm sets this while it prepares a clone of its own.
const isGitInstall = env._PACOTE_NO_PREPARE_ !== undefined;

if (isNpmInstall && isGitInstall) {
  undoGlobalLink();
  runScript("setup.mjs", "bundle");
  runScript("prepack.mjs");
} else if (isNpmInstall) {
  runScript("setup.mjs");
}
