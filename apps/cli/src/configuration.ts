// The configuration, for the commands that read it without a gateway.
import { resolve } from "node:path";
import { formatDiagnostic, homePaths, type LoadResult, loadConfig, resolveHome } from "@switchyard/config";
import type { Diagnostic } from "@switchyard/protocol";
import { CommandError, EXIT } from "./exit.ts";

/** Loads the file that `--config` names, or else the home's. */
export function loadChosenConfig(chosen: string | undefined): LoadResult & { file: string } {
  const { env } = process;
  const home = resolveHome(env);
  const file = resolve(chosen ?? homePaths(home).config);
  return { file, ...loadConfig({ home, env, file }) };
}

export function configFailure(diagnostics: Diagnostic[]): CommandError {
  return new CommandError(diagnostics.map(formatDiagnostic).join("\n"), EXIT.config);
}
