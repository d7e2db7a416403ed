import { type Config, isPostgresUrl, loadConfig, resolveHome } from "@switchyard/config";
import { plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { CommandError, EXIT } from "../exit.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson } from "../output.ts";

const NOTES = `
Stop the gateway first. The database must be empty. The SQLite file is not changed.
The database is the one in store.url or SWITCHYARD_STORE_URL, unless --to names another.`;

export function defineCopy(store: Command): void {
  store
    .command("copy")
    .description("Move this home's store from SQLite to Postgres, and verify it")
    .option("--to <url>", "the database; other users of this machine can see a password given here")
    .option("--json", "print the outcome as JSON, with each table's rows and digest")
    .addHelpText("after", NOTES)
    .action(copy);
}

async function copy({ to, json }: { to?: string; json?: boolean }): Promise<void> {
  const home = resolveHome(process.env);
  const { config } = loadConfig({ home, env: process.env });
  const url = targetOf(to?.trim(), config);
  const { withArchive } = await import("../archive-work.ts");
  const { copyStoreToPostgres } = await import("@switchyard/gateway/backup");
  const copied = await withArchive("Copying", (progress) => copyStoreToPostgres({ home, url, ...progress }));

  const { tables, mendedRows, unfinishedJobs } = copied;
  if (mendedRows > 0) {
    note(
      `In ${plural(mendedRows, "row")}, a null character became U+FFFD or a fraction was rounded, as Postgres needs.`,
    );
  }
  if (json) return printJson(copied);
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  print(`Copied ${plural(rows, "row")} in ${plural(tables.length, "table")}, and verified each by count and content.`);
  if (unfinishedJobs > 0) print(`${plural(unfinishedJobs, "unfinished job")} will resume on Postgres.`);
  print("The search indexes are rebuilt as they are used. The SQLite file is unchanged, and no longer serves.");
  const first = url === config?.store.url ? "Next" : "Next, set store.url or SWITCHYARD_STORE_URL to that URL. Then";
  print(`${first}: ${commandLine("start")}`);
}

function targetOf(flag: string | undefined, config: Config | undefined): string {
  const url = flag ?? config?.store.url;
  if (url !== undefined && isPostgresUrl(url)) return url;
  if (flag !== undefined) {
    throw new CommandError(
      "--to is not a Postgres URL. Write postgres://USER:PASSWORD@HOST:5432/DATABASE.",
      EXIT.usage,
    );
  }
  throw config
    ? new CommandError("No database is named. Set store.url or SWITCHYARD_STORE_URL, or give --to.", EXIT.usage)
    : new CommandError('The configuration is missing or has errors. Run "switchyard config check".', EXIT.config);
}
