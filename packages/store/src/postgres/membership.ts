// Keeps this node a member: beats, comes back after an outage, and takes over from nodes that are gone.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, errorMessage, type Logger, type NodeReport, type PeerMessages } from "@switchyard/protocol";
import type pg from "pg";
import type { Cluster, ClusterNode, ClusterSignals } from "../cluster.ts";
import type { Crew, Feed } from "../queue/feed.ts";
import type { Store } from "../store.ts";
import type { DatabaseClock } from "./clock.ts";
import { Exchange } from "./exchange.ts";
import { noticeReader, type Told } from "./notices.ts";
import { callRoll, cutOff, enrol } from "./roll.ts";
import { Session } from "./session.ts";
import { TicketFeed } from "./ticket-feed.ts";

const BEATS_PER_LEASE = 10;
const MAX_BEAT_MS = 1000;
/** A stop does not wait longer for a server that has gone silent. */
const LEAVE_MS = 2000;

export interface MembershipPorts {
  nodeId: string;
  leaseMs: number;
  store: Store;
  options: pg.ClientConfig;
  clock: DatabaseClock;
  lastSeq: number;
}

interface Member {
  log: Logger;
  report: () => NodeReport;
}

export class Membership implements Cluster {
  readonly nodeId: string;
  readonly leaseMs: number;
  readonly signals = new EventEmitter<ClusterSignals>().setMaxListeners(0);
  readonly heard: Cluster["heard"];
  readonly exchange: Exchange;
  /** Why it is out of touch, while it is. */
  problem: string | undefined;
  /** Once it has had a row, it may write only while it has one. */
  hasJoined = false;
  readonly #ports: MembershipPorts;
  readonly #leaving = new AbortController();
  #member: Member | undefined;
  #session: Session | undefined;
  #staying: Promise<void> | undefined;
  #evicting: Promise<void> | undefined;
  #isProbing = false;
  #nodes: ClusterNode[] = [];
  #lastPid = 0;
  /** After an outage, the others may only be a moment behind in coming back. */
  #lenientUntil = 0;
  #lastSeq = 0;

  constructor(ports: MembershipPorts) {
    this.#ports = ports;
    this.nodeId = ports.nodeId;
    this.leaseMs = ports.leaseMs;
    // A notice may be lost, and the beat reports a connection that has failed.
    const send = (statement: string): void => void this.#session?.query(statement).catch(() => {});
    this.exchange = new Exchange({ ...ports, send, onFault: this.#noteFault });
    this.heard = this.exchange.heard;
  }

  nodes(): readonly ClusterNode[] {
    return this.#nodes;
  }

  async join(log: Logger, report: () => NodeReport): Promise<void> {
    const member = { log, report };
    this.#member = member;
    await this.#enter(member);
    await this.#evicting;
    this.#staying = this.#stay(member);
  }

  async leave(): Promise<void> {
    if (!this.#member || this.#leaving.signal.aborted) return;
    this.#leaving.abort();
    // If this fails, the others see its lock come free, and do the same.
    const isStuck = await Promise.race([this.#signOff().catch(this.#noteFault), sleep(LEAVE_MS, true, { ref: false })]);
    this.#session?.close(new Error("The gateway is stopping."));
    if (isStuck) this.signals.emit("lost");
  }

  tell<Topic extends keyof PeerMessages>(topic: Topic, message: PeerMessages[Topic]): void {
    if (this.#session) this.exchange.tell([topic, message] as Told);
  }

  async holding(name: string, signal: AbortSignal, work: (held: AbortSignal) => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      const session = this.#session;
      if (session && (await session.tryLock(name).catch(() => false))) {
        const unlock = (): Promise<void> => session.unlock(name).catch((error: unknown) => session.close(error));
        await work(AbortSignal.any([signal, session.ended])).finally(unlock);
      }
      await once(this.signals, "beat", { signal }).catch(() => {});
    }
  }

  feedFor(crew: Crew): Feed {
    return new TicketFeed(crew, this, this.#ports.options);
  }

  async #signOff(): Promise<void> {
    await this.#staying;
    if (this.#session) await this.#dismiss(this.nodeId, "stopped");
  }

  async #stay(member: Member): Promise<void> {
    const { signal } = this.#leaving;
    const beatMs = Math.min(MAX_BEAT_MS, this.leaseMs / BEATS_PER_LEASE);
    while (await sleep(beatMs, true, { signal }).catch(() => false)) {
      const session = this.#session;
      if (session) await this.#beat(session, member).catch((error: unknown) => session.close(error));
      else await this.#enter(member).catch((error: unknown) => this.#noteLoss(error));
    }
  }

  async #enter(member: Member): Promise<void> {
    const options = { ...this.#ports.options, query_timeout: this.leaseMs / 2 };
    const session = new Session(options, noticeReader(this.exchange.hear, this.#noteFault));
    try {
      await session.open(this.nodeId, this.#lastPid);
      this.#lastPid = session.pid;
      if (this.problem) this.#lenientUntil = performance.now() + this.leaseMs;
      await enrol(session, this.nodeId, member.report());
      this.hasJoined = true;
      await this.#ports.store.transaction(async (tx) => {
        await tx.jobs.reclaimOrphans();
        await tx.events.append({ event: "node.changed", payload: { nodeId: this.nodeId, change: "joined" } });
      });
      await this.#beat(session, member);
      session.ended.throwIfAborted();
      this.#leaving.signal.throwIfAborted();
    } catch (error) {
      session.close(error);
      throw error;
    }
    if (this.problem) member.log.info({ node: this.nodeId }, "Postgres is back, and work resumes");
    this.problem = undefined;
    this.#session = session;
    session.ended.addEventListener("abort", () => {
      this.#session = undefined;
      if (this.#leaving.signal.aborted) return;
      this.#noteLoss(session.ended.reason);
      this.signals.emit("lost");
    });
    this.signals.emit("joined");
  }

  async #beat(session: Session, { report }: Member): Promise<void> {
    const askedAt = performance.now();
    const { now, lastSeq, members, gone } = await callRoll(session, this.nodeId, report(), this.leaseMs);
    this.#ports.clock.note(now, askedAt);
    this.#nodes = members;
    // The notices of what was stored a beat ago have come by now, or never will.
    this.exchange.catchUp(this.#session ? this.#lastSeq : lastSeq);
    this.#lastSeq = lastSeq;
    if (performance.now() < this.#lenientUntil) members.push(...gone.splice(0));
    for (const { id } of gone) await cutOff(session, id);
    // Not awaited: a beat must never wait for the write lock.
    if (gone.length > 0) this.#evicting ??= this.#evict(gone);
    if (this.#session && this.#ports.store.problem() && !this.#isProbing) void this.#probe();
    this.signals.emit("beat");
  }

  /** Only a write shows that the store can write again, and a node that is not ready may be asked for none. */
  async #probe(): Promise<void> {
    this.#isProbing = true;
    await this.#ports.store.transaction(() => Promise.resolve()).catch(this.#noteFault);
    this.#isProbing = false;
  }

  async #evict(gone: ClusterNode[]): Promise<void> {
    await Promise.all(gone.map(({ id, seenAt }) => this.#dismiss(id, "lost", seenAt))).catch(this.#noteFault);
    this.#evicting = undefined;
  }

  /** With `seenAt`, nothing happens to a node that has come back since, or that another has dismissed. */
  #dismiss(nodeId: string, change: "stopped" | "lost", seenAt?: number): Promise<void> {
    return this.#ports.store.transaction(async (tx) => {
      if (!(await tx.nodes.remove(nodeId, seenAt))) return;
      const jobs = await tx.jobs.reclaimOrphans();
      await tx.events.append({ event: "node.changed", payload: { nodeId, change } });
      if (change === "stopped") return;
      tx.afterCommit(() => this.#member?.log.warn({ node: nodeId, jobs }, "A gateway is gone, and its work resumes"));
    });
  }

  #noteLoss(error: unknown): void {
    if (this.#leaving.signal.aborted) return;
    const problem = `Postgres is out of reach (${errorMessage(error) || errorCode(error)}). Nothing is accepted until it is back.`;
    if (problem !== this.problem) this.#member?.log.error({ node: this.nodeId }, problem);
    this.problem = problem;
  }

  readonly #noteFault = (error: unknown): void => {
    this.#member?.log.warn({ err: error }, "An exchange with the other gateways failed");
  };
}
