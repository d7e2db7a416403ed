import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, dirname, isAbsolute } from "node:path";
import { resolveHome } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { CommandError, EXIT } from "../exit.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson, table } from "../output.ts";
import { findRunningGateway } from "../running-gateway.ts";
import { MARK, type Service } from "../service/definition.ts";
import { launchd } from "../service/launchd.ts";
import type { Manager } from "../service/manager.ts";
import { checkReadiness } from "../service/readiness.ts";
import { systemd } from "../service/systemd.ts";

const MANAGERS = { systemd, launchd };

interface Options {
  name: string;
  manager: keyof typeof MANAGERS;
  system?: boolean;
  json?: boolean;
}

interface InstallOptions extends Options {
  user?: string;
  print?: boolean;
  start: boolean;
}

export function define(command: Command): void {
  const managers = new Option("--manager <kind>", "the service manager")
    .choices(Object.keys(MANAGERS))
    .default(process.platform === "darwin" ? "launchd" : "systemd");
  const verb = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option("--system", "a service of the whole machine, and not your own; needs root")
      .option("--name <name>", "the service's name, to run several homes", plainName, "switchyard")
      .addOption(managers)
      .option("--json", "print the result as JSON");

  verb("install", "Write the unit, and start the gateway now and from now on")
    .option("--user <name>", "with --system, whom it runs as; by default you", plainName)
    .option("--no-start", "leave it to the next boot or login")
    .option("--print", "only print the unit, and change nothing")
    .action(install);
  verb("status", "Show whether the service runs; the status is 1 if not").action(status);
  verb("uninstall", "Stop the service and remove its unit; the home stays").action(uninstall);
  addExamples(
    command,
    "switchyard service install",
    "switchyard service install --print",
    "sudo SWITCHYARD_HOME=/srv/switchyard switchyard service install --system --user switchyard",
    "switchyard service status",
    "switchyard service uninstall",
  );
}

function install(options: InstallOptions): void {
  const manager = managerOf(options);
  const { file, logCommand } = manager;
  const service = describeService(options);
  const text = manager.render(service);
  if (options.print) return options.json ? printJson({ file, text }) : print(text.trimEnd());

  refuseForeignFile(file);
  const warnings = checkReadiness(service);
  const other = findRunningGateway(service.home);
  if (other && options.start && other.pid !== manager.state().pid) {
    warnings.push(`If a gateway still runs on this home (process ${other.pid}), the service waits until you stop it.`);
  }
  changeFile(file, () => {
    mkdirSync(service.home, { recursive: true, mode: 0o700 });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o644 });
  });
  note(`Wrote ${file}.`);
  manager.register();
  if (options.start) manager.restart();

  const advice = [...warnings, ...manager.advice()];
  if (options.json) return printJson({ file, home: service.home, started: options.start, advice });
  print(`The service ${service.name} ${options.start ? "is starting" : "is installed"}, on the home ${service.home}.`);
  print(`Its health: ${commandLine("status")}\nIts log: ${logCommand}`);
  for (const line of advice) note(line);
}

function status(options: Options): void {
  const manager = managerOf(options);
  const { file, logCommand } = manager;
  const found = existsSync(file) ? manager.state() : undefined;
  if (!found?.isRunning) process.exitCode = EXIT.failed;
  if (options.json) return printJson({ file, isInstalled: found !== undefined, isRunning: false, ...found });
  if (!found) return note(`There is no service at ${file}. To install one: ${commandLine("service", "install")}`);

  const pid = found.pid === null ? "" : `, process ${found.pid}`;
  const facts = table([
    ["State", found.state + pid],
    ["Unit", file],
    ["Log", logCommand],
  ]);
  print(facts.join("\n"));
  if (!found.isRunning && found.lastExitStatus === EXIT.config) {
    note(`It stopped on a bad configuration. See ${commandLine("config", "check")}, then install it again.`);
  }
}

function uninstall(options: Options): void {
  const manager = managerOf(options);
  const { file } = manager;
  const removed = existsSync(file);
  refuseForeignFile(file);
  if (removed) manager.unregister(() => changeFile(file, () => rmSync(file)));
  if (options.json) printJson({ file, removed });
  else print(removed ? `Stopped the service and removed ${file}. The home is untouched.` : `There is no ${file}.`);
}

function managerOf({ manager, name, system = false }: Options): Manager {
  return MANAGERS[manager]({ name, isSystem: system }, resolveHome(process.env));
}

function describeService({ name, system, user }: InstallOptions): Service {
  if (user && !system) throw new CommandError("--user goes with --system. Add that, or leave it out.", EXIT.usage);
  const { env, execPath, argv } = process;
  // npm and npx put a project's own folders on the PATH for as long as they run.
  const folders = (env.PATH ?? "")
    .split(delimiter)
    .filter((each) => isAbsolute(each) && !each.includes("node_modules"));
  return {
    name,
    node: execPath,
    program: realpathSync(argv[1] ?? ""),
    home: resolveHome(env),
    searchPath: [...new Set([dirname(execPath), ...folders])].join(delimiter),
    account: system ? (user ?? env.SUDO_USER ?? userInfo().username) : undefined,
  };
}

function refuseForeignFile(file: string): void {
  if (!existsSync(file) || readFileSync(file, "utf8").includes(MARK)) return;
  throw new CommandError(`${file} was not written by this command, so it stays. Remove it, or give another --name.`);
}

function changeFile(file: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    throw new CommandError(`Cannot change ${file}: ${errorMessage(error)}. Check its folder; --system needs sudo.`);
  }
}

function plainName(text: string): string {
  if (/^\w[\w.-]{0,63}$/.test(text)) return text;
  throw new InvalidArgumentError("Use up to 64 letters, digits, dots and dashes.");
}
