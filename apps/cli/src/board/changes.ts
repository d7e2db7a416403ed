// The verbs that change a card.
import { CARD_MOVES, type CardMove, type CardStatus, type MoveName } from "@switchyard/protocol";
import type { Command } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { commandLine } from "../invocation.ts";
import { print, printJson } from "../output.ts";
import { cardNumber, cardVerb, integer, jsonObject, textOf, time } from "./arguments.ts";
import { reportCard } from "./report.ts";

interface EditOptions extends JsonOption {
  title?: string;
  body?: string;
  priority?: number;
}

interface MoveOptions extends JsonOption {
  metadata?: Record<string, unknown>;
  attempt?: number;
}

const ATTEMPT = ["--attempt <number>", "from claim: refuse if that claim has lapsed"] as const;

export function defineChanges(board: Command): void {
  defineEdits(board);
  defineMoves(board);
  defineClaims(board);
}

function defineEdits(board: Command): void {
  cardVerb(board, "edit", "Change a card's title, body or priority")
    .option("--title <text>", "the new title")
    .option("--body <text>", "the new details, or - for standard input")
    .option("--priority <number>", "the higher goes first", integer)
    .action(edit);
  cardVerb(board, "assign", "Give a card to an agent, taking it from any that works on it")
    .argument("<agent>", "an agent, or none")
    .action(async (id: number, agent: string, options: JsonOption) =>
      reportCard(await callGateway("board.edit", { id, assignee: agent === "none" ? null : agent }), options),
    );
  cardVerb(board, "schedule", "Keep a card from starting before a time")
    .argument("<time>", '"2027-01-04 09:00", +90m or now', time)
    .action(async (id: number, scheduledAt: number, options: JsonOption) =>
      reportCard(await callGateway("board.edit", { id, scheduledAt }), options),
    );
  cardVerb(board, "comment", "Add to a card's thread, which its worker reads")
    .argument("<text...>", "the comment, or - for standard input")
    .action(async (id: number, words: string[], options: JsonOption) =>
      reportCard(await callGateway("board.comment", { id, text: await textOf(...words) }), options),
    );
  const links = [
    ["link", "Make a card wait for another"],
    ["unlink", "Let a card no longer wait for another"],
  ] as const;
  for (const [name, description] of links) {
    subcommand(board, name, description)
      .argument("<parent>", "the card that goes first", cardNumber)
      .argument("<child>", "the card that waits", cardNumber)
      .action(async (parentId: number, childId: number, options: JsonOption) =>
        reportCard(await callGateway(`board.${name}`, { parentId, childId }), options),
      );
  }
}

function defineMoves(board: Command): void {
  cardVerb(board, "complete", "Mark a card done, which releases the cards that wait for it")
    .argument("[summary...]", "what they are told, or - for standard input")
    .option("--metadata <json>", "facts to hand on, as a JSON object", jsonObject)
    .option(...ATTEMPT, positiveInteger)
    .action(move("complete"));
  cardVerb(board, "block", "Stop a card until it is unblocked")
    .argument("[reason...]", "why")
    .option(...ATTEMPT, positiveInteger)
    .action(move("block"));
  cardVerb(board, "unblock", "Let a blocked card go on")
    .argument("[answer...]", "a comment for its next worker")
    .action(move("unblock"));
  const others = [
    ["promote", "Release a card from triage as it stands"],
    ["reclaim", "Take a running card from its worker, and start it afresh"],
    ["archive", "Put a card away for good, stopping its worker"],
  ] as const;
  for (const [name, description] of others) {
    cardVerb(board, name, description)
      .argument("[note...]", "for the card's history")
      .action(move(name === "promote" ? "specify" : name, name));
  }
  const triage = [
    ["specify", "Have an agent expand a card in triage into a specification"],
    ["decompose", "Have an agent split a card in triage into a graph of cards"],
  ] as const;
  for (const [how, description] of triage) {
    cardVerb(board, how, description).action(async (id: number, { json }: JsonOption) => {
      const attempt = await callGateway("board.triage", { id, how });
      if (json) return printJson(attempt);
      print(`${attempt.worker} will ${how} card ${id}. Follow it with: ${commandLine("board", "watch", String(id))}`);
    });
  }
}

function defineClaims(board: Command): void {
  cardVerb(board, "claim", "Take a ready card for yourself or a program").action(
    async (id: number, { json }: JsonOption) => {
      const attempt = await callGateway("board.claim", { id });
      if (json) return printJson(attempt);
      const renewal = commandLine("board", "heartbeat", String(id), "--attempt", String(attempt.id));
      print(`Card ${id} is yours, as attempt ${attempt.id}. The claim lapses unless you repeat: ${renewal}`);
    },
  );
  cardVerb(board, "heartbeat", "Extend a claim")
    .option("--note <text>", "how the work is going")
    .option(...ATTEMPT, positiveInteger)
    .action(async (id: number, { json, ...given }: JsonOption & { note?: string; attempt?: number }) => {
      const attempt = await callGateway("board.heartbeat", { id, ...given });
      if (json) printJson(attempt);
      else print(`The claim on card ${id} is extended.`);
    });
}

async function edit(id: number, { json, ...changes }: EditOptions): Promise<void> {
  if (Object.keys(changes).length === 0) {
    throw new CommandError("Say what to change, with --title, --body or --priority.", EXIT.usage);
  }
  const body = changes.body && (await textOf(changes.body));
  reportCard(await callGateway("board.edit", { id, ...changes, body }), { json });
}

function move(
  name: MoveName,
  typed: string = name,
): (id: number, words: string[], options: MoveOptions) => Promise<void> {
  const { from, to: targets }: CardMove = CARD_MOVES[name];
  const to: CardStatus = CARD_MOVES[name].to[0];
  return async (id, words, { json, ...given }) => {
    const text = await textOf(...words);
    const card = await withGateway(async (client) => {
      // Several moves end in these columns, and `unblock` must not take a running card from its worker.
      if (targets.includes("todo")) {
        const { status } = await client.call("board.get", { id });
        const refusal = `Card ${id} is ${status}, and "${typed}" needs one that is ${from.join(" or ")}.`;
        if (!from.includes(status)) throw new CommandError(refusal);
      }
      return client.call("board.move", { id, to, text, ...given });
    });
    reportCard(card, { json });
  };
}
