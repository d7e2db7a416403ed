// The adapter between a stand-in of Telegram and an in-memory gateway.
import type { Address, TelegramConnection } from "@switchyard/protocol";
import { startTelegram, type TelegramBot, type TelegramServer, type TelegramUser } from "@switchyard/testkit";
import { onTestFinished } from "vitest";
import type { Channel, Content, Outbound, SendResult } from "../channel.ts";
import { TestGateway } from "../ports.fixture.ts";
import { createTelegramChannel } from "./channel.ts";
import type { Timing } from "./client.ts";

export const TOKEN = "4242:very-secret";
export const ADA: Address = { channel: "telegram", accountId: "work", chatId: "1001" };

export interface AdapterOptions extends Partial<TelegramConnection> {
  timing?: Partial<Timing>;
  /** Pass an earlier one to keep its marks, as across a restart. */
  gateway?: TestGateway;
}

export interface Adapter {
  channel: Channel;
  gateway: TestGateway;
  controller: AbortController;
  /** Resolves with undefined after a clean stop, else with the error. */
  listen: () => Promise<unknown>;
  /** A string is Markdown. It goes to Ada unless `rest` says otherwise. */
  send: (content: string | Outbound["content"], rest?: Partial<Outbound>) => Promise<SendResult>;
  texts: () => string[];
}

export function markdown(text: string): Content {
  return { text, format: "markdown", buttons: [] };
}

export function openAdapter(apiRoot: string, options: AdapterOptions = {}): Adapter {
  const { timing, gateway = new TestGateway(), ...connection } = options;
  const defaults = { channel: "telegram", accountId: "work", botToken: TOKEN, apiRoot } as const;
  const channel = createTelegramChannel({ ...defaults, ...connection }, gateway, timing);
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  return {
    channel,
    gateway,
    controller,
    listen: () => channel.listen(gateway, controller.signal).catch((error: unknown) => error),
    send(given, rest) {
      const content = typeof given === "string" ? markdown(given) : given;
      return channel.send({ address: ADA, key: "key", content, ...rest }, controller.signal);
    },
    texts: () => gateway.accepted.map(({ text }) => text),
  };
}

export async function startBot(
  options?: AdapterOptions,
): Promise<Adapter & { telegram: TelegramServer; bot: TelegramBot; ada: TelegramUser }> {
  const telegram = await startTelegram();
  onTestFinished(() => telegram.close());
  const bot = telegram.bot(TOKEN);
  return { telegram, bot, ada: bot.user(1001, "Ada"), ...openAdapter(telegram.url, options) };
}
