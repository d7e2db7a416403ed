import { resolve } from "node:path";
import { resolveHome } from "@switchyard/config";
import { createBackup } from "@switchyard/gateway/backup";
import { plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { withArchive } from "../archive-work.ts";
import type { JsonOption } from "../flags.ts";
import { examples } from "../help.ts";
import { megabytes, note, oneLine, print, printJson } from "../output.ts";
import { version } from "../version.ts";

export function define(command: Command): void {
  command
    .argument("<file>", "the .tar.gz to write; an earlier backup of that name is replaced")
    .option("--json", "print the outcome as JSON")
    .addHelpText("after", "\nThe gateway may run meanwhile. The file holds your keys, and is not encrypted.")
    .addHelpText(
      "after",
      examples("switchyard backup switchyard.tar.gz", 'switchyard backup "/mnt/$(date +%F).tar.gz"'),
    )
    .action(backup);
}

async function backup(file: string, { json }: JsonOption): Promise<void> {
  const { env } = process;
  const options = { home: resolveHome(env), env, version, file: resolve(file) };
  const made = await withArchive("Backing up", (progress) => createBackup({ ...options, ...progress }));
  for (const warning of made.warnings) note(`Warning: ${oneLine(warning)}`);
  if (json) return printJson(made);
  print(`Wrote ${made.file}: ${plural(made.entries, "item")}, ${megabytes(made.bytes)}. It holds your keys.`);
  for (const { agentId, key, from } of made.outside) print(`It includes the ${key} of "${agentId}", from ${from}.`);
}
