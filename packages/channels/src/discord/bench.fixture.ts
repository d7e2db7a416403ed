// The adapter between the stand-in for Discord and a gateway in memory.
import type { Address, DiscordConnection, Inbound } from "@switchyard/protocol";
import { type DiscordPlatform, type DiscordServer, eventually, startDiscordPlatform } from "@switchyard/testkit";
import type { Channel } from "../channel.ts";
import { TestGateway } from "../ports.fixture.ts";
import { createDiscordChannel } from "./channel.ts";
import type { Timing } from "./timing.ts";

export interface Listening {
  /** What `listen` rejected with, or undefined once it has resolved. */
  ended: Promise<unknown>;
  stop(): Promise<unknown>;
}

export interface Bench extends AsyncDisposable {
  discord: DiscordPlatform;
  server: DiscordServer;
  gateway: TestGateway;
  connection: DiscordConnection;
  channel: Channel;
  /** With a new adapter each time, as after a restart. */
  listen(): Listening;
  /** Also waits until the commands are registered and the backfill has ended. */
  connect(): Promise<Listening>;
  heard(text: string): Promise<Inbound>;
  texts(): string[];
}

const PATIENT: Partial<Timing> = {
  catchUpWaitMs: 60_000,
  catchUpAgainMs: 0,
  rereadMs: 1,
  resumeMs: 20_000,
  acknowledgeMs: 20_000,
};

export function addressOf(chatId: string): Address {
  return { channel: "discord", accountId: "default", chatId };
}

export async function startBench(timing: Partial<Timing> = {}): Promise<Bench> {
  const discord = await startDiscordPlatform();
  const { server } = discord;
  const { token, apiUrl } = server;
  const gateway = new TestGateway();
  const connection: DiscordConnection = { channel: "discord", accountId: "default", token, apiUrl, knownUserIds: [] };
  const open = (): Channel => createDiscordChannel(connection, gateway, { ...PATIENT, ...timing });
  const started: Listening[] = [];

  function listen(): Listening {
    const stop = new AbortController();
    const ended = open()
      .listen(gateway, stop.signal)
      .catch((error: unknown) => error);
    const listening = {
      ended,
      stop() {
        stop.abort();
        return ended;
      },
    };
    started.push(listening);
    return listening;
  }

  async function connect(): Promise<Listening> {
    const pending = new Set(["swept:direct", `swept:${discord.guildId}`]);
    const { set } = gateway.marks;
    gateway.marks.set = async (changes) => {
      await set(changes);
      for (const key of Object.keys(changes)) pending.delete(key);
    };
    const listening = listen();
    await eventually("the backfill to end", () => pending.size === 0);
    gateway.marks.set = set;
    await discord.connected();
    return listening;
  }

  return {
    discord,
    server,
    gateway,
    connection,
    channel: open(),
    listen,
    connect,
    heard: (text) => eventually(`"${text}" to be stored`, () => gateway.accepted.find((one) => one.text === text)),
    texts: () => gateway.accepted.map(({ text }) => text),
    async [Symbol.asyncDispose]() {
      await Promise.all(started.map((listening) => listening.stop()));
      await discord[Symbol.asyncDispose]();
    },
  };
}
