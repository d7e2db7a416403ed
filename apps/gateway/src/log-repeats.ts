// Collapses a warning or an error that keeps coming: a few lines, and from then on a count at growing intervals.

import { HOUR_MS } from "@switchyard/protocol";

const SHOWN = 5;
const FIRST_COUNT_MS = 60_000;
const LONGEST_COUNT_MS = HOUR_MS;
const MAX_KINDS = 200;
const MAX_KEY_CHARS = 500;
const TROUBLE = /^\{"level":"(warn|error)"/;

interface Line {
  level: string;
  msg?: string;
  reason?: unknown;
  err?: { message?: unknown };
}

interface Kind {
  seen: number;
  /** Held back since the last count. */
  held: number;
  latest: Line;
  timer?: NodeJS.Timeout;
}

export class LogRepeats {
  readonly #pass: (json: string) => void;
  /** The one seen longest ago comes first. */
  readonly #kinds = new Map<string, Kind>();

  constructor(pass: (json: string) => void) {
    this.#pass = pass;
  }

  /** Takes a finished line of pino's. */
  write(json: string): void {
    if (!TROUBLE.test(json)) return this.#pass(json);
    const kind = this.#kindOf(JSON.parse(json) as Line);
    kind.seen += 1;
    if (kind.seen <= SHOWN) this.#pass(json);
    else kind.held += 1;
  }

  /** Tells the counts that are still owed. */
  flush(): void {
    for (const [key, kind] of this.#kinds) this.#forget(key, kind);
  }

  #kindOf(line: Line): Kind {
    const key = keyOf(line);
    const kind = this.#kinds.get(key) ?? { seen: 0, held: 0, latest: line };
    kind.latest = line;
    this.#kinds.delete(key);
    this.#kinds.set(key, kind);
    if (!kind.timer) this.#countAfter(FIRST_COUNT_MS, key, kind);
    const [oldest] = this.#kinds;
    if (oldest && this.#kinds.size > MAX_KINDS) this.#forget(...oldest);
    return kind;
  }

  #countAfter(waitMs: number, key: string, kind: Kind): void {
    const seenBefore = kind.seen;
    kind.timer = setTimeout(() => {
      if (kind.seen === seenBefore) return this.#forget(key, kind);
      this.#tellCount(kind);
      this.#countAfter(Math.min(waitMs * 2, LONGEST_COUNT_MS), key, kind);
    }, waitMs).unref();
  }

  #forget(key: string, kind: Kind): void {
    clearTimeout(kind.timer);
    this.#kinds.delete(key);
    this.#tellCount(kind);
  }

  #tellCount(kind: Kind): void {
    const { held, latest } = kind;
    if (held === 0) return;
    kind.held = 0;
    const msg = `${latest.msg} (and ${held} more like it)`;
    this.#pass(`${JSON.stringify({ ...latest, time: new Date().toISOString(), repeats: held, msg })}\n`);
  }
}

/** Lines that differ only in ids, times and numbers tell of the same trouble. */
function keyOf({ level, msg, reason, err }: Line): string {
  const text = JSON.stringify([level, msg, reason, err?.message]).slice(0, MAX_KEY_CHARS);
  return text.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? "#" : word));
}
