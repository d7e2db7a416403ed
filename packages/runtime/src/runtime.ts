// Puts the inbox, runs and outbox on one worker, and the channel accounts in front of them.
import type { AccountStatus } from "@switchyard/protocol";
import { Worker } from "@switchyard/store";
import type { AccountPorts } from "./accounts/account-runner.ts";
import { Accounts } from "./accounts/accounts.ts";
import { type RuntimeMethods, runtimeMethods } from "./admin.ts";
import { Intake } from "./inbox/intake.ts";
import { DeliveryHandler } from "./outbox/delivery-handler.ts";
import { DELIVERY_JOB } from "./outbox/post.ts";
import { slotsOf } from "./pools.ts";
import { RUN_JOB } from "./runs/queue-run.ts";
import { RunHandler } from "./runs/run-handler.ts";
import { Turns } from "./runs/turns.ts";
import type { Services } from "./services.ts";

/** Together well within the ten seconds that container runtimes allow before they kill. */
const DRAIN_MS = 3000;
const ABORT_MS = 2000;

export class Runtime {
  readonly methods: RuntimeMethods;
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #worker: Worker;

  constructor(services: Services, openChannel: AccountPorts["openChannel"]) {
    const { store, log, redact, config } = services;
    const turns = new Turns(services);
    const intake = new Intake(services, turns);
    this.#services = services;
    this.methods = runtimeMethods(services, turns);
    this.#accounts = new Accounts({ log, redact, openChannel, accept: (messages) => intake.accept(messages) });
    this.#worker = new Worker(store, {
      log,
      slotsOf: (pool) => slotsOf(pool, config()),
      handlers: { [RUN_JOB]: new RunHandler(services), [DELIVERY_JOB]: new DeliveryHandler(services, this.#accounts) },
    });
  }

  /** The caller holds the home's lock, so every lease in the store is a dead process's. */
  async start(): Promise<void> {
    const { store, log } = this.#services;
    const jobs = await store.transaction((tx) => tx.jobs.reclaim(Number.MAX_SAFE_INTEGER));
    if (jobs > 0) log.info({ jobs }, "Resuming work that was interrupted");
    this.applyConfig();
    await this.#worker.start();
  }

  /** Call when the configuration has changed. */
  applyConfig(): void {
    this.#accounts.reconcile(this.#services.config().accounts.map((account) => account.connection));
    this.#worker.wake();
  }

  accountStatuses(): AccountStatus[] {
    return this.#accounts.statuses();
  }

  /** Takes no more messages, lets short work finish, and leaves the rest for the next start. */
  async stop(): Promise<void> {
    await this.#accounts.stopReceiving();
    await this.#worker.drain(DRAIN_MS);
    await this.#worker.stop(ABORT_MS);
  }
}
