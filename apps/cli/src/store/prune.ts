import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { subcommand } from "../flags.ts";
import { print, printJson, table } from "../output.ts";
import { withProgress } from "../progress.ts";
import { filesOf, rowsOf } from "./wording.ts";

export function definePrune(store: Command): void {
  subcommand(store, "prune", "Remove now what retention no longer keeps")
    .option("--compact", "then give free space back to the disk; the gateway stands still meanwhile")
    .action(prune);
}

async function prune({ compact, json }: { compact?: boolean; json?: boolean }): Promise<void> {
  const removed = await withProgress("Pruning", () => callGateway("store.prune", { compact }));
  if (json) return printJson(removed);
  const rows = rowsOf(removed.rows);
  if (removed.media.count > 0) rows.push(["media", filesOf(removed.media)]);
  print(rows.length > 0 ? table([["FROM", "REMOVED"], ...rows]).join("\n") : "Nothing has expired.");
  if (compact) print("The store is compacted.");
}
