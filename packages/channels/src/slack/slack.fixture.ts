// The adapter between the stand-in Slack and a gateway in memory.
import type { Address, Inbound, SlackConnection } from "@switchyard/protocol";
import { eventually, SLACK, type SlackServer, startSlack } from "@switchyard/testkit";
import type { Channel, Content, Outbound, SendResult } from "../channel.ts";
import { TestGateway } from "../ports.fixture.ts";
import { createSlackChannel } from "./channel.ts";
import type { Timing } from "./context.ts";

export const MENTION = `<@${SLACK.botUser}>`;
export const NEVER = new AbortController().signal;

export function addressOf(chatId: string, threadId?: string): Address {
  return { channel: "slack", accountId: "default", chatId, threadId };
}

export function markdown(text: string, buttons: Content["buttons"] = []): Content {
  return { text, format: "markdown", buttons };
}

export function connectionTo(apiUrl: string): SlackConnection {
  const events = { mode: "socket", appToken: SLACK.appToken } as const;
  return { channel: "slack", accountId: "default", botToken: SLACK.botToken, apiUrl, events };
}

export class Bench implements AsyncDisposable {
  readonly slack: SlackServer;
  readonly gateway = new TestGateway();
  readonly channel: Channel;
  /** What the last `listen` rejected with, or undefined once it has resolved. */
  ended: Promise<unknown> = Promise.resolve();
  #stop = new AbortController();
  #backfills = 0;

  static async start(timing: Partial<Timing> = {}, connection: Partial<SlackConnection> = {}): Promise<Bench> {
    return new Bench(await startSlack(), timing, connection);
  }

  static async listening(timing: Partial<Timing> = {}, connection: Partial<SlackConnection> = {}): Promise<Bench> {
    const bench = await Bench.start(timing, connection);
    await bench.catchUp();
    return bench;
  }

  private constructor(slack: SlackServer, timing: Partial<Timing>, connection: Partial<SlackConnection>) {
    this.slack = slack;
    const patient = { lookUpMs: 60_000, catchUpWaitMs: 60_000, catchUpAgainMs: 0, settleMs: 0, retryMs: 1, ...timing };
    this.channel = createSlackChannel({ ...connectionTo(slack.apiUrl), ...connection }, this.gateway, patient);
    const { marks } = this.gateway;
    const set = marks.set;
    marks.set = async (changes) => {
      // The mark is first written on its own, and from then on at the end of each backfill.
      if ("read-everywhere" in changes && this.gateway.stored.has("read-everywhere")) this.#backfills++;
      await set(changes);
    };
  }

  listen(): Promise<unknown> {
    this.#stop = new AbortController();
    this.ended = this.channel.listen(this.gateway, this.#stop.signal).catch((error: unknown) => error);
    return this.ended;
  }

  /** Listens, and waits until the backfill has ended. */
  async catchUp(): Promise<void> {
    const before = this.#backfills;
    void this.listen();
    await eventually("the backfill to end", () => this.#backfills > before);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.ended;
    await eventually("the socket to close", () => this.slack.sockets.count === 0);
  }

  heard(text: string): Promise<Inbound> {
    return eventually(`"${text}"`, () => this.gateway.accepted.find((message) => message.text === text));
  }

  texts(): string[] {
    return this.gateway.accepted.map(({ text }) => text);
  }

  send(content: Outbound["content"], more: Partial<Outbound> = {}): Promise<SendResult> {
    return this.channel.send({ address: addressOf(SLACK.general), key: "key-1", content, ...more }, NEVER);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    await this.slack[Symbol.asyncDispose]();
  }
}
