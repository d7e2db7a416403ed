// What a run has done and found, and whether that is enough to prove anything.
import type { Violation } from "./checker.ts";
import { KINDS, kindOf, termsOf } from "./errands.ts";
import { FAULTS } from "./faults.ts";
import { KILLS } from "./killer.ts";
import type { Logs } from "./logs.ts";
import { outcomesOf, REPEAT_MARK } from "./outcomes.ts";
import { Tally } from "./tally.ts";

/** Of the errands that can succeed. */
const MIN_ANSWERED = 2 / 3;

export class Report {
  readonly violations: Violation[] = [];
  readonly kills = new Tally();
  readonly faults = new Tally();
  /** Those of the homes whose logs the checker has read. */
  checkedKills = 0;
  readonly #messages = new Tally();
  readonly #answers = new Tally();
  readonly #reasons = new Tally();
  /** The errands that cannot succeed, and have ended as they should. */
  readonly #properFailures = new Tally();
  readonly #writes = new Set<string>();
  /** By kind of kill and kind of write. */
  readonly #hits = new Tally();
  #markedRepeats = 0;
  #consents = 0;
  #unknownOutcomes = 0;
  #effects = 0;

  noteKill(kill: string, writesSeen: string[], fatalWrites: string[]): void {
    this.kills.add(kill);
    for (const write of [...writesSeen, ...fatalWrites]) this.#writes.add(write);
    for (const write of fatalWrites) this.#hits.add(`${kill} ${write}`);
  }

  /** The kinds of write that such kills have hit more often than the least-hit quarter. */
  writesToSpare(kill: string): string[] {
    const hitsOf = (write: string) => this.#hits.of(`${kill} ${write}`);
    const counts = [...this.#writes].map(hitsOf).sort((one, other) => one - other);
    return [...this.#writes].filter((write) => hitsOf(write) > counts[Math.floor(counts.length / 4)]!);
  }

  noteLogs({ chats, modelCalls, effects, consents, unknownOutcomes }: Logs): void {
    this.#consents += effects.filter((line) => consents.some(({ errand }) => errand === line)).length;
    this.#effects += effects.length;
    this.#unknownOutcomes += unknownOutcomes.length;
    for (const chat of chats) {
      for (const { errand } of chat.said) this.#messages.add(kindOf(errand));
      for (const [errand, outcome] of outcomesOf(chat, modelCalls)) {
        const kind = kindOf(errand);
        if (outcome === "answer") this.#answers.add(kind);
        else this.#reasons.add(outcome);
        if (outcome === termsOf(kind).doom) this.#properFailures.add(kind);
      }
      this.#markedRepeats += chat.shown.filter((text) => text.startsWith(REPEAT_MARK)).length;
    }
  }

  /** What has not happened, and so has not been tested. */
  get gaps(): string[] {
    const endsOf = (kind: (typeof KINDS)[number]) => (termsOf(kind).doom ? this.#properFailures : this.#answers);
    return [
      ...KILLS.filter((kill) => this.kills.of(kill) === 0).map((kill) => `no kill ${kill}`),
      ...FAULTS.filter((fault) => this.faults.of(fault) === 0).map((fault) => `no ${fault}`),
      ...KINDS.filter((kind) => endsOf(kind).of(kind) === 0).map((kind) => `no ${kind} came to its proper end`),
      ...(this.#markedRepeats === 0 ? ["no marked repeat"] : []),
      ...(this.#effects === 0 ? ["no unsafe call ran"] : []),
      ...(this.#consents === 0 ? ["no approved call ran"] : []),
      ...(this.#unknownOutcomes === 0 ? ["no unsafe call was cut off"] : []),
      ...(this.#answeredShare < MIN_ANSWERED ? ["too little work ended in an answer"] : []),
    ];
  }

  toString(): string {
    const missed = (kill: string) => [...this.#writes].filter((write) => this.#hits.of(`${kill} ${write}`) === 0);
    const coverage = ["before a commit", "after a commit"].map((kill) => {
      return `${kill} of ${this.#writes.size - missed(kill).length}`;
    });
    return [
      `Kills: ${this.kills.toString()}`,
      `Kinds of write: ${this.#writes.size} (killed ${coverage.join(", and ")})`,
      `Faults: ${this.faults.toString()}`,
      `Messages: ${this.#messages.toString()}`,
      `Answers: ${this.#answers.total}, or ${Math.round(this.#answeredShare * 100)}% of the work that can succeed`,
      `Stated reasons: ${this.#reasons.toString()}`,
      `Marked repeats: ${this.#markedRepeats}`,
      `Unsafe calls: ${this.#effects} ran, ${this.#consents} of them approved, and ${this.#unknownOutcomes} were told to the model as unknown`,
      `Violations: ${this.violations.length} in the ${this.checkedKills} kills that were checked`,
    ].join("\n");
  }

  get #answeredShare(): number {
    const hopeful = KINDS.filter((kind) => !termsOf(kind).doom);
    return (
      this.#answers.total /
      Math.max(
        1,
        hopeful.reduce((sum, kind) => sum + this.#messages.of(kind), 0),
      )
    );
  }
}
