import type { Command } from "commander";
import { callGateway } from "../client.ts";
import type { JsonOption } from "../flags.ts";
import { megabytes, print, printJson, table } from "../output.ts";
import { filesOf } from "./wording.ts";

export function defineUsage(store: Command): void {
  store
    .command("usage", { isDefault: true })
    .description("Show what the store holds, and how long each part is kept")
    .option("--json", "print the result as JSON, with the empty tables")
    .action(showUsage);
}

async function showUsage({ json }: JsonOption): Promise<void> {
  const usage = await callGateway("store.usage", {});
  if (json) return printJson(usage);
  const rows = usage.tables
    .filter((each) => each.rows > 0)
    .sort((a, b) => b.rows - a.rows)
    .map((each) => [each.name, each.rows.toLocaleString("en"), each.rule]);
  print(`Store: ${megabytes(usage.bytes)}, of which ${megabytes(usage.freeBytes)} is free for reuse`);
  print(`Media: ${filesOf(usage.media)}`);
  if (rows.length > 0) print(`\n${table([["TABLE", "ROWS", "KEPT"], ...rows]).join("\n")}`);
}
