// Takes a fresh clone to a built command with only Node and npm, and skips what is already done.
// Usage: node scripts/setup.mjs [build | bundle | start]
// `bundle` builds for a package, and so goes without the SQLite driver, which may have to be compiled.
// An old Node must get as far as the version check, so this file keeps to long-standing syntax and modules.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const command = join(root, manifest.bin.switchyard);

const TASKS = ["build", "bundle", "start"];
const SOURCE_FOLDERS = ["apps", "packages", "migrations", "config"];
const INSTALL_STAMP = join(root, "node_modules", ".cache", "installed");
const NPM_INSTALL_MARK = join(root, "node_modules", ".package-lock.json");
const BUILD_STAMP = join(dirname(command), ".built");
const COMPILER_ADVICE =
  "Where no prebuilt SQLite driver can be downloaded it is compiled, which needs python3, make and a C++ compiler.";

function say(message) {
  process.stderr.write(`switchyard: ${message}\n`);
}

function fail(message, status = 1) {
  say(message);
  process.exit(status);
}

function checkNode() {
  const least = manifest.engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(least, "en", { numeric: true }) >= 0) return;
  fail(`This is Node ${process.versions.node}, and ${least} or later is needed. Get it from https://nodejs.org.`);
}

/** Resolves to whether the program succeeded. Its output goes to standard error, and signals are passed on to it. */
async function run(program, args, stdio = ["ignore", 2, 2]) {
  const { spawn } = await import("node:child_process");
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", npm_config_update_notifier: "false" };
  // Flags of the npm command that started this script, which npx and pnpm would take for their own.
  for (const flag of ["global", "location", "prefix", "force", "dry_run", "json"]) delete env[`npm_config_${flag}`];
  // In a process group of its own, so that a signal also reaches the compilers that it starts.
  const child = spawn(program, args, { cwd: root, env, stdio, detached: true });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  const interrupt = (signal) => {
    process.kill(-child.pid, signal);
    fail("Set-up was interrupted. Run the same command to go on.");
  };
  for (const signal of signals) process.on(signal, interrupt);
  const status = await new Promise((resolve) => {
    child.on("error", (error) => fail(`Could not run ${program} (${error.message}). Check that it is on the PATH.`));
    child.on("exit", resolve);
  });
  for (const signal of signals) process.off(signal, interrupt);
  return status === 0;
}

/** Through npx, which also puts pnpm on the PATH for turbo. */
function pnpm(...args) {
  return run("npx", ["--yes", "--prefer-offline", manifest.packageManager, ...args]);
}

function turbo(task) {
  return pnpm("exec", "turbo", "run", task, "--ui=stream", "--output-logs=errors-only", "--continue");
}

function sourceFiles(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(\..*|node_modules|dist|.*\.test\.ts)$/.test(entry.name)) return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? sourceFiles(path) : [path];
  });
}

/** Changes when any of the files does, without reading them. */
function fingerprint(files) {
  return files
    .map((file) => {
      const stats = statSync(join(root, file), { throwIfNoEntry: false });
      return `${file} ${stats?.size} ${stats?.mtimeMs}\n`;
    })
    .join("");
}

function isDone(stamp, inputs) {
  return existsSync(stamp) && readFileSync(stamp, "utf8") === inputs;
}

async function unlessDone(stamp, inputs, step) {
  if (isDone(stamp, inputs)) return;
  await step();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, inputs);
}

function driverLoads(stdio) {
  return run(process.execPath, ["-e", 'new (require("better-sqlite3"))(":memory:")'], stdio);
}

async function download(...flags) {
  // With no lockfile, a stray `npm install` takes pnpm's links for source folders and spends minutes resolving their
  // development dependencies. An empty one, which git ignores, makes it start afresh.
  writeFileSync(join(root, "package-lock.json"), '{ "lockfileVersion": 3, "packages": { "": {} } }\n');
  say("Installing dependencies. The first time, this can take a few minutes.");
  // The build needs the development dependencies whatever NODE_ENV says, and nobody is there to answer a prompt.
  if (!(await pnpm("install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false", ...flags))) {
    fail(
      "Installing failed; the cause is above. It needs the npm registry, and a lockfile that matches every " +
        `package.json (after changing one, run: npx ${manifest.packageManager} install). ${COMPILER_ADVICE}`,
    );
  }
}

async function install() {
  await download();
  if (await driverLoads("ignore")) return;
  say(`Rebuilding the SQLite driver for Node ${process.versions.node}.`);
  if ((await pnpm("rebuild", "better-sqlite3")) && (await driverLoads())) return;
  fail(`The SQLite driver does not load; the cause is above. ${COMPILER_ADVICE}`);
}

async function build() {
  say("Building.");
  if (!(await turbo("build"))) fail("The build failed; the cause is above. Mend it and run the same command again.");
}

async function main(task = "build") {
  if (!TASKS.includes(task)) fail(`"${task}" is not one of ${TASKS.join(", ")}.`, 2);
  checkNode();

  const sources = SOURCE_FOLDERS.flatMap(sourceFiles);
  const manifests = ["package.json", "tests/package.json", ...sources.filter((file) => file.endsWith("package.json"))];
  const machine = `${process.platform} ${process.arch} ABI ${process.versions.modules}\n`;
  const dependencies = fingerprint(["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]);
  // `npm install` knows nothing of the workspace or its lockfile, so what it laid out is replaced.
  if (existsSync(NPM_INSTALL_MARK)) rmSync(dirname(NPM_INSTALL_MARK), { recursive: true });
  if (task !== "bundle") await unlessDone(INSTALL_STAMP, machine + dependencies, install);
  else if (!isDone(INSTALL_STAMP, machine + dependencies)) await download("--ignore-scripts");

  if (!existsSync(command) && existsSync(BUILD_STAMP)) writeFileSync(BUILD_STAMP, "");
  await unlessDone(BUILD_STAMP, dependencies + fingerprint(["tsconfig.base.json", ...sources]), build);

  // In this process, whose arguments are already the command's: no second Node starts, and signals need no relay.
  if (task === "start") await import(pathToFileURL(command).href);
}

main(process.argv[2]).catch((error) => fail(`Set-up failed: ${error.stack}`));
