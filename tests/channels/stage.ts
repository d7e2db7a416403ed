// One conformance suite for all platforms: the built gateway, the real SDK, and that platform's stand-in.
import {
  type Chat,
  eventually,
  type ModelScript,
  type Platform,
  startDiscordPlatform,
  startSlackPlatform,
  startTelegramPlatform,
  startYard,
  type Yard,
  type YardConfig,
  type YardOptions,
} from "@switchyard/testkit";
import { answer } from "../scripts.ts";
import { IS_FULL_SUITE } from "../suite.ts";

const STARTERS = { telegram: startTelegramPlatform, slack: startSlackPlatform, discord: startDiscordPlatform };

export type ChannelName = keyof typeof STARTERS;

/** All three in the full suite, and otherwise one. Nearly every other scenario runs on Telegram. */
export const channelsOr = (one: ChannelName) => (IS_FULL_SUITE ? (Object.keys(STARTERS) as ChannelName[]) : [one]);

interface Options {
  script?: ModelScript;
  store?: YardOptions["store"];
  /** Laid over the channel's section. */
  account?: Record<string, unknown>;
  config?: (config: YardConfig, platform: Platform, yard: Yard) => void;
}

export async function stage(channel: ChannelName, { script = answer, store, account, config }: Options = {}) {
  const platform = await STARTERS[channel]();
  const yard = await startYard({
    script,
    store,
    config(edited, itself) {
      delete edited.messages;
      edited.channels = { [channel]: { ...platform.config(), ...account } } as YardConfig["channels"];
      config?.(edited, platform, itself);
    },
  });
  const ready = () => eventually("readiness", async () => (await yard.call("status", {})).ready);
  await ready();
  return {
    yard,
    platform,
    ready,
    ada: platform.direct("ada"),
    bob: platform.direct("bob"),
    group: platform.group,
    thread: platform.thread,
    /** Waits until the message with these words is stored, and gives its fate. */
    fateOf: (search: string) =>
      eventually(`"${search}" to arrive`, async () => (await yard.call("messages.list", { search }))[0]),
    async [Symbol.asyncDispose]() {
      await yard[Symbol.asyncDispose]();
      await platform[Symbol.asyncDispose]();
    },
  };
}

export const texts = (chat: Chat) => chat.shown().map((message) => message.text);

export async function sees(chat: Chat, text: string) {
  try {
    return await eventually("a message", () => chat.shown().find((message) => message.text.includes(text)));
  } catch (cause) {
    throw new Error(`The chat shows no "${text}" in ${JSON.stringify(texts(chat))}`, { cause });
  }
}
