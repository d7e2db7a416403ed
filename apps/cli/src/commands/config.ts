import { formatDiagnostic, specialistProblems } from "@switchyard/config";
import type { Command } from "commander";
import { loadChosenConfig } from "../configuration.ts";
import { EXIT } from "../exit.ts";
import { examples } from "../help.ts";
import { count, note, print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .command("check")
    .description("Validate the configuration; no gateway is needed")
    .option("--config <file>", "another file than the home's")
    .option("--json", "print the findings as JSON")
    .action(check);
  command.addHelpText("afterAll", examples("switchyard config check", "switchyard config check --config draft.yaml"));
}

function check(options: { config?: string; json?: boolean }): void {
  const { file, config, diagnostics: found } = loadChosenConfig(options.config);
  const diagnostics = [...found, ...specialistProblems(config?.agents.values() ?? [])];
  if (!config) process.exitCode = EXIT.config;
  if (options.json) return printJson({ file, valid: config !== undefined, diagnostics });

  for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = count(diagnostics.length - errors, "warning");
  if (config) print(`${file} is valid${diagnostics.length > 0 ? `, with ${warnings}` : ""}.`);
  else note(`${file} is not valid: ${count(errors, "error")}, ${warnings}.`);
}
