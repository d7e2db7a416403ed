import { clip, type MethodResult, plural } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { type Client, withGateway } from "../client.ts";
import { positiveInteger } from "../flags.ts";
import { examples, section } from "../help.ts";
import { dollars, note, print, printJson, table } from "../output.ts";

type Row = MethodResult<"usage.report">[number];
type Totals = Omit<Row, "day" | "agentId" | "model">;
type Standing = MethodResult<"budgets.list">[number];

const FIELDS = { day: "day", agent: "agentId", model: "model" } as const;
const DEFAULT_DAYS = 30;
const MAX_TREES = 50;
const MAX_LABEL_CHARS = 40;
const HEADINGS = ["CALLS", "INPUT", "OF IT CACHED", "OUTPUT", "COST"];

interface Options {
  days: number;
  by: keyof typeof FIELDS | "tree";
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option("--days <count>", "how many days, today included, up to 366", positiveInteger, DEFAULT_DAYS)
    .addOption(new Option("--by <what>", "what to add up by").choices([...Object.keys(FIELDS), "tree"]).default("day"))
    .option("--json", "print a row for each day, agent and model, or for each tree, as JSON")
    .addHelpText(
      "after",
      examples("switchyard usage", "switchyard usage --days 7 --by model", "switchyard usage --by tree"),
    )
    .action((options: Options) => withGateway((client) => usage(client, options)));
}

async function usage(client: Client, { days, by, json }: Options): Promise<void> {
  const trees = by === "tree" ? await client.call("usage.trees", { days, limit: MAX_TREES }) : [];
  const rows = await client.call("usage.report", { days });
  if (json) return printJson(by === "tree" ? trees : rows);
  if (rows.length === 0) note(`No model was called in the last ${plural(days, "day")}.`);
  else print((by === "tree" ? treeLines(trees, rows) : groupLines(by, rows)).join("\n"));
  if (trees.length === MAX_TREES) note(`\nThese are the ${MAX_TREES} costliest trees. The total covers all.`);

  const unpriced = new Set(rows.filter(({ usd }) => usd === null).map(({ model }) => model));
  if (unpriced.size > 0) note(`\nThe cost leaves out models without a price: ${[...unpriced].join(", ")}`);
  const budgets = await client.call("budgets.list", {});
  if (budgets.length > 0) note(section("Today's budgets", budgetLines(budgets)));
}

function groupLines(by: keyof typeof FIELDS, rows: Row[]): string[] {
  const field = FIELDS[by];
  const names = [...new Set(rows.map((row) => row[field]))].sort();
  const rowsOf = (name: string): Row[] => rows.filter((row) => row[field] === name);
  return table([
    [by.toUpperCase(), ...HEADINGS],
    ...names.map((name) => [name, ...totals(rowsOf(name))]),
    ["Total", ...totals(rows)],
  ]);
}

function treeLines(trees: MethodResult<"usage.trees">, rows: Row[]): string[] {
  return table([
    ["TREE", "AGENT", ...HEADINGS, "LABEL"],
    ...trees.map((tree) => [tree.rootId, tree.agentId, ...totals([tree]), clip(tree.label, MAX_LABEL_CHARS)]),
    ["Total", "", ...totals(rows)],
  ]);
}

function budgetLines(budgets: Standing[]): string[] {
  const rowOf = ({ agentId, measure, limit, spent }: Standing): string[] => {
    const figure = (amount: number): string =>
      measure === "usd" ? dollars(amount) : Math.round(amount).toLocaleString("en-US");
    const name = measure === "unpricedTokens" ? "tokens without a price" : measure;
    return [agentId ?? "(all)", name, ...[limit, spent, Math.max(0, limit - spent)].map(figure)];
  };
  return table([["AGENT", "MEASURE", "LIMIT", "SPENT", "LEFT"], ...budgets.map(rowOf)]);
}

function totals(rows: Totals[]): string[] {
  const sum = (field: keyof Totals): number => rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const counts = [sum("calls"), sum("inputTokens"), sum("cachedTokens"), sum("outputTokens")];
  const cost = rows.every(({ usd }) => usd === null) ? "no price" : dollars(sum("usd"));
  return [...counts.map((amount) => amount.toLocaleString("en-US")), cost];
}
