import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { undeliveredReport } from "../message-report.ts";
import { note, print, printJson } from "../output.ts";
import { noteIfFull } from "../paging.ts";

const DEFAULT_LIMIT = 50;

export function define(command: Command): void {
  subcommand(command, "list", "List the messages that have not reached their chat")
    .option("--limit <count>", "the most messages to show, up to 500", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  subcommand(command, "retry", "Send again a message that failed or is in doubt")
    .argument("<id>", "the number of the delivery, as the list shows it", positiveInteger)
    .action(retry);
  subcommand(command, "dismiss", "Take such a message off the list, without sending it")
    .argument("<id>", "the number of the delivery, as the list shows it", positiveInteger)
    .action(dismiss);

  addExamples(
    command,
    "switchyard deliveries list",
    "switchyard deliveries retry 42",
    "switchyard deliveries dismiss 42",
  );
}

async function list({ limit, json }: JsonOption & { limit: number }): Promise<void> {
  const deliveries = await callGateway("deliveries.list", { limit });
  noteIfFull(deliveries, limit);
  if (json) return printJson(deliveries);
  if (deliveries.length === 0) return note("No message is undelivered.");
  print(undeliveredReport(deliveries, Date.now()));
}

async function retry(id: number, { json }: JsonOption): Promise<void> {
  const result = await callGateway("deliveries.retry", { id });
  if (json) return printJson(result);
  print(`Delivery ${result.id} will be sent again.`);
  note(`If it fails again, it shows in: ${commandLine("deliveries", "list")}`);
}

async function dismiss(id: number, { json }: JsonOption): Promise<void> {
  const result = await callGateway("deliveries.dismiss", { id });
  if (json) return printJson(result);
  print(`Delivery ${result.id} was dismissed, and will not be sent.`);
}
