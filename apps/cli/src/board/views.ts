// The verbs that change nothing.
import { CARD_STATUSES, type CardStatus, type CardSummary, type MethodResult } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson } from "../output.ts";
import { gather } from "../paging.ts";
import { cardVerb } from "./arguments.ts";
import { attemptTable, cardReport, cardTable, countTable, historyTable } from "./report.ts";

interface ListOptions extends JsonOption {
  status?: CardStatus;
  assignee?: string;
  board?: string;
  tenant?: string;
  limit?: number;
}

type CardDetail = MethodResult<"board.get">;

const name = (text: string): string => text.replace(/^@/, "").toLowerCase();

export function defineViews(board: Command): void {
  subcommand(board, "list", "List cards, newest first, with why each waits", { isDefault: true })
    .addOption(new Option("--status <status>", "only cards in this state").choices(CARD_STATUSES))
    .option("--assignee <agent>", "only this agent's cards", name)
    .option("--board <name>", "only this board's cards", name)
    .option("--tenant <name>", "only this tenant's cards", name)
    .option("--limit <count>", "the most cards to show (default: all)", positiveInteger)
    .action(list);
  cardVerb(board, "show", "Show a card with its result, comments and attempts").action(
    view(
      (card) => card,
      (card) => cardReport(card, Date.now()),
    ),
  );
  cardVerb(board, "runs", "List a card's attempts").action(
    view(
      (card) => card.attempts,
      (card) => attemptTable(card.attempts, Date.now()),
    ),
  );
  cardVerb(board, "log", "Show a card's history").action(
    view(
      (card) => card.history,
      (card) => historyTable(card.history),
    ),
  );
  cardVerb(board, "context", "Show what a card's worker would be told now").action(
    view(
      ({ id, brief }) => ({ id, brief }),
      (card) => card.brief,
    ),
  );
  cardVerb(board, "artifact", "Print a file that a card's worker handed over, or list them")
    .argument("[name]", "the file's name")
    .action(artifact);
  subcommand(board, "stats", "Count cards by assignee and status")
    .option("--board <name>", "only this board's cards", name)
    .action(counts("assignee"));
  subcommand(board, "boards", "List the boards, with their cards by status").action(counts("board"));
}

async function list({ limit = Infinity, json, ...filter }: ListOptions): Promise<void> {
  const cards = await withGateway((client) =>
    gather<CardSummary>(limit, (size, soFar) =>
      client.call("board.list", { ...filter, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(cards);
  if (cards.length > 0) return print(cardTable(cards, Date.now()));
  const howToStart = `The board is empty. Make a card with: ${commandLine("board", "create")} TITLE --assignee AGENT`;
  note(Object.keys(filter).length > 0 ? "No card matches." : howToStart);
}

function view(
  asData: (card: CardDetail) => unknown,
  asText: (card: CardDetail) => string,
): (id: number, options: JsonOption) => Promise<void> {
  return async (id, { json }) => {
    const card = await callGateway("board.get", { id });
    if (json) printJson(asData(card));
    else print(asText(card));
  };
}

function counts(by: "board" | "assignee"): (options: JsonOption & { board?: string }) => Promise<void> {
  return async ({ board, json }) => {
    const rows = (await callGateway("board.stats", {})).filter((row) => board === undefined || row.board === board);
    if (json) printJson(rows);
    else if (rows.length === 0) note("There are no cards.");
    else print(countTable(rows, by));
  };
}

async function artifact(id: number, file: string | undefined, { json }: JsonOption): Promise<void> {
  if (file === undefined) {
    const { artifacts } = await callGateway("board.get", { id });
    if (json) return printJson(artifacts);
    if (artifacts.length === 0) return note(`Card ${id} has no artifacts.`);
    return print(artifacts.map((each) => each.name).join("\n"));
  }
  const content = await callGateway("board.artifact", { id, name: file });
  if (json) return printJson(content);
  const bytes = Buffer.from(content.base64, "base64");
  if (!process.stdout.isTTY) process.stdout.write(bytes);
  else if (!bytes.includes(0)) print(bytes.toString());
  else throw new CommandError("That artifact is not text. Send it to a file with: > FILE", EXIT.usage);
}
