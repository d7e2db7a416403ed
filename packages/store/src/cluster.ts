// What gateways that share a database do together. A store in a file has none of it.
import type { EventEmitter } from "node:events";
import type { Logger, NodeReport, PeerMessages } from "@switchyard/protocol";
import type { Crew, Feed } from "./queue/feed.ts";

export interface ClusterNode {
  id: string;
  joinedAt: number;
  seenAt: number;
  report: NodeReport;
}

export interface ClusterSignals {
  /** This node is a member: for the first time, or again after it lost the database or was given up for dead. */
  joined: [];
  /** It has lost its connection, and with that its locks. */
  lost: [];
  /** `nodes` is fresh. About once a second. */
  beat: [];
}

export type PeerEvents = { [Topic in keyof PeerMessages]: [message: PeerMessages[Topic]] };

export interface Cluster {
  readonly nodeId: string;
  /** How long a node may be silent before the others take over its work. */
  readonly leaseMs: number;
  readonly signals: EventEmitter<ClusterSignals>;
  /** What the other nodes `tell`. */
  readonly heard: EventEmitter<PeerEvents>;
  /** The members at the last beat, this one among them, the oldest first. */
  nodes(): readonly ClusterNode[];
  /** Becomes a member, and stays one through outages until `leave`. `report` is asked at each beat. */
  join(log: Logger, report: () => NodeReport): Promise<void>;
  /** Gives this node's locks and unfinished jobs to the others at once. */
  leave(): Promise<void>;
  /** To the other nodes, in order and ahead of the events that are stored later. It may be lost. */
  tell<Topic extends keyof PeerMessages>(topic: Topic, message: PeerMessages[Topic]): void;
  /**
   * Does `work` whenever this node holds the lock of that name, which one node holds at a time, until `signal` aborts.
   * The work must end once its own signal aborts.
   */
  holding(name: string, signal: AbortSignal, work: (held: AbortSignal) => Promise<void>): Promise<void>;
  feedFor(crew: Crew): Feed;
}
