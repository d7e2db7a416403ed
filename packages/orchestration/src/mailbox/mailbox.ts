// Carries letters between the participants of a team or a round, and writes their receipts. No model writes one.
import type { DeliveryEvent } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Letter, Run, Transaction } from "@switchyard/store";
import { applyEvent, type Happening, onConfirmedReceipt, onInspection, onStoredReceipt } from "./receipts.ts";

export const HOP_JOB = "mail-hop";
export const MAIL_POOL = "mail";

/** One leg of an attempt's journey: the letter to its inbox, or one of its two receipts back. */
export interface Hop {
  leg: "letter" | "stored" | "confirmed";
  space: string;
  messageId: string;
  recipient: string;
  attempt: number;
}

/** After how many milliseconds each copy of a hop arrives. A stress test gives one that is late, repeats and loses. */
export type Courier = (hop: Hop) => readonly number[];

/** In the same transaction, exactly once. */
export const directly: Courier = () => [0];

/** What a team or a round gives the mailbox. `space` is `<kind>:<id>`. */
export interface SpaceHost {
  /** Queues a run of kind `seat` with no input, and gives its id; nothing if the participant takes no more turns. */
  startTurn(tx: Transaction, space: string, name: string): Promise<string | undefined>;
  /** Gives the turn its input, from the letters that it has just taken. */
  openTurn(tx: Transaction, space: string, name: string, letters: readonly Letter[], run: Run): Promise<void>;
  /** Before the participant's next turn, if one is due, is started. */
  turnEnded(tx: Transaction, space: string, name: string, run: Run): Promise<void>;
  /** After receipts, timeouts and resends. */
  letterChanged?(tx: Transaction, letter: Letter, events: readonly DeliveryEvent[]): Promise<void>;
}

export type NewLetter = Pick<Letter, "space" | "messageId" | "sender" | "type" | "text">;

export class Mailbox {
  readonly #services: Services;
  readonly #courier: Courier;
  readonly #hosts = new Map<string, SpaceHost>();

  constructor(services: Services, courier: Courier = directly) {
    this.#services = services;
    this.#courier = courier;
  }

  serve(kind: string, host: SpaceHost): void {
    this.#hosts.set(kind, host);
  }

  hostOf(space: string): SpaceHost {
    const host = this.#hosts.get(space.slice(0, space.indexOf(":")));
    if (!host) throw new Error(`Nothing serves the mailbox of ${space}.`);
    return host;
  }

  /** Hosts are called before this returns, so the caller stores its own changes first. */
  async send(tx: Transaction, letter: NewLetter, recipients: readonly string[]): Promise<void> {
    for (const recipient of recipients)
      await this.#record(tx, { ...letter, recipient, attempts: [], arrived: [] }, [["registered", 1]]);
  }

  /** Gives a participant a turn now, or after the one that it is in. */
  async call(tx: Transaction, space: string, name: string): Promise<void> {
    const [seat] = await tx.letters.seats({ space, name });
    if (seat?.isCalled) return;
    const runId = seat?.runId ?? (await this.hostOf(space).startTurn(tx, space, name));
    if (runId !== undefined) await tx.letters.saveSeat({ space, name, runId, isCalled: true });
  }

  /** A message is taken once, whichever of its attempts came first. */
  async take(tx: Transaction, letter: Letter, runId: string): Promise<void> {
    await tx.letters.save({ ...letter, takenBy: runId });
    await this.#carry(tx, { ...addressOf(letter), leg: "confirmed", attempt: Math.min(...letter.arrived) });
  }

  /** Times out, resends and escalates what lacks its receipt. The host calls it from its own timer. */
  async inspect(tx: Transaction, space: string, timeoutMs: number): Promise<void> {
    const now = this.#services.store.now();
    const due = (await tx.letters.open(space)).filter((letter) => onInspection(letter, now, timeoutMs).length > 0);
    for (const { messageId, recipient } of due) {
      // A host may have changed it meanwhile.
      const letter = await tx.letters.find(space, messageId, recipient);
      if (letter) await this.#record(tx, letter, onInspection(letter, now, timeoutMs));
    }
  }

  /** Stops waiting for the receipts of open letters, as when their recipient is excused or the space closes. */
  async abandon(tx: Transaction, space: string, isMeant: (letter: Letter) => boolean = () => true): Promise<void> {
    for (const letter of (await tx.letters.open(space)).filter(isMeant)) {
      await this.#record(tx, letter, [["abandoned", letter.attempts.length]]);
    }
  }

  async arrive(tx: Transaction, hop: Hop): Promise<void> {
    const { leg, space, messageId, recipient, attempt } = hop;
    const letter = await tx.letters.find(space, messageId, recipient);
    if (!letter) return;
    if (leg === "stored") return this.#record(tx, letter, onStoredReceipt(letter, attempt));
    if (leg === "confirmed") return this.#record(tx, letter, onConfirmedReceipt(letter, attempt));

    await tx.letters.save({ ...letter, arrived: [...new Set([...letter.arrived, attempt])] });
    await this.#carry(tx, { ...hop, leg: "stored" });
    // A copy of what was taken is not acted on again, but its sender evidently lacks the receipt.
    if (letter.takenBy) await this.#carry(tx, { ...hop, leg: "confirmed", attempt: Math.min(...letter.arrived) });
    else if (letter.outcome !== "abandoned") await this.call(tx, space, recipient);
  }

  async #record(tx: Transaction, before: Letter, happenings: readonly Happening[]): Promise<void> {
    if (happenings.length === 0) return;
    const { space, messageId, recipient } = before;
    const at = this.#services.store.now();
    const events = happenings.map(([kind, attempt]) => ({ kind, messageId, recipient, attempt, at }));
    const letter = events.reduce(applyEvent, before);
    await tx.letters.save(letter);
    await tx.letters.log(space, events);
    await this.hostOf(space).letterChanged?.(tx, letter, events);
    for (const { kind, attempt } of events) {
      if (kind === "registered") await this.#carry(tx, { ...addressOf(letter), leg: "letter", attempt });
    }
  }

  async #carry(tx: Transaction, hop: Hop): Promise<void> {
    const subject = JSON.stringify(hop);
    for (const delayMs of this.#courier(hop)) {
      const dueAt = this.#services.store.now() + delayMs;
      if (delayMs === 0) await this.arrive(tx, hop);
      else await tx.jobs.enqueue({ kind: HOP_JOB, subject, lane: `mail:${dueAt}:${subject}`, pool: MAIL_POOL, dueAt });
    }
  }
}

function addressOf({ space, messageId, recipient }: Letter): Pick<Hop, "space" | "messageId" | "recipient"> {
  return { space, messageId, recipient };
}
