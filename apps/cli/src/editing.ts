// What the commands that edit the configuration have in common.
import { ConfigError, formatDiagnostic, type LoadOptions, resolveHome } from "@switchyard/config";
import type { Change } from "@switchyard/config/edit";
import { RequestError } from "@switchyard/protocol";
import type { Command } from "commander";
import { CommandError, EXIT } from "./exit.ts";
import { subcommand } from "./flags.ts";
import { note, print, printJson } from "./output.ts";

export interface EditingOptions {
  config?: string;
  json?: boolean;
}

export function editingCommand(parent: Command, name: string, description: string): Command {
  return subcommand(parent, name, description).option("--config <file>", "another file than the home's");
}

/** Runs `work` on the chosen file, and turns its refusals into the command's. */
export function onConfig<Result>({ config, json }: EditingOptions, work: (origin: LoadOptions) => Result): Result {
  const { env } = process;
  try {
    return work({ home: resolveHome(env), env, file: config });
  } catch (error) {
    if (error instanceof RequestError) {
      throw new CommandError(error.message, error.code === "bad_request" ? EXIT.usage : EXIT.failed);
    }
    if (!(error instanceof ConfigError)) throw error;
    if (json) printJson({ changed: false, diagnostics: error.diagnostics });
    throw new CommandError(`${error.message}\nNothing was changed.`, EXIT.config);
  }
}

export function reportChange(change: Change<unknown>, { json }: EditingOptions, facts: object, lines: string[]): void {
  const { file, isChanged, config, diagnostics } = change;
  if (json) return printJson({ ...facts, file, changed: isChanged, valid: config !== undefined, diagnostics });
  print(lines.join("\n"));
  for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
  if (!config) note("The file had these errors before. A gateway applies the change once they are mended.");
}
