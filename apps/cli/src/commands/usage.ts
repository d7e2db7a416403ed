import type { MethodResult } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { callGateway } from "../client.ts";
import { positiveInteger } from "../flags.ts";
import { examples } from "../help.ts";
import { count, dollars, note, print, printJson, table } from "../output.ts";

type Row = MethodResult<"usage.report">[number];

const FIELDS = { day: "day", agent: "agentId", model: "model" } as const;
const DEFAULT_DAYS = 30;

interface Options {
  days: number;
  by: keyof typeof FIELDS;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option("--days <count>", "how many days, today included, up to 366", positiveInteger, DEFAULT_DAYS)
    .addOption(new Option("--by <what>", "what to add up by").choices(Object.keys(FIELDS)).default("day"))
    .option("--json", "print a row for each day, agent and model, as JSON")
    .addHelpText("after", examples("switchyard usage", "switchyard usage --days 7 --by model"))
    .action(usage);
}

async function usage({ days, by, json }: Options): Promise<void> {
  const rows = await callGateway("usage.report", { days });
  if (json) return printJson(rows);
  if (rows.length === 0) return note(`No model was called in the last ${count(days, "day")}.`);

  const field = FIELDS[by];
  const names = [...new Set(rows.map((row) => row[field]))].sort();
  const rowsOf = (name: string): Row[] => rows.filter((row) => row[field] === name);
  const lines = table([
    [by.toUpperCase(), "CALLS", "INPUT", "OF IT CACHED", "OUTPUT", "COST"],
    ...names.map((name) => [name, ...totals(rowsOf(name))]),
    ["Total", ...totals(rows)],
  ]);
  print(lines.join("\n"));

  const unpriced = new Set(rows.filter(({ usd }) => usd === null).map(({ model }) => model));
  if (unpriced.size > 0) note(`\nThe cost leaves out models without a price: ${[...unpriced].join(", ")}`);
}

function totals(rows: Row[]): string[] {
  const sum = (field: Exclude<keyof Row, "day" | "agentId" | "model">): number =>
    rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const counts = [sum("calls"), sum("inputTokens"), sum("cachedTokens"), sum("outputTokens")];
  const cost = rows.every(({ usd }) => usd === null) ? "no price" : dollars(sum("usd"));
  return [...counts.map((amount) => amount.toLocaleString("en-US")), cost];
}
