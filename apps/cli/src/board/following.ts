// The verbs that keep a terminal or a chat told of changes.
import { type Address, DEFAULT_ACCOUNT, type SequencedEvent } from "@switchyard/protocol";
import type { Command } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { type JsonOption, subcommand } from "../flags.ts";
import { note, print, printJson, table, timestamp, toJson } from "../output.ts";
import { firstSignal } from "../signals.ts";
import { cardNumber, cardVerb } from "./arguments.ts";

interface ChatOptions extends JsonOption {
  channel: string;
  account: string;
  chat: string;
  thread?: string;
}

export function defineFollowing(board: Command): void {
  subcommand(board, "watch", "Print changes as they happen, until Ctrl-C or until the card is done or archived")
    .alias("tail")
    .argument("[id]", "only this card", cardNumber)
    .action(watch);

  const aboutChat = (name: string, description: string): Command =>
    cardVerb(board, name, description)
      .requiredOption("--channel <name>", "telegram, slack or discord")
      .requiredOption("--chat <id>", "the platform's id of the chat, or user:ID for a direct one")
      .option("--thread <id>", "a thread or topic in it")
      .option("--account <id>", "the bot's account", DEFAULT_ACCOUNT);
  aboutChat("notify-subscribe", "Have a chat told of a card's completion, blocks and failures").action(subscribe);
  aboutChat("notify-unsubscribe", "End that").action(unsubscribe);
  cardVerb(board, "notify-list", "List the chats that follow a card").action(listSubscribers);
}

function watch(id: number | undefined, { json }: JsonOption): Promise<void> {
  const isOver = (status: string): boolean => id !== undefined && (status === "done" || status === "archived");
  const printChanges = async (events: AsyncIterable<SequencedEvent>): Promise<void> => {
    for await (const { event, payload } of events) {
      if (event !== "card.changed" || (id !== undefined && payload.cardId !== id)) continue;
      const { cardId, change, status } = payload;
      print(json ? toJson(payload) : `${timestamp(Date.now())}  card ${cardId}  ${change}  ${status}`);
      if (isOver(status)) return;
    }
  };
  return withGateway(async (client) => {
    // Events are kept from before the first look, so that no change falls between the two.
    const events = client.events();
    const card = id === undefined ? undefined : await client.call("board.get", { id });
    note(card ? `Card ${card.id} is ${card.status}.` : "Watching the board. Ctrl-C ends it.");
    if (!card || !isOver(card.status)) await Promise.race([printChanges(events), firstSignal(["SIGINT"], EXIT.done)]);
  });
}

function addressOf({ channel, account, chat, thread }: ChatOptions): Address {
  return { channel, accountId: account, chatId: chat, threadId: thread };
}

async function subscribe(id: number, options: ChatOptions): Promise<void> {
  const card = await callGateway("board.subscribe", { id, address: addressOf(options), mode: "notify" });
  if (options.json) printJson(card);
  else print(`That chat follows card ${id}.`);
}

async function unsubscribe(id: number, options: ChatOptions): Promise<void> {
  const card = await callGateway("board.subscribe", { id, address: addressOf(options) });
  if (options.json) printJson(card);
  else print(`That chat does not follow card ${id}.`);
}

async function listSubscribers(id: number, { json }: JsonOption): Promise<void> {
  const { subscribers } = await callGateway("board.get", { id });
  if (json) return printJson(subscribers);
  if (subscribers.length === 0) return note(`No chat follows card ${id}.`);
  const rows = subscribers.map(({ address, mode }) => {
    const { channel, accountId, chatId, threadId = "-" } = address;
    return [channel, accountId, chatId, threadId, mode];
  });
  print(table([["CHANNEL", "ACCOUNT", "CHAT", "THREAD", "MODE"], ...rows]).join("\n"));
}
