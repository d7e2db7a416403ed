// How far each conversation has been read. A cursor never passes a message that is not stored.
import { DAY_MS, type Inbound } from "@switchyard/protocol";
import type { MarkChanges, Marks } from "../channel.ts";
import { compareTs, laterTs, tsAt } from "./wire.ts";

const PREFIX = "read:";
/** Everything before this has been read, in every conversation. */
const EVERYWHERE = "read-everywhere";
const MAX_THREADS = 100;
const MAX_AGE_MS = 7 * DAY_MS;
/** Our clock may be ahead of Slack's. What is read twice is recognised by its key. */
export const CLOCK_MARGIN_MS = 5 * 60_000;

function keyOf(channel: string, thread?: string): string {
  return thread === undefined ? PREFIX + channel : `${PREFIX}${channel}:${thread}`;
}

function placeOf(key: string): { channel: string; thread: string | undefined } {
  const [channel = "", thread] = key.slice(PREFIX.length).split(":");
  return { channel, thread };
}

export class Cursors {
  readonly #stored: Map<string, string>;
  #everywhere: string;
  /** While there may be a gap, advances wait here: a live message would carry its cursor across. */
  #withheld: Map<string, string> | undefined = new Map();
  /** The conversations that have no gap, while others still may. */
  readonly #released = new Set<string>();

  /** They begin frozen. The first time ever, all that was written before counts as read. */
  static async load(marks: Marks): Promise<Cursors> {
    let everywhere = await marks.get(EVERYWHERE);
    if (everywhere === undefined) {
      everywhere = tsAt(Date.now());
      await marks.set({ [EVERYWHERE]: everywhere });
    }
    return new Cursors(await marks.list(PREFIX), everywhere);
  }

  private constructor(stored: Map<string, string>, everywhere: string) {
    this.#stored = stored;
    this.#everywhere = everywhere;
  }

  get everywhere(): string {
    return this.#everywhere;
  }

  readUpTo(channel: string, thread?: string): string {
    return laterTs(this.#everywhere, this.#stored.get(keyOf(channel, thread)));
  }

  channels(): string[] {
    return [...this.#stored.keys()].map((key) => placeOf(key).channel);
  }

  threadsIn(channel: string): string[] {
    const places = [...this.#stored.keys()].map(placeOf);
    return places.flatMap((place) => (place.channel === channel && place.thread) || []);
  }

  freeze(): void {
    this.#withheld ??= new Map();
    this.#released.clear();
  }

  /** The marks to commit with these messages. */
  advance(messages: Inbound[]): MarkChanges {
    const changes: MarkChanges = {};
    for (const { address, messageId, isEdit } of messages) {
      if (isEdit) continue;
      const key = keyOf(address.chatId, address.threadId);
      const withheld = this.#released.has(address.chatId) ? undefined : this.#withheld;
      withheld?.set(key, laterTs(messageId, withheld.get(key)));
      // Even while frozen a new thread is noted, or a crash would forget that it exists.
      this.#move(key, withheld ? this.#everywhere : messageId, changes);
    }
    return this.#withheld ? changes : this.#prune(changes);
  }

  /** The marks to commit once all that one conversation missed is stored. */
  release(channel: string): MarkChanges {
    const changes: MarkChanges = {};
    this.#released.add(channel);
    for (const [key, ts] of this.#withheld ?? []) {
      if (placeOf(key).channel === channel) this.#move(key, ts, changes);
    }
    return changes;
  }

  /** The marks to commit once all that was written before `startedAt` is stored. */
  thaw(startedAt: number): MarkChanges {
    this.#everywhere = laterTs(this.#everywhere, tsAt(startedAt - CLOCK_MARGIN_MS));
    const changes: MarkChanges = { [EVERYWHERE]: this.#everywhere };
    for (const [key, ts] of this.#withheld ?? []) this.#move(key, ts, changes);
    this.#withheld = undefined;
    return this.#prune(changes);
  }

  #move(key: string, ts: string, changes: MarkChanges): void {
    const old = this.#stored.get(key);
    if (old !== undefined && compareTs(ts, old) <= 0) return;
    this.#stored.set(key, ts);
    changes[key] = ts;
  }

  #prune(changes: MarkChanges): MarkChanges {
    const tooOld = tsAt(Date.now() - MAX_AGE_MS);
    const newestFirst = [...this.#stored].sort(([, first], [, second]) => compareTs(second, first));
    const surplus = newestFirst.filter(([key]) => placeOf(key).thread !== undefined).slice(MAX_THREADS);
    const aged = newestFirst.filter(([, ts]) => compareTs(ts, tooOld) < 0);
    for (const [key] of [...surplus, ...aged]) {
      this.#stored.delete(key);
      changes[key] = null;
    }
    return changes;
  }
}
