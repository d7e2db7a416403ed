// The file that tells a service manager how to run the gateway. It names the home and holds no secret.
import { CommandError, EXIT } from "../exit.ts";
import { SUPERVISOR_VARIABLE } from "../supervisor.ts";

export interface Service {
  name: string;
  /** This and the other paths are absolute. */
  node: string;
  program: string;
  home: string;
  /** The PATH in which the gateway finds git, bubblewrap and MCP servers. */
  searchPath: string;
  /** Whom a service of the whole machine runs as. Absent for a user's own service. */
  account?: string;
}

/** Tells our files from those that somebody else wrote. */
export const MARK = "Written by `switchyard service install`, which replaces this file when it is run again.";

/** The gateway gives the work in hand three seconds, and then closes its channels and its store. */
const STOP_SECONDS = 30;
const RESTART_SECONDS = 5;

export function systemdUnit(service: Service): string {
  checkWritable(service);
  const { node, program, home, searchPath, account } = service;
  if (/["'\\]/.test(node)) {
    throw new CommandError(`systemd cannot run ${node}, whose path has a quote or a backslash. Move Node elsewhere.`);
  }
  // Only the arguments of a command have their variables expanded.
  const command = [node, program.replaceAll("$", () => "$$")].map(systemdWord).join(" ");
  const lines = [
    `# ${MARK}`,
    "[Unit]",
    "Description=Switchyard gateway",
    ...(account ? ["Wants=network-online.target", "After=network-online.target"] : []),
    "StartLimitIntervalSec=0",
    "",
    "[Service]",
    ...(account ? [`User=${account}`] : []),
    `ExecStart=${command} start`,
    `Environment=${systemdWord(`SWITCHYARD_HOME=${home}`)}`,
    `Environment=${systemdWord(`PATH=${searchPath}`)}`,
    "Restart=on-failure",
    `RestartSec=${RESTART_SECONDS}`,
    "# A bad configuration is not mended by trying again.",
    `RestartPreventExitStatus=${EXIT.config}`,
    "# The gateway stops its own children.",
    "KillMode=mixed",
    `TimeoutStopSec=${STOP_SECONDS}`,
    "# Standard output holds a sign-in link, which does not belong in a log.",
    "StandardOutput=null",
    "StandardError=journal",
    "",
    "[Install]",
    `WantedBy=${account ? "multi-user.target" : "default.target"}`,
  ];
  return `${lines.join("\n")}\n`;
}

export function launchdPlist(service: Service, logFile: string): string {
  checkWritable(service);
  const { name, node, program, home, searchPath, account } = service;
  const variables = { SWITCHYARD_HOME: home, PATH: searchPath, [SUPERVISOR_VARIABLE]: "launchd" };
  const entries = [
    entry("Label", xmlString(name)),
    ...(account ? [entry("UserName", xmlString(account))] : []),
    "<key>ProgramArguments</key>",
    ...element("array", [node, program, "start"].map(xmlString)),
    "<key>EnvironmentVariables</key>",
    ...element(
      "dict",
      Object.entries(variables).map(([key, value]) => entry(key, xmlString(value))),
    ),
    entry("RunAtLoad", "<true/>"),
    entry("KeepAlive", `<dict>${entry("SuccessfulExit", "<false/>")}</dict>`),
    entry("ThrottleInterval", `<integer>${RESTART_SECONDS}</integer>`),
    entry("ExitTimeOut", `<integer>${STOP_SECONDS}</integer>`),
    entry("StandardErrorPath", xmlString(logFile)),
  ];
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    `<!-- ${MARK} -->`,
    '<plist version="1.0">',
    ...element("dict", entries),
    "</plist>",
  ];
  return `${lines.join("\n")}\n`;
}

function checkWritable({ node, program, home, searchPath }: Service): void {
  const odd = [node, program, home, searchPath].find((path) => /\p{Cc}/u.test(path));
  if (odd === undefined) return;
  throw new CommandError(`A service cannot use ${JSON.stringify(odd)}, which holds a control character. Rename it.`);
}

function systemdWord(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
}

function xmlString(text: string): string {
  return `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;
}

function entry(key: string, value: string): string {
  return `<key>${key}</key> ${value}`;
}

function element(tag: string, children: string[]): string[] {
  return [`<${tag}>`, ...children.map((line) => `  ${line}`), `</${tag}>`];
}
