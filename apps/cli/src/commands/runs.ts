import { type RunDetail, type RunStatus, runStatusSchema } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { positiveInteger } from "../flags.ts";
import { examples } from "../help.ts";
import { count, note, print, printJson } from "../output.ts";
import { gather } from "../paging.ts";
import { runReport, runTable } from "../run-report.ts";

interface Options {
  json?: boolean;
}

interface ListOptions extends Options {
  status?: RunStatus;
  agent?: string;
  limit: number;
}

const DEFAULT_LIMIT = 100;

export function define(command: Command): void {
  const subcommand = (usage: string, description: string, isDefault = false): Command =>
    command.command(usage, { isDefault }).description(description).option("--json", "print the result as JSON");

  subcommand("list", "List runs, newest first", true)
    .addOption(new Option("--status <status>", "only runs in this state").choices(runStatusSchema.options))
    .option("--agent <id>", "only this agent's runs")
    .option("--limit <count>", "the most runs to show", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  subcommand("show <id>", "Show a run, its tree and its result").action(show);
  subcommand("cancel <id>", "Cancel a run and all the work under it").action(cancel);

  command.addHelpText(
    "afterAll",
    examples("switchyard runs list --status running", "switchyard runs show ID", "switchyard runs cancel ID"),
  );
}

async function list({ status, agent, limit, json }: ListOptions): Promise<void> {
  const runs = await withGateway((client) =>
    gather<RunDetail>(limit, (size, soFar) =>
      client.call("runs.list", { status, agentId: agent, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(runs);
  if (runs.length === 0) return note(status || agent ? "No run matches." : "Nothing has run yet.");
  print(runTable(runs, Date.now()));
}

async function show(id: string, { json }: Options): Promise<void> {
  const { run, tree } = await callGateway("runs.get", { id });
  if (json) return printJson({ ...run, runs: tree });
  print(runReport({ run, tree }, Date.now()));
}

async function cancel(id: string, { json }: Options): Promise<void> {
  const result = await callGateway("runs.cancel", { id });
  if (json) return printJson(result);
  if (result.cancelled.length === 0) return note("That run and all the work under it had already ended.");
  print(`Cancelled ${count(result.cancelled.length, "run")}.`);
}
