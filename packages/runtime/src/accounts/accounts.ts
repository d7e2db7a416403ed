import { isDeepStrictEqual } from "node:util";
import type { WebhookHandler } from "@switchyard/channels";
import type { AccountStatus, Connection } from "@switchyard/protocol";
import { type AccountName, accountKey } from "./account-key.ts";
import { type AccountPorts, AccountRunner } from "./account-runner.ts";

/** The running channel accounts. */
export class Accounts {
  readonly #ports: AccountPorts;
  readonly #runners = new Map<string, AccountRunner>();

  constructor(ports: AccountPorts) {
    this.#ports = ports;
  }

  /** Connects and disconnects to match. An account whose connection is unchanged stays connected. */
  reconcile(connections: Connection[]): void {
    const wanted = new Map(connections.map((connection) => [accountKey(connection), connection]));
    const stopping: Promise<void>[] = [];
    for (const [key, runner] of this.#runners) {
      // The operator may have mended a stopped account on the platform's side.
      if (isDeepStrictEqual(runner.connection, wanted.get(key)) && runner.status.state !== "stopped") continue;
      stopping.push(runner.stop());
      this.#runners.delete(key);
    }
    const stopped = Promise.all(stopping);
    for (const [key, connection] of wanted) {
      if (!this.#runners.has(key)) this.#runners.set(key, new AccountRunner(connection, this.#ports, stopped));
    }
  }

  /** False when there is no such account. */
  reconnect(name: AccountName): boolean {
    const old = this.find(name);
    if (old) this.#runners.set(accountKey(name), new AccountRunner(old.connection, this.#ports, old.stop()));
    return old !== undefined;
  }

  find(name: AccountName): AccountRunner | undefined {
    return this.#runners.get(accountKey(name));
  }

  webhookAt(path: string): WebhookHandler | undefined {
    return [...this.#runners.values()].find((runner) => runner.webhooks.has(path))?.webhooks.get(path);
  }

  statuses(): AccountStatus[] {
    return [...this.#runners.values()].map((runner) => runner.status);
  }

  async stopReceiving(): Promise<void> {
    await Promise.all([...this.#runners.values()].map((runner) => runner.stop()));
  }
}
