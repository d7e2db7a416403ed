// Gives a node every stored event once and in order, whoever stored it and whether or not its notice came.
// Writers take turns, so no event ever commits behind one with a higher number.
import type { Store } from "../store.ts";
import type { Notice } from "./notices.ts";

const PAGE = 500;

export class EventStream {
  readonly #store: Store;
  #seq: number;

  constructor(store: Store, seq: number) {
    this.#store = store;
    this.#seq = seq;
  }

  async receive(events: Notice["events"]): Promise<void> {
    for (const event of events) {
      // A gap is a notice that was lost, or a number that a rollback used up.
      await this.catchUp(event.seq - 1);
      this.#emit(event);
    }
  }

  async catchUp(upTo: number): Promise<void> {
    while (this.#seq < upTo) {
      const page = await this.#store.read.events.after(this.#seq, PAGE);
      const due = page.filter(({ seq }) => seq <= upTo);
      for (const event of due) this.#emit(event);
      if (due.length < PAGE) this.#seq = upTo;
    }
  }

  #emit(event: Notice["events"][number]): void {
    if (event.seq <= this.#seq) return;
    this.#seq = event.seq;
    this.#store.signals.emit("event", event);
  }
}
