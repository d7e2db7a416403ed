// One bot's updates. An update is served again and again until a poll names a higher offset.
import { conflict, type Params } from "./wire.ts";

export interface Update extends Params {
  update_id: number;
}

export class UpdateQueue {
  /** A test may lower it, as Telegram does after a quiet week. */
  nextId = 1000;
  /** For the webhook. */
  onPush = (): void => {};
  #unconfirmed: Update[] = [];
  readonly #toRepeat = new Set<number>();
  #allowedKinds: string[] = [];
  #endHeldPoll: ((refusal?: Error) => void) | undefined;

  get unconfirmed(): readonly Update[] {
    return this.#unconfirmed;
  }

  get isPollHeld(): boolean {
    return this.#endHeldPoll !== undefined;
  }

  /** Queues an update with these fields, and gives its id. A kind that the last poll did not ask for is dropped. */
  push(fields: Params): number {
    const id = this.nextId++;
    if (this.#allowedKinds.length === 0 || this.#allowedKinds.some((kind) => kind in fields)) {
      this.#unconfirmed.push({ update_id: id, ...fields });
      this.#endHeldPoll?.();
      this.onPush();
    }
    return id;
  }

  /** `hungUp` aborts when the caller goes away. */
  async poll(params: Params, hungUp: AbortSignal): Promise<Update[]> {
    this.refuseHeldPoll(
      conflict("terminated by other getUpdates request; make sure that only one bot instance is running"),
    );
    this.allow(params.allowed_updates);
    const offset = Number(params.offset ?? 0);
    if (offset < 0) this.#unconfirmed = this.#unconfirmed.slice(offset);
    else this.confirm((id) => id < offset);

    const seconds = Number(params.timeout ?? 0);
    if (this.#unconfirmed.length === 0 && seconds > 0 && !hungUp.aborted) await this.#hold(seconds, hungUp);
    return this.#unconfirmed.slice(0, Math.min(100, Number(params.limit ?? 100)));
  }

  /** Anything but a list leaves the kinds as they were. */
  allow(kinds: unknown): void {
    if (Array.isArray(kinds)) this.#allowedKinds = kinds.map(String);
  }

  confirm(isConfirmed: (id: number) => boolean): void {
    this.#unconfirmed = this.#unconfirmed.filter(({ update_id: id }) => !isConfirmed(id) || this.#toRepeat.delete(id));
  }

  /** The update's first confirmation is lost, so it is served once more. */
  repeat(id: number): void {
    this.#toRepeat.add(id);
  }

  refuseHeldPoll(refusal: Error): void {
    this.#endHeldPoll?.(refusal);
  }

  dropAll(): void {
    this.#unconfirmed = [];
  }

  #hold(seconds: number, hungUp: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const end = (refusal?: Error): void => {
        clearTimeout(timer);
        hungUp.removeEventListener("abort", release);
        this.#endHeldPoll = undefined;
        if (refusal) reject(refusal);
        else resolve();
      };
      const release = (): void => end();
      const timer = setTimeout(release, seconds * 1000);
      hungUp.addEventListener("abort", release);
      this.#endHeldPoll = end;
    });
  }
}
