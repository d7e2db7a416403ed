import type { TelegramConnection } from "@switchyard/protocol";
import type { Channel, Rate } from "../channel.ts";
import { splitText } from "../split.ts";
import { TelegramClient, type Timing } from "./client.ts";
import { sendFailure } from "./failures.ts";
import { poll } from "./poll.ts";

const MAX_TEXT_LENGTH = 4096;
/** Telegram cannot tell whether a send arrived, so a second try says that it may be one. */
const REPEAT_MARK = "↻ ";

const ACCOUNT_RATE: Rate = { count: 30, perMs: 1000 };
/** One a second on average. Telegram tolerates short bursts. */
const PRIVATE_CHAT_RATE: Rate = { count: 3, perMs: 3000 };
const GROUP_RATE: Rate = { count: 20, perMs: 60_000 };

const TIMING: Timing = { pollSeconds: 25, answerSeconds: 15, emptyPollMs: 250 };

export function createTelegramChannel(connection: TelegramConnection, overrides: Partial<Timing> = {}): Channel {
  const timing = { ...TIMING, ...overrides };
  const client = new TelegramClient(connection, timing);
  return {
    accountRate: ACCOUNT_RATE,
    // Groups and channels have negative ids.
    chatRate: ({ chatId }) => (chatId.startsWith("-") ? GROUP_RATE : PRIVATE_CHAT_RATE),
    listen: (listener, signal) => poll({ client, connection, emptyPollMs: timing.emptyPollMs }, listener, signal),
    split: (text) => splitText(text.toWellFormed(), MAX_TEXT_LENGTH - REPEAT_MARK.length),
    async send({ address, text, inDoubt }, signal) {
      if (signal.aborted) return { kind: "retry", reason: "Sending was stopped before it began" };
      try {
        const messageId = await client.sendText(address, inDoubt ? REPEAT_MARK + text : text, signal);
        return { kind: "sent", messageId };
      } catch (error) {
        return sendFailure(error, connection.botToken);
      }
    },
  };
}
