// Puts the inbox, runs and outbox on one worker, and the channel accounts in front of them.
import type { Channel, ChannelPorts, WebhookHandler } from "@switchyard/channels";
import {
  type AccountStatus,
  type Connection,
  type NodeReport,
  RequestError,
  type StatusNotice,
} from "@switchyard/protocol";
import { Worker } from "@switchyard/store";
import { type AccountName, accountKey } from "./accounts/account-key.ts";
import { Accounts } from "./accounts/accounts.ts";
import { channelPorts } from "./accounts/channel-ports.ts";
import { type RuntimeMethods, runtimeMethods } from "./admin/index.ts";
import { Commands } from "./commands/index.ts";
import type { Feature } from "./features/feature.ts";
import { builtInFeatures } from "./features/index.ts";
import { HeldHandler } from "./inbox/held-handler.ts";
import { HELD_JOB } from "./inbox/hold.ts";
import { Intake } from "./inbox/intake.ts";
import { DeliveryHandler } from "./outbox/delivery-handler.ts";
import { DELIVERY_JOB } from "./outbox/post.ts";
import { Presence } from "./outbox/presence.ts";
import { Traffic } from "./outbox/traffic.ts";
import { otherNodeIds } from "./peers/peer-call.ts";
import { capOf, senderOf, slotsOf } from "./pools.ts";
import { RUN_JOB } from "./runs/queue-run.ts";
import { RunHandler } from "./runs/run-handler.ts";
import { Turns } from "./runs/turns.ts";
import type { Services } from "./services.ts";

/** Together well within the ten seconds that container runtimes allow before they kill. */
const DRAIN_MS = 3000;
const ABORT_MS = 2000;

export class Runtime {
  readonly methods: RuntimeMethods;
  hasStarted = false;
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #features: readonly Feature[];
  readonly #worker: Worker;
  readonly #featurePools: Map<string, number>;
  #state: "serving" | "draining" | "stopping" = "serving";

  constructor(
    services: Services,
    openChannel: (connection: Connection, ports: ChannelPorts) => Promise<Channel>,
    moreFeatures: readonly Feature[],
  ) {
    const { store, log, redact, announce, config } = services;
    const turns = new Turns(services);
    const features = [...builtInFeatures(services), ...moreFeatures];
    const commands = new Commands(services, turns, features);
    const intake = new Intake(services, turns, commands, features);
    const traffic = new Traffic(store.now);
    const accounts = new Accounts({
      log,
      redact,
      announce,
      cluster: store.cluster,
      onHeld: () => this.#worker.wake(),
      open: (connection) => openChannel(connection, channelPorts(services, connection, commands.all)),
      intakeFor: (connection) => ({
        accept: (messages, marks) => intake.accept(connection, messages, marks),
        press: (press) => intake.press(press),
      }),
    });
    this.#services = services;
    this.#accounts = accounts;
    this.methods = runtimeMethods(services, turns, features);
    this.#features = features;
    for (const { onEvent } of features) if (onEvent) store.listen(onEvent);
    this.#featurePools = new Map(features.flatMap((feature) => Object.entries(feature.pools ?? {})));
    this.#worker = new Worker(store, {
      log,
      slotsOf: (pool) => (this.#mayRun(pool) ? (this.#featurePools.get(pool) ?? slotsOf(pool, config())) : 0),
      capOf: (pool) => capOf(pool, config()),
      handlers: {
        [HELD_JOB]: new HeldHandler(services, accounts, turns),
        [RUN_JOB]: new RunHandler(services, accounts, new Presence(services, accounts, traffic), features),
        [DELIVERY_JOB]: new DeliveryHandler(services, accounts, traffic),
        ...Object.fromEntries(features.flatMap((feature) => Object.entries(feature.jobs ?? {}))),
      },
    });
  }

  /** The caller holds the home's lock or has joined the cluster, so a lease that no member holds is a dead process's. */
  async start(): Promise<void> {
    const { store, log } = this.#services;
    const jobs = await store.transaction((tx) => tx.jobs.reclaimOrphans());
    if (jobs > 0) log.info({ jobs }, "Resuming work that was interrupted");
    this.applyConfig();
    await this.#worker.start();
    this.hasStarted = true;
  }

  /** Call when the configuration has changed. */
  applyConfig(): void {
    const connections = this.#services.config().accounts.map((account) => account.connection);
    if (this.#state === "serving") this.#accounts.reconcile(connections);
    for (const feature of this.#features) feature.applyConfig?.();
    this.#worker.wake();
  }

  get isServing(): boolean {
    return this.hasStarted && this.#state === "serving";
  }

  /** A node that drains gives its accounts to the others and takes no new work, but finishes what it has. */
  setDraining(isDraining: boolean): void {
    const { store, log } = this.#services;
    const state = isDraining ? "draining" : "serving";
    if (!store.cluster || this.#state === "stopping" || this.#state === state) return;
    this.#state = state;
    if (isDraining) void this.#accounts.stopReceiving();
    else this.applyConfig();
    const payload = { nodeId: store.cluster.nodeId, change: state } as const;
    log.info({ node: payload.nodeId }, isDraining ? "Draining" : "Serving again");
    store
      .transaction((tx) => tx.events.append({ event: "node.changed", payload }))
      .catch((error: unknown) => log.error({ err: error }, "The change of this node could not be stored"));
  }

  report(): Pick<NodeReport, "isDraining" | "jobs" | "accounts"> {
    return { isDraining: this.#state !== "serving", jobs: this.#worker.load, accounts: this.#accounts.held() };
  }

  reconnect(name: AccountName): void {
    if (this.#accounts.reconnect(name)) return;
    throw new RequestError(
      "not_found",
      `The account ${accountKey(name)} is not enabled. channels.list shows those that are.`,
    );
  }

  webhookAt(path: string): WebhookHandler | undefined {
    return this.#accounts.webhookAt(path);
  }

  accountStatuses(): AccountStatus[] {
    return this.#accounts.statuses();
  }

  async notices(): Promise<StatusNotice[]> {
    return (await Promise.all(this.#features.map(async (feature) => (await feature.notices?.()) ?? []))).flat();
  }

  /** Takes no more messages, lets short work finish, and leaves the rest for the next start. */
  async stop(): Promise<void> {
    this.#state = "stopping";
    await this.#accounts.stopReceiving();
    await this.#worker.drain(DRAIN_MS);
    await this.#worker.stop(ABORT_MS);
    await Promise.all(this.#features.map(async (feature) => feature.stop?.()));
  }

  #mayRun(pool: string): boolean {
    const { cluster } = this.#services.store;
    if (!cluster) return true;
    // The last node to stop has nobody to leave its work to.
    if (this.#state === "stopping") return otherNodeIds(cluster).length === 0;
    if (this.#state === "draining") return false;
    // One node sends for an account, so that one count of its rates is enough.
    const sender = senderOf(pool);
    if (!sender) return true;
    return this.#accounts.find(sender)?.isHeld ?? !this.#accounts.isHeldElsewhere(sender);
  }
}
