// One node's side of the notices: gathers what it has to say, and hands on what it hears in the order said.
import { EventEmitter } from "node:events";
import type { PeerEvents } from "../cluster.ts";
import type { Signal } from "../database.ts";
import type { Store } from "../store.ts";
import { EventStream } from "./event-stream.ts";
import { type Notice, notifyStatement, type Told } from "./notices.ts";

/** What is told within this time travels together. */
const GATHER_MS = 25;

export interface ExchangePorts {
  nodeId: string;
  store: Store;
  lastSeq: number;
  /** Runs a statement outside any transaction, if the node is connected. */
  send: (statement: string) => void;
  onFault: (error: unknown) => void;
}

export class Exchange {
  readonly heard = new EventEmitter<PeerEvents>();
  readonly #ports: ExchangePorts;
  readonly #stream: EventStream;
  readonly #unsaid: Told[] = [];
  #timer: NodeJS.Timeout | undefined;
  #hearing: Promise<void> = Promise.resolve();

  constructor(ports: ExchangePorts) {
    this.#ports = ports;
    this.#stream = new EventStream(ports.store, ports.lastSeq);
  }

  tell(told: Told): void {
    this.#unsaid.push(told);
    this.#timer ??= setTimeout(() => this.statementsFor([]).forEach(this.#ports.send), GATHER_MS).unref();
  }

  /** To commit with these signals. What has been told so far goes along, and so arrives ahead of their events. */
  statementsFor(signals: Signal[]): string[] {
    const { nodeId } = this.#ports;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const notice: Notice = { from: nodeId, told: this.#unsaid.splice(0), removed: [], events: [] };
    for (const [name, subject] of signals) {
      if (name === "event") notice.events.push(subject);
      if (name === "jobRemoved" && subject.state === "running" && subject.holder !== nodeId)
        notice.removed.push(subject);
    }
    const isEmpty = notice.told.length + notice.removed.length + notice.events.length === 0;
    return isEmpty ? [] : [notifyStatement(notice)];
  }

  readonly hear = ({ from, told, removed, events }: Notice): void => {
    const { nodeId, store } = this.#ports;
    const heard: EventEmitter = this.heard;
    this.#inOrder(() => {
      if (from !== nodeId) {
        for (const job of removed) store.signals.emit("jobRemoved", job);
        for (const [topic, message] of told) heard.emit(topic, message);
      }
      return this.#stream.receive(events);
    });
  };

  catchUp(seq: number): void {
    this.#inOrder(() => this.#stream.catchUp(seq));
  }

  #inOrder(step: () => Promise<void>): void {
    this.#hearing = this.#hearing.then(step).catch(this.#ports.onFault);
  }
}
