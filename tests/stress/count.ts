// The independent count. It knows what the model was shown and the round's result, and none of the gateway's records.
import type { SeenRequest } from "@switchyard/testkit";
import { inputOf, isFirstStep } from "../rounds.fixture.ts";
import { DELIVERY } from "./players.ts";
import { chainIn, type Sent, type Shown, sentIn, shownIn } from "./turn.ts";

export const MAX_GROWTH = 1.5;
/** Prompts are compared over this many chains: around the 100th, and the last. */
const WINDOW = 100;

interface Trail {
  /** The ids under which its question, and its answer, were accepted or shown. */
  question: Set<string>;
  answer: Set<string>;
  hasReachedAddressee: boolean;
  hasReachedAsker: boolean;
}

export interface PromptSizes {
  early: number;
  late: number;
  largest: number;
}

export class Count {
  /** Chains whose answer has reached the asker. */
  completed = 0;
  turns = 0;
  /** Turns that a kill cut off in their first step, and that began again. */
  resumed = 0;
  readonly #trails = new Map<string, Trail>();
  /** How many turns were given each letter as new. */
  readonly #takes = new Map<string, number>();
  /** Each agent's latest turn, while it has not got beyond its first step. */
  readonly #begun = new Map<string, { input: string; apiKey: string | undefined }>();
  readonly #prompts: { completed: number; bytes: number }[] = [];

  see(request: SeenRequest): void {
    const { model: agent, apiKey } = request;
    if (!isFirstStep(request)) {
      this.#begun.delete(agent);
      for (const sent of sentIn(request)) this.#trailOf(sent);
      return;
    }
    const input = inputOf(request);
    const before = this.#begun.get(agent);
    this.#begun.set(agent, { input, apiKey });
    // Each start of the gateway has a key of its own.
    if (before?.input === input && before.apiKey !== apiKey) {
      this.resumed++;
      return;
    }
    this.turns++;
    const shown = shownIn(input);
    for (const message of shown) this.#receive(agent, message);
    if (shown.some(({ text }) => chainIn(text))) {
      this.#prompts.push({ completed: this.completed, bytes: Buffer.byteLength(request.rawBody) });
    }
  }

  /** The bytes of the first request of turns that brought a question or an answer. The first two are means. */
  promptSizes(): PromptSizes {
    const meanUpTo = (last: number): number => {
      const within = this.#prompts.filter(({ completed }) => completed > last - WINDOW && completed <= last);
      return Math.round(within.reduce((sum, { bytes }) => sum + bytes, 0) / within.length);
    };
    const largest = this.#prompts.reduce((most, { bytes }) => Math.max(most, bytes), 0);
    return { early: meanUpTo(100 + WINDOW / 2), late: meanUpTo(this.completed), largest };
  }

  /** `results` are readings of the round's result, with a kill between them. */
  faults(chains: number, results: readonly string[]): string[] {
    const faults: string[] = [];
    if (this.#trails.size !== chains) faults.push(`${this.#trails.size} questions were accepted, not ${chains}`);
    for (const [name, { question, answer, hasReachedAddressee, hasReachedAsker }] of this.#trails) {
      if (question.size !== 1) faults.push(`${name} was asked ${question.size} times`);
      if (!hasReachedAddressee) faults.push(`${name} never reached its addressee`);
      else if (answer.size !== 1) faults.push(`${name} was answered ${answer.size} times`);
      else if (!hasReachedAsker) faults.push(`the answer of ${name} never reached its asker`);
    }
    for (const [letter, turns] of this.#takes) if (turns > 1) faults.push(`${letter} was taken into ${turns} turns`);
    const readings = [...new Set(results)];
    if (readings.length > 1) faults.push("the result changed after the close");
    const delivered = readings.flatMap((text) => text.match(DELIVERY) ?? []).length;
    if (delivered !== 1) faults.push(`there were ${delivered} final deliveries`);
    return faults;
  }

  #receive(agent: string, message: Shown): void {
    const letter = `${message.id} to ${agent}`;
    if (message.isNew) this.#takes.set(letter, (this.#takes.get(letter) ?? 0) + 1);
    const chain = chainIn(message.text);
    const trail = this.#trailOf(message);
    if (!chain || !trail) return;
    if (message.type === "question" && agent === chain.addressee) trail.hasReachedAddressee = true;
    if (message.type === "answer" && agent === chain.asker && !trail.hasReachedAsker) {
      trail.hasReachedAsker = true;
      this.completed++;
    }
  }

  /** Notes the message's id in its chain's trail, if it is an accepted question or answer. */
  #trailOf({ type, id, text }: Sent | Shown): Trail | undefined {
    const chain = chainIn(text);
    if (!chain || !id || (type !== "question" && type !== "answer")) return undefined;
    const trail = this.#trails.get(chain.name) ?? {
      question: new Set(),
      answer: new Set(),
      hasReachedAddressee: false,
      hasReachedAsker: false,
    };
    this.#trails.set(chain.name, trail);
    trail[type].add(id);
    return trail;
  }
}

export function growthFaults({ early, late }: PromptSizes): string[] {
  return late <= early * MAX_GROWTH ? [] : [`the prompt grew from ${early} to ${late} bytes`];
}
