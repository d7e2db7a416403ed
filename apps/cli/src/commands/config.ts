import { formatDiagnostic, specialistProblems } from "@switchyard/config";
import { changeConfig, getSetting, setSetting, unsetSetting } from "@switchyard/config/edit";
import { plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { loadChosenConfig } from "../configuration.ts";
import { type EditingOptions, editingCommand, onConfig, reportChange } from "../editing.ts";
import { EXIT } from "../exit.ts";
import { addExamples } from "../help.ts";
import { note, print, printJson, toJson } from "../output.ts";

const KEY = "such as gateway.port, agents.ops.model or bindings[0].match";

export function define(command: Command): void {
  command
    .command("check")
    .description("Validate the configuration; no gateway is needed")
    .option("--config <file>", "another file than the home's")
    .option("--json", "print the findings as JSON")
    .action(check);
  editingCommand(command, "get", "Show a key's value, with secrets masked")
    .argument("[key]", `${KEY}; by default the whole file`, "")
    .action(get);
  editingCommand(command, "set", "Set a key, and keep the file's comments and layout")
    .argument("<key>", KEY)
    .argument("<value>", "read as the key's type; a list as a,b or [a, b], and a section as {key: value}")
    .action(set);
  editingCommand(command, "unset", "Remove a key, so that its default holds").argument("<key>", KEY).action(unset);
  addExamples(
    command,
    "switchyard config check",
    "switchyard config check --config draft.yaml",
    "switchyard config get agents.main.model",
    "switchyard config set gateway.port 18800",
    "switchyard config set channels.telegram.allowFrom 1001,1002",
    "switchyard config set channels.telegram.botToken '${TELEGRAM_BOT_TOKEN}'",
    "switchyard config unset gateway.port",
  );
}

function check(options: { config?: string; json?: boolean }): void {
  const { file, config, diagnostics: found } = loadChosenConfig(options.config);
  const diagnostics = [...found, ...specialistProblems(config?.agents.values() ?? [])];
  if (!config) process.exitCode = EXIT.config;
  if (options.json) return printJson({ file, valid: config !== undefined, diagnostics });

  for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = plural(diagnostics.length - errors, "warning");
  if (config) print(`${file} is valid${diagnostics.length > 0 ? `, with ${warnings}` : ""}.`);
  else note(`${file} is not valid: ${plural(errors, "error")}, ${warnings}.`);
}

function get(key: string, options: EditingOptions): void {
  const setting = onConfig(options, (origin) => getSetting(origin, key));
  if (options.json) return printJson(setting);
  const { value, source, from, description } = setting;
  if (value !== null) print(typeof value === "string" ? value : toJson(value, 2));
  if (source === "inherited") note(`${setting.key} is not set. This is the value of ${from}.`);
  if (source === "default") note(`${setting.key} is not set, so its default holds. ${description ?? ""}`.trim());
}

function set(key: string, value: string, options: EditingOptions): void {
  const change = onConfig(options, (origin) => changeConfig(origin, (draft) => setSetting(draft, key, value)));
  const outcome = change.isChanged ? `Set ${change.result}.` : `${change.result} has that value already.`;
  const needsRestart = change.isChanged && /^(gateway\.(port|bind|customBindHost)|store)\b/.test(change.result);
  const lines = needsRestart ? [outcome, "A running gateway needs a restart to apply it."] : [outcome];
  reportChange(change, options, { key: change.result }, lines);
}

function unset(key: string, options: EditingOptions): void {
  const change = onConfig(options, (origin) => changeConfig(origin, (draft) => unsetSetting(draft, key)));
  const outcome = change.isChanged ? `Removed ${change.result}.` : `${change.result} was not set.`;
  reportChange(change, options, { key: change.result }, [outcome]);
}
