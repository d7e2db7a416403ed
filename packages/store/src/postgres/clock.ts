/** The server's time in milliseconds, as SQL. */
export const NOW = "(extract(epoch from clock_timestamp()) * 1000)::float8";

/** The database's time, carried on between readings by the monotonic clock. The machine's own date is never used. */
export class DatabaseClock {
  #offset = 0;

  readonly now = (): number => Math.floor(performance.now() + this.#offset);

  /** The database showed `time` at some moment since `askedAt`. A slow answer allows much, and so corrects little. */
  note(time: number, askedAt: number): void {
    this.#offset = Math.min(Math.max(this.#offset, time - performance.now()), time - askedAt);
  }
}
