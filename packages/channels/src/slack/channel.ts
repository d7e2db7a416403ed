import type { SlackConnection } from "@switchyard/protocol";
import type { Channel, ChannelPorts, Rate } from "../channel.ts";
import { SlackApi } from "./api.ts";
import { type Context, TIMING, type Timing } from "./context.ts";
import { Directory } from "./directory.ts";
import { downloadFile } from "./files.ts";
import { listen } from "./listen.ts";
import { split } from "./payload.ts";
import { edit, send } from "./send.ts";

/** Slack allows a workspace several hundred posts a minute. */
const ACCOUNT_RATE: Rate = { count: 50, perMs: 10_000 };
/** Under one post a second and 50 edits a minute. Slack tolerates short bursts. */
const CHAT_RATE: Rate = { count: 4, perMs: 5000 };

export function createSlackChannel(
  connection: SlackConnection,
  ports: ChannelPorts,
  overrides: Partial<Timing> = {},
): Channel {
  const timing = { ...TIMING, ...overrides };
  const api = new SlackApi(connection, timing.answerMs);
  const directory = new Directory(api, timing.lookUpMs, (message) => ports.warn(message));
  const context: Context = { connection, ports, timing, api, directory };
  return {
    accountRate: ACCOUNT_RATE,
    chatRate: () => CHAT_RATE,
    settlesDoubts: true,
    listen: (listener, signal) => listen(context, listener, signal),
    split,
    send: (message, signal) => send(context, message, signal),
    edit: (address, messageId, content, signal) => edit(context, address, messageId, content, signal),
    // Slack gives apps no typing indicator.
    showTyping: async () => {},
    download: (attachment, maxBytes, signal) => downloadFile(connection, attachment, maxBytes, signal),
  };
}
