import type { DiscordConnection } from "@switchyard/protocol";
import type { Channel, ChannelPorts, Rate } from "../channel.ts";
import { DiscordApi } from "./api.ts";
import { downloadAttachment } from "./attachments.ts";
import { split } from "./format.ts";
import { listen } from "./listen.ts";
import { Sender } from "./sender.ts";
import { TIMING, type Timing } from "./timing.ts";

/** Of Discord's 50 requests a second, some are left for typing and for reading. */
const ACCOUNT_RATE: Rate = { count: 40, perMs: 1000 };
const CHAT_RATE: Rate = { count: 5, perMs: 5000 };

export function createDiscordChannel(
  connection: DiscordConnection,
  ports: ChannelPorts,
  overrides: Partial<Timing> = {},
): Channel {
  const timing = { ...TIMING, ...overrides };
  const api = new DiscordApi(connection, timing);
  const sender = new Sender(api, ports.marks);
  return {
    accountRate: ACCOUNT_RATE,
    chatRate: () => CHAT_RATE,
    settlesDoubts: true,
    listen: (listener, signal) => listen({ api, connection, ports, timing, listener }, signal),
    split,
    send: (message, signal) => sender.send(message, signal),
    edit: (address, messageId, content, signal) => sender.edit(address, messageId, content, signal),
    showTyping: (address, signal) => sender.showTyping(address, signal),
    download: (attachment, maxBytes, signal) => downloadAttachment(api, attachment, maxBytes, signal),
  };
}
