// Keeps one account receiving: connects, reconnects with backoff, and knows how it is doing.
import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, ChannelError, type Listener } from "@switchyard/channels";
import { type AccountStatus, backoffMs, type Connection, errorMessage, type Inbound } from "@switchyard/protocol";
import type { Services } from "../services.ts";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 15_000;

export interface AccountPorts extends Pick<Services, "log" | "redact"> {
  openChannel: (connection: Connection) => Promise<Channel>;
  accept: (messages: Inbound[]) => Promise<void>;
}

export class AccountRunner {
  readonly connection: Connection;
  readonly channel: Promise<Channel>;
  status: AccountStatus;
  readonly #ports: AccountPorts;
  readonly #abort = new AbortController();
  readonly #done: Promise<void>;
  #failures = 0;

  /** Listens once `after` resolves, since two connections to one account would fight over its messages. */
  constructor(connection: Connection, ports: AccountPorts, after: Promise<unknown>) {
    this.connection = connection;
    this.#ports = ports;
    this.status = { channel: connection.channel, accountId: connection.accountId, state: "connecting" };
    this.channel = ports.openChannel(connection);
    this.#done = Promise.all([this.channel, after]).then(
      ([channel]) => this.#keepListening(channel),
      (error: unknown) => this.#reportTrouble("stopped", error),
    );
  }

  /** Ends receiving. Sending still works. */
  stop(): Promise<void> {
    this.#abort.abort();
    return this.#done;
  }

  async #keepListening(channel: Channel): Promise<void> {
    const { signal } = this.#abort;
    const listener: Listener = { accept: this.#ports.accept, receiving: (identity) => this.#reportReceiving(identity) };
    while (!signal.aborted) {
      try {
        await channel.listen(listener, signal);
      } catch (error) {
        if (signal.aborted) return;
        const known = error instanceof ChannelError ? error : undefined;
        if (known?.isFinal) return this.#reportTrouble("stopped", error);
        this.#reportTrouble("reconnecting", error);
        const waitMs = Math.max(known?.retryAfterMs ?? 0, backoffMs(++this.#failures, FIRST_RETRY_MS, MAX_RETRY_MS));
        await sleep(waitMs, undefined, { signal }).catch(() => {});
      }
    }
  }

  #reportReceiving(identity: string): void {
    this.#failures = 0;
    if (this.status.state === "receiving" && this.status.identity === identity) return;
    const { channel, accountId } = this.connection;
    this.status = { channel, accountId, state: "receiving", identity };
    this.#ports.log.info({ channel, account: accountId }, `Receiving as ${identity}`);
  }

  #reportTrouble(state: "reconnecting" | "stopped", error: unknown): void {
    const problem = this.#ports.redact(errorMessage(error));
    const isNews = problem !== this.status.problem;
    this.status = { ...this.status, state, problem };
    if (isNews) this.#ports.log.error({ channel: this.status.channel, account: this.status.accountId, state }, problem);
  }
}
