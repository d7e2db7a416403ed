import { isDeepStrictEqual } from "node:util";
import type { WebhookHandler } from "@switchyard/channels";
import type { AccountStatus, Connection } from "@switchyard/protocol";
import { type AccountName, accountKey } from "./account-key.ts";
import { type AccountPorts, AccountRunner } from "./account-runner.ts";

/** The running channel accounts. */
export class Accounts {
  readonly #ports: AccountPorts;
  readonly #runners = new Map<string, AccountRunner>();
  #isReceiving = true;

  constructor(ports: AccountPorts) {
    this.#ports = ports;
    ports.cluster?.heard.on("reconnect", (name) => this.#reopen(name));
  }

  /** Connects and disconnects to match. An account whose connection is unchanged stays connected. */
  reconcile(connections: Connection[]): void {
    const wasReceiving = this.#isReceiving;
    this.#isReceiving = true;
    const wanted = new Map(connections.map((connection) => [accountKey(connection), connection]));
    const stopping: Promise<void>[] = [];
    for (const [key, runner] of this.#runners) {
      // The operator may have mended a stopped account on the platform's side.
      const isRunning = wasReceiving && runner.status.state !== "stopped";
      if (isRunning && isDeepStrictEqual(runner.connection, wanted.get(key))) continue;
      stopping.push(runner.stop());
      this.#runners.delete(key);
    }
    const stopped = Promise.all(stopping);
    for (const [key, connection] of wanted) {
      if (!this.#runners.has(key)) this.#runners.set(key, new AccountRunner(connection, this.#ports, stopped));
    }
  }

  /** False when there is no such account. */
  reconnect({ channel, accountId }: AccountName): boolean {
    this.#ports.cluster?.tell("reconnect", { channel, accountId });
    this.#reopen({ channel, accountId });
    return this.find({ channel, accountId }) !== undefined;
  }

  find(name: AccountName): AccountRunner | undefined {
    return this.#runners.get(accountKey(name));
  }

  webhookAt(path: string): WebhookHandler | undefined {
    return [...this.#runners.values()].find((runner) => runner.webhooks.has(path))?.webhooks.get(path);
  }

  /** Each as the node that holds it sees it. */
  statuses(): AccountStatus[] {
    const elsewhere = this.#heldElsewhere();
    return [...this.#runners].map(([key, { isHeld, status }]) => (isHeld ? status : (elsewhere.get(key) ?? status)));
  }

  isHeldElsewhere(name: AccountName): boolean {
    return this.#heldElsewhere().has(accountKey(name));
  }

  held(): AccountStatus[] {
    return [...this.#runners.values()].filter(({ isHeld }) => isHeld).map(({ status }) => status);
  }

  /** Until the next `reconcile`. */
  async stopReceiving(): Promise<void> {
    this.#isReceiving = false;
    await Promise.all([...this.#runners.values()].map((runner) => runner.stop()));
  }

  #heldElsewhere(): Map<string, AccountStatus> {
    const { cluster } = this.#ports;
    const others = cluster?.nodes().filter(({ id }) => id !== cluster.nodeId) ?? [];
    return new Map(others.flatMap(({ report }) => report.accounts).map((each) => [accountKey(each), each]));
  }

  #reopen(name: AccountName): void {
    const old = this.find(name);
    if (!old?.isHeld || !this.#isReceiving) return;
    this.#runners.set(accountKey(name), new AccountRunner(old.connection, this.#ports, old.stop()));
  }
}
