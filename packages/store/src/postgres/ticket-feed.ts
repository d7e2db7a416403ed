// The feed of a node in a cluster. Graphile Worker wakes it for a ticket that is due, and it claims that ticket's job.
// The ticket ends with the claim: from then on, the lease in our own row says who has the job.
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger, runTaskList, type WorkerEvents, type WorkerPool } from "graphile-worker";
import type pg from "pg";
import type { Cluster } from "../cluster.ts";
import { Alarm } from "../queue/alarm.ts";
import type { Crew, Feed } from "../queue/feed.ts";
import type { ReadyJob } from "../queue/jobs.ts";
import { openPool } from "./connection.ts";
import { repairTickets, TICKET_SCHEMA, TICKET_TASK, type Ticket } from "./tickets.ts";

const CLAIMS_AT_ONCE = 8;
/** One of them listens. */
const CONNECTIONS = 4;
/** The longest that a job waits whose notification was lost. */
const POLL_MS = 2000;
const BEATS_PER_REPAIR = 3;
/** Graphile keeps trying to put its tickets away, which a stop must not wait for while Postgres is down. */
const STOP_MS = 1000;

/** Each runner has connections of its own, since those from before an outage may never answer again. */
interface Dispatcher {
  runner: WorkerPool;
  connections: pg.Pool;
}

export class TicketFeed implements Feed {
  readonly #crew: Crew;
  readonly #cluster: Cluster;
  readonly #options: pg.ClientConfig;
  readonly #alarm: Alarm;
  /** The claims under way, each with the pool in which it holds a slot meanwhile. */
  readonly #claims = new Map<Promise<void>, string | undefined>();
  readonly #knownPools = new Set<string>();
  /** Pools that were at their cap for the whole cluster. */
  readonly #cappedPools = new Set<string>();
  #dispatcher: Dispatcher | undefined;
  #beats = 0;
  #isOpen = false;

  constructor(crew: Crew, cluster: Cluster, options: pg.ClientConfig) {
    this.#crew = crew;
    this.#cluster = cluster;
    this.#options = options;
    this.#alarm = new Alarm(crew.store.now, () => this.#ring());
  }

  get claiming(): Promise<unknown> | undefined {
    return this.#claims.size > 0 ? Promise.allSettled(this.#claims.keys()) : undefined;
  }

  async start(): Promise<void> {
    this.#isOpen = true;
    this.#cluster.signals.on("lost", this.#onLost).on("beat", this.#onBeat);
    this.#cluster.heard.on("slotFreed", this.#onSlotFreed);
    this.#crew.store.signals.on("jobReady", this.#onReady);
    await this.#repair(this.#dispatch());
    this.#ring();
  }

  wake(pool?: string): void {
    if (pool !== undefined && this.#crew.capOf(pool) !== undefined) this.#cluster.tell("slotFreed", pool);
    if (pool === undefined) this.#cappedPools.clear();
    else this.#cappedPools.delete(pool);
    this.#dispatcher?.runner.nudge(pool === undefined ? CLAIMS_AT_ONCE : 1);
  }

  async stop(): Promise<void> {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#cluster.signals.off("lost", this.#onLost).off("beat", this.#onBeat);
    this.#cluster.heard.off("slotFreed", this.#onSlotFreed);
    this.#crew.store.signals.off("jobReady", this.#onReady);
    this.#alarm.clear();
    await Promise.race([Promise.all([this.#endDispatch(), this.claiming]), sleep(STOP_MS, undefined, { ref: false })]);
  }

  /** A node that cannot claim must take no tickets. A new runner also listens at once, where the old would back off. */
  readonly #onLost = (): void => void this.#endDispatch();

  #dispatch(): Dispatcher {
    if (this.#dispatcher) return this.#dispatcher;
    const { log } = this.#crew;
    const connections = openPool(this.#options, CONNECTIONS);
    const events: WorkerEvents = new EventEmitter();
    const options = {
      schema: TICKET_SCHEMA,
      concurrency: CLAIMS_AT_ONCE,
      pollInterval: POLL_MS,
      noHandleSignals: true,
      events,
      logger: new Logger(
        () => (level, message) => (level === "error" ? log.debug({ from: "graphile" }, message) : undefined),
      ),
      forbiddenFlags: () => [...this.#knownPools].filter((pool) => !this.#hasRoom(pool)),
      // Only in batches does it survive a failure to put a ticket away.
      preset: { worker: { completeJobBatchDelay: 20, failJobBatchDelay: 0 } },
    };
    const runner = runTaskList(options, { [TICKET_TASK]: (ticket) => this.#take(ticket as Ticket) }, connections);
    runner.promise
      .finally(() => connections.end())
      .catch((error: unknown) => log.debug({ err: error }, "The dispatcher ended"));
    events.on("pool:gracefulShutdown", () => {
      if (this.#dispatcher?.runner === runner) this.#dispatcher = undefined;
    });
    this.#dispatcher = { runner, connections };
    return this.#dispatcher;
  }

  async #endDispatch(): Promise<void> {
    const runner = this.#dispatcher?.runner;
    this.#dispatcher = undefined;
    try {
      await runner?.gracefulShutdown();
    } catch {
      // Its own promise reports it.
    }
  }

  #hasRoom(pool: string): boolean {
    const taken = [...this.#claims.values()].filter((each) => each === pool).length;
    return this.#isOpen && !this.#cappedPools.has(pool) && this.#crew.freeSlots(pool) > taken;
  }

  #take(ticket: Ticket): Promise<void> {
    this.#knownPools.add(ticket.pool);
    const hasRoom = this.#hasRoom(ticket.pool);
    // Graphile would put a failed ticket off for ever longer, up to hours. The next repair gives the job a new one.
    const claim = this.#claim(ticket, hasRoom)
      .catch((error: unknown) => this.#crew.log.warn({ err: error, job: ticket.jobId }, "A job could not be claimed"))
      .finally(() => this.#claims.delete(claim));
    this.#claims.set(claim, hasRoom ? ticket.pool : undefined);
    return claim;
  }

  /** A job that cannot be claimed here and now gets a new ticket, for whichever node has room first. */
  async #claim({ jobId, pool, since }: Ticket, hasRoom: boolean): Promise<void> {
    const crew = this.#crew;
    // A commit whose outcome is never heard may leave a job running that nobody has.
    crew.watchLeases();
    const job = await crew.store.transaction(async (tx) => {
      const cap = hasRoom ? crew.capOf(pool) : undefined;
      const isCapped = cap !== undefined && (await tx.jobs.count("running", pool)) >= cap;
      if (isCapped) this.#cappedPools.add(pool);
      const claimed = hasRoom && !isCapped ? await tx.jobs.claimOne(jobId, crew.leaseMs) : undefined;
      if (!claimed) await tx.jobs.offerAgain(jobId, since);
      return claimed;
    });
    if (job) crew.begin(job);
  }

  /** Graphile would find a job that comes due only at its next poll. */
  readonly #onReady = ({ dueAt }: ReadyJob): void => {
    if (dueAt > this.#crew.store.now()) this.#alarm.set(dueAt + 2);
  };

  #ring(): void {
    const { store } = this.#crew;
    this.#dispatcher?.runner.nudge(1);
    store.read.jobs.nextDueAfter(store.now() - 2).then(
      (dueAt) => (dueAt !== undefined && this.#isOpen ? this.#alarm.set(dueAt + 2) : undefined),
      // The poll finds it all the same.
      () => {},
    );
  }

  readonly #onSlotFreed = (pool: string): void => {
    if (this.#cappedPools.delete(pool)) this.#dispatcher?.runner.nudge(1);
  };

  readonly #onBeat = (): void => {
    const dispatcher = this.#dispatch();
    for (const pool of this.#cappedPools) this.#onSlotFreed(pool);
    const isEldest = this.#cluster.nodes()[0]?.id === this.#cluster.nodeId;
    if (!isEldest || ++this.#beats % BEATS_PER_REPAIR !== 0) return;
    this.#repair(dispatcher).catch((error: unknown) =>
      this.#crew.log.warn({ err: error }, "The queue could not be checked"),
    );
  };

  async #repair({ connections }: Dispatcher): Promise<void> {
    const { store } = this.#crew;
    const ids = await repairTickets(connections);
    if (ids.length === 0) return;
    await store.transaction(async (tx) => {
      for (const id of ids) await tx.jobs.offerAgain(id, store.now());
    });
  }
}
