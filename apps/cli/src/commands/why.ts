import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { positiveInteger } from "../flags.ts";
import { examples } from "../help.ts";
import { nothingReceived, receivedReport } from "../message-report.ts";
import { note, print, printJson } from "../output.ts";
import { noteIfFull } from "../paging.ts";

interface Options {
  channel?: string;
  sender?: string;
  chat?: string;
  limit: number;
  json?: boolean;
}

const DEFAULT_LIMIT = 10;

export function define(command: Command): void {
  command
    .argument("[words...]", "words in the beginning of the message")
    .option("--channel <name>", "only this chat app, such as telegram")
    .option("--sender <id>", "only this sender")
    .option("--chat <id>", "only this chat")
    .option("--limit <count>", "the most messages to show, up to 500", positiveInteger, DEFAULT_LIMIT)
    .option("--json", "print the messages as JSON, newest first")
    .addHelpText(
      "after",
      examples("switchyard why", "switchyard why train times", "switchyard why --channel telegram --sender 1001"),
    )
    .action(why);
}

async function why(words: string[], { channel, sender, chat, limit, json }: Options): Promise<void> {
  const filters = { channel, senderId: sender, chatId: chat, search: words.join(" ").trim() || undefined };
  const messages = await callGateway("messages.list", { ...filters, limit });
  noteIfFull(messages, limit);
  if (json) return printJson(messages);
  if (messages.length === 0) return note(nothingReceived(Object.values(filters).some(Boolean)));
  print(receivedReport(messages, Date.now()));
}
