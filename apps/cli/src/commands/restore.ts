import { resolve } from "node:path";
import { loadConfig, resolveHome } from "@switchyard/config";
import { restoreBackup, type Verified, verifyBackup } from "@switchyard/gateway/backup";
import { plural } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { withArchive } from "../archive-work.ts";
import { examples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { megabytes, note, oneLine, print, printJson, timestamp } from "../output.ts";

interface Options {
  verify?: boolean;
  replace?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<file>", 'a file that "switchyard backup" wrote')
    .addOption(new Option("--verify", "only check the backup, and change nothing").conflicts("replace"))
    .option("--replace", "move what the home holds into its backups folder first")
    .option("--json", "print the outcome as JSON")
    .addHelpText(
      "after",
      examples(
        "switchyard restore --verify switchyard.tar.gz",
        "switchyard restore --replace switchyard.tar.gz",
        "SWITCHYARD_HOME=/srv/switchyard switchyard restore switchyard.tar.gz",
      ),
    )
    .action((file: string, options: Options) => (options.verify ? verify : restore)(resolve(file), options));
}

async function verify(file: string, { json }: Options): Promise<void> {
  const backup = await withArchive("Verifying", (progress) => verifyBackup(file, progress));
  if (json) return printJson(backup);
  print(`The backup is sound. ${describe(backup)}`);
}

async function restore(file: string, { replace = false, json }: Options): Promise<void> {
  const home = resolveHome(process.env);
  const restored = await withArchive("Restoring", (progress) => restoreBackup({ home, file, replace, ...progress }));
  for (const warning of restored.warnings) note(`Warning: ${oneLine(warning)}`);
  if (json) return printJson(restored);
  print(`Restored into ${home}. ${describe(restored)}`);
  if (restored.movedAside) print(`What the home held is in ${restored.movedAside}.`);
  if (restored.store && loadConfig({ home, env: process.env }).config?.store.url) {
    print(`The store came back as a SQLite file. Load it into an empty database: ${commandLine("store", "copy")}`);
  }
  print(`Make sure that no other gateway uses the same bots, then: ${commandLine("start")}`);
}

function describe({ version, createdAt, entries, bytes, store }: Verified): string {
  const made = `Switchyard ${oneLine(version)} made it at ${timestamp(Date.parse(createdAt))}`;
  const summary = `${made}: ${plural(entries, "item")}, ${megabytes(bytes)}.`;
  if (!store) return `${summary} It has no store.`;
  if (store.unfinishedRuns + store.unsentMessages === 0) return summary;
  const work = `${plural(store.unfinishedRuns, "unfinished run")} and ${plural(store.unsentMessages, "unsent message")}`;
  return `${summary}\nIt has ${work}. A start takes them up, even if they were finished after the backup.`;
}
