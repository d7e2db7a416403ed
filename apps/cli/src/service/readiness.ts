// A service does not inherit this shell's variables, so a gateway that starts here may not start there.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { type Config, formatDiagnostic, homePaths, loadConfig } from "@switchyard/config";
import { CommandError, EXIT } from "../exit.ts";
import { commandLine } from "../invocation.ts";
import type { Service } from "./definition.ts";
import { demand } from "./manager.ts";

/** Throws if the service could not start, and returns warnings. */
export function checkReadiness({ home, searchPath, account }: Service): string[] {
  if (account) checkOwner(home, account);
  const paths = homePaths(home);
  if (!existsSync(paths.config)) {
    return [`The home has no configuration yet. For a real model and a chat app: ${commandLine("init")}`];
  }

  const { config, diagnostics } = loadConfig({ home, env: { HOME: homedir(), PATH: searchPath } });
  if (!config) {
    const errors = diagnostics.filter(({ severity }) => severity === "error").map(formatDiagnostic);
    const closing = `Nothing was installed. A service reads variables from ${paths.env}, and not from your shell.`;
    throw new CommandError([...errors, closing].join("\n"), EXIT.config);
  }

  const inShell = loadConfig({ home, env: process.env }).config;
  const kept = valuesFromVariables(config);
  const lost = (inShell ? valuesFromVariables(inShell) : []).filter((value) => !kept.includes(value));
  return Object.entries(process.env)
    .filter(([, value = ""]) => lost.includes(value.trim()))
    .map(([name]) => `The service will not see ${name} from this shell. Put it in ${paths.env}.`);
}

function valuesFromVariables({ secrets, proxy }: Config): string[] {
  return [...secrets, proxy.http, proxy.https].flatMap((value) => value || []);
}

/** Under sudo the default home is root's, which is seldom the one that was meant. */
function checkOwner(home: string, account: string): void {
  const uid = Number(demand("id", ["-u", account], "Give --user an account that exists."));
  if (statSync(home, { throwIfNoEntry: false })?.uid === uid) return;
  throw new CommandError(
    `The service would run as ${account}, but the home ${home} is missing or is not theirs. ` +
      "Name their home, as in: sudo SWITCHYARD_HOME=/path/to/home switchyard service install --system",
    EXIT.usage,
  );
}
