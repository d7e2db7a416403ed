import type { PassingEvent, SequencedEvent } from "@switchyard/protocol";

type Listener = (event: SequencedEvent) => void;

/** Hands every event, stored or passing, to whoever is watching. */
export class EventBus {
  /** Of the last stored event. */
  seq: number;
  readonly #listeners = new Set<Listener>();

  constructor(seq: number) {
    this.seq = seq;
  }

  readonly publishStored = (event: SequencedEvent): void => {
    if (event.seq <= this.seq) return;
    this.seq = event.seq;
    for (const listener of this.#listeners) listener(event);
  };

  readonly announce = (event: PassingEvent): void => {
    for (const listener of this.#listeners) listener({ ...event, seq: this.seq });
  };

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
