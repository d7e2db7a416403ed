import type { HookCall } from "@switchyard/protocol";
import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { ago, note, print, printJson, table } from "../output.ts";
import { noteIfFull } from "../paging.ts";

const DEFAULT_LIMIT = 20;

export function define(command: Command): void {
  subcommand(command, "list", "List the webhooks and their latest calls")
    .option("--hook <name>", "only the calls of this hook")
    .option("--limit <count>", "the most calls to show, up to 500", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  addExamples(command, "switchyard hooks list", "switchyard hooks list --hook github --json");
}

async function list({ hook, limit, json }: { hook?: string; limit: number; json?: boolean }): Promise<void> {
  const hooks = await callGateway("hooks.list", {});
  const calls = await callGateway("hooks.calls", { hook, limit });
  noteIfFull(calls, limit);
  if (json) return printJson({ hooks, calls });

  const rows = hooks.map(({ name, auth, action, target, filter }) => [
    `/hooks/${name}`,
    auth,
    action,
    target,
    filter.join(", ") || "always",
  ]);
  if (rows.length === 0) note("No webhook is set up. Add one under hooks in the configuration, with enabled: true.");
  else print(table([["PATH", "OPENED BY", "STARTS", "ANSWERS", "WHEN"], ...rows]).join("\n"));
  if (calls.length === 0) return note("No call has been accepted.");
  print(
    `\n${table([["CALL", "HOOK", "RECEIVED", "STATUS", "WORK", "REPEATS", "ERROR"], ...calls.map(callRow)]).join("\n")}`,
  );
}

function callRow({ id, hook, receivedAt, status, runId, cardId, repeats, error }: HookCall): string[] {
  const card = cardId === null ? "" : `card ${cardId}`;
  const work = runId === null ? card : `run ${runId}`;
  return [String(id), hook, ago(receivedAt, Date.now()), status, work, String(repeats), error ?? ""];
}
