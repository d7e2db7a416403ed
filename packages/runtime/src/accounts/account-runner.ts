// Keeps one account receiving: connects, reconnects with backoff, and knows how it is doing.
import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, ChannelError, type Listener, type WebhookHandler } from "@switchyard/channels";
import { type AccountStatus, backoffMs, type Connection, errorMessage } from "@switchyard/protocol";
import type { Cluster } from "@switchyard/store";
import { otherNodeIds } from "../peers/peer-call.ts";
import type { Services } from "../services.ts";
import { marksScope } from "./account-key.ts";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 15_000;
/** A refusal that needs the operator is looked at again too, since it may be mended on the platform's side. */
const FIRST_RECHECK_MS = 10_000;
const MAX_RECHECK_MS = 600_000;
/** A connection that fails sooner than this has not shown that the trouble is over. */
const STABLE_MS = 30_000;
/** The trouble may be this node's alone, such as its network or a token that is out of date. */
const FAILURES_TO_HAND_OVER = 3;
/** Long enough for another node's next beat. */
const STAND_ASIDE_MS = 2500;

export interface AccountPorts extends Pick<Services, "log" | "redact" | "announce"> {
  open: (connection: Connection) => Promise<Channel>;
  cluster: Cluster | undefined;
  intakeFor: (connection: Connection) => Pick<Listener, "accept" | "press">;
  /** This node has come to hold an account, and may send for it. */
  onHeld: () => void;
}

export class AccountRunner {
  readonly connection: Connection;
  readonly channel: Promise<Channel>;
  /** By path, while the account listens. */
  readonly webhooks = new Map<string, WebhookHandler>();
  status: AccountStatus;
  /** Whether this node is the one that receives and sends. Without a cluster, it always is. */
  isHeld: boolean;
  readonly #ports: AccountPorts;
  readonly #abort = new AbortController();
  readonly #done: Promise<void>;
  #receivingSince = 0;
  #failures = 0;

  /** Listens once `after` resolves, since two connections to one account would fight over its messages. */
  constructor(connection: Connection, ports: AccountPorts, after: Promise<unknown>) {
    this.connection = connection;
    this.#ports = ports;
    this.status = { channel: connection.channel, accountId: connection.accountId, state: "connecting" };
    this.isHeld = !ports.cluster;
    this.channel = ports.open(connection);
    this.#done = Promise.all([this.channel, after]).then(
      ([channel]) => this.#serve(channel),
      (error: unknown) => this.#reportTrouble("stopped", error),
    );
  }

  /** Ends receiving, and lets another node have the account. Its channel can still send. */
  stop(): Promise<void> {
    this.#abort.abort();
    return this.#done;
  }

  async #serve(channel: Channel): Promise<void> {
    const { cluster, onHeld } = this.#ports;
    const { signal } = this.#abort;
    if (!cluster) return this.#keepListening(channel, signal);
    const waiting = this.status;
    const letGo = (): void => {
      this.isHeld = false;
      this.status = waiting;
    };
    while (!signal.aborted) {
      const gaveUp = new AbortController();
      await cluster.holding(marksScope(this.connection), AbortSignal.any([signal, gaveUp.signal]), async (held) => {
        if (held.aborted) return;
        this.isHeld = true;
        held.addEventListener("abort", letGo);
        onHeld();
        await this.#keepListening(channel, held).finally(letGo);
        if (!held.aborted) gaveUp.abort();
      });
      await sleep(STAND_ASIDE_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Ends when aborted, or when another node should have a try. */
  async #keepListening(channel: Channel, signal: AbortSignal): Promise<void> {
    const listener: Listener = {
      ...this.#ports.intakeFor(this.connection),
      serve: (path, handler) => void this.webhooks.set(path, handler),
      receiving: (identity) => this.#reportReceiving(identity),
    };
    while (!signal.aborted) {
      try {
        await channel.listen(listener, signal).finally(() => this.webhooks.clear());
      } catch (error) {
        if (signal.aborted) return;
        const known = error instanceof ChannelError ? error : undefined;
        const wasStable = this.status.state === "receiving" && performance.now() - this.#receivingSince > STABLE_MS;
        this.#failures = wasStable ? 1 : this.#failures + 1;
        this.#reportTrouble(known?.isFinal ? "stopped" : "reconnecting", error);
        const pauseMs = known?.isFinal
          ? backoffMs(this.#failures, FIRST_RECHECK_MS, MAX_RECHECK_MS)
          : backoffMs(this.#failures, FIRST_RETRY_MS, MAX_RETRY_MS);
        const waitMs = Math.max(known?.retryAfterMs ?? 0, pauseMs);
        await sleep(waitMs, undefined, { signal }).catch(() => {});
        if (this.#failures >= FAILURES_TO_HAND_OVER && otherNodeIds(this.#ports.cluster).length > 0) return;
      }
    }
  }

  #reportReceiving(identity: string): void {
    if (this.status.state === "receiving" && this.status.identity === identity) return;
    const { channel, accountId } = this.connection;
    this.#receivingSince = performance.now();
    this.status = { channel, accountId, state: "receiving", identity };
    this.#ports.log.info({ channel, account: accountId }, `Receiving as ${identity}`);
    this.#ports.announce({ event: "channel.changed", payload: this.status });
  }

  #reportTrouble(state: "reconnecting" | "stopped", error: unknown): void {
    const problem = this.#ports.redact(errorMessage(error));
    const isNews = problem !== this.status.problem;
    this.status = { ...this.status, state, problem };
    this.#ports.announce({ event: "channel.changed", payload: this.status });
    if (isNews) this.#ports.log.error({ channel: this.status.channel, account: this.status.accountId, state }, problem);
  }
}
