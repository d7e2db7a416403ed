// The mix. Each person writes a few errands at once, decides approvals, and writes more when all have ended.
import type { Shown } from "@switchyard/testkit";
import { Dice } from "./dice.ts";
import { KINDS, type Kind, kindOf, nameIn, wordsOf } from "./errands.ts";
import type { ChatLog, ModelCall } from "./logs.ts";
import { type Outcome, outcomesOf, withoutMark } from "./outcomes.ts";
import { isDoubtNotice } from "./reasons.ts";
import { type Place, THRIFTY_PLACE } from "./world.ts";

const MAX_BURST = 3;
/** Slack and Discord drop a press while no gateway is connected, so people press again. */
const PRESS_AGAIN_MS = 2000;
const ROUND_PLACES = ["telegram bob", "slack group", "discord thread"];
const STOP_PLACES = ["telegram ada", "slack thread", "discord group"];
const ENDLESS: Kind[] = ["endless", "runaway"];
/** Endless work is stopped once the model has been asked for it so often. */
const CALLS_BEFORE_STOP = 4;
/** Words beside an open round are an interjection, `spend` needs its own agent, and a stop ends all in its chat. */
const IN_OWN_PLACE: Kind[] = ["round", "spend", "stop", ...ENDLESS];
const ANYWHERE = KINDS.filter((kind) => !IN_OWN_PLACE.includes(kind));

/** What people know beyond their chat, and who notes their consent. */
export interface Witness {
  modelCalls: ModelCall[];
  life: () => number;
  noteConsent: (errand: string) => void;
}

export function gatherPeople(places: Place[], seed: string, witness: Witness): Person[] {
  const dice = new Dice(`${seed} people`);
  const roundPlace = dice.deck(ROUND_PLACES)();
  const stopPlace = dice.deck(STOP_PLACES)();
  const dealEndless = dice.deck(ENDLESS);
  const deal = dice.deck<Kind>([...ANYWHERE, "chat", "chat", "act"]);
  let errands = 0;
  const burstIn = ({ name }: Place): Kind[] => {
    if (name === roundPlace) return ["round"];
    if (name === THRIFTY_PLACE) return ["spend", "chat"];
    // The answer to `chat` parts the copies of one stop's answer from the next.
    if (name === stopPlace) return ["chat", dealEndless()];
    return Array.from({ length: dice.between(1, MAX_BURST) }, deal);
  };
  return places.map((place) => new Person(place, witness, () => burstIn(place).map((kind) => `${kind}${++errands}`)));
}

export class Person {
  readonly #place: Place;
  readonly #witness: Witness;
  readonly #nextBurst: () => string[];
  readonly #said: ChatLog["said"] = [];
  /** The messages that have been acted on, and the approvals that have been decided in words. */
  readonly #handled = new Set<string>();
  readonly #pressedAt = new Map<string, number>();
  /** The life in which each text of each message was first seen. */
  readonly #seenIn = new Map<string, number>();

  constructor(place: Place, witness: Witness, nextBurst: () => string[]) {
    this.#place = place;
    this.#witness = witness;
    this.#nextBurst = nextBurst;
  }

  get log(): ChatLog {
    return this.#logOf(this.#place.chat.shown());
  }

  /** Reads the chat and acts on it. Tells whether an errand is still open. */
  look({ mayAsk }: { mayAsk: boolean }): boolean {
    const shown = this.#place.chat.shown();
    for (const message of shown) this.#attendTo(message);
    const outcomes = outcomesOf(this.#logOf(shown), this.#witness.modelCalls);
    if (this.#isTimeToStop(outcomes)) this.#ask(this.#said.at(-1)!.errand.replace(/\D+/, "stop"), shown);
    if (this.#said.some(({ errand }) => !outcomes.has(errand))) return true;
    // A round whose end is in doubt may still be open, and the next would be refused.
    const mayBeOpen = [...outcomes].some(([errand, end]) => kindOf(errand) === "round" && end === "send in doubt");
    if (!mayAsk || mayBeOpen) return false;
    for (const errand of this.#nextBurst()) this.#ask(errand, shown);
    return true;
  }

  #ask(errand: string, shown: Shown[]): void {
    this.#said.push({ errand, after: shown.length, life: this.#witness.life() });
    this.#say(wordsOf(errand));
  }

  /** Also after a notice of failure, since a child outlives its turn. */
  #isTimeToStop(outcomes: Map<string, Outcome>): boolean {
    const [before, last] = this.#said.slice(-2).map(({ errand }) => errand);
    if (!before || !last || !ENDLESS.includes(kindOf(last)) || !outcomes.has(before)) return false;
    const calls = this.#witness.modelCalls.filter(({ errand }) => errand === last);
    return outcomes.has(last) || calls.length >= CALLS_BEFORE_STOP;
  }

  #attendTo(message: Shown): void {
    const text = withoutMark(message.text);
    // What was lost may have been a request for approval.
    if (isDoubtNotice(text)) this.#once(message.id, "/approve");
    if (text.startsWith("These wait for you")) {
      for (const entry of text.split(/^(?=\d+: )/m).slice(1)) this.#type(entry.split(":")[0]!, entry);
    }
    const number = /^Approval (\d+):/.exec(text)?.[1];
    if (!number || message.buttons.length === 0) return;
    const errand = nameIn(text)!;
    if (kindOf(errand) === "pressed") this.#press(message, number, errand);
    else this.#type(number, text);
  }

  /** Nobody consents to a second run of a call that was cut off, or to an action that they cannot read whole. */
  #type(number: string, action: string): void {
    const errand = nameIn(action.replace(/\w+…/, ""));
    const isWanted = errand !== undefined && kindOf(errand) !== "denied" && !action.includes("was cut off");
    if (isWanted && !this.#handled.has(`approval ${number}`)) this.#witness.noteConsent(errand);
    this.#once(`approval ${number}`, `${isWanted ? "/approve" : "/deny"} ${number}`);
  }

  #press({ id }: Shown, number: string, errand: string): void {
    const isSettled = this.log.shown.some((text) => text.includes(`Approval ${number} was`));
    if (isSettled || Date.now() < (this.#pressedAt.get(number) ?? 0) + PRESS_AGAIN_MS) return;
    this.#pressedAt.set(number, Date.now());
    this.#witness.noteConsent(errand);
    // Only the presser sees the answer, and a kill may lose it.
    this.#place.chat.press(id, "Approve").catch(() => {});
  }

  #once(cause: string, words: string): void {
    if (!this.#handled.has(cause)) this.#say(words);
    this.#handled.add(cause);
  }

  #say(words: string): void {
    this.#place.chat.say(words, { mention: this.#place.needsMention });
  }

  #logOf(shown: Shown[]): ChatLog {
    const seenIn = shown.map(({ id, text }) => {
      const key = `${id} ${text}`;
      if (!this.#seenIn.has(key)) this.#seenIn.set(key, this.#witness.life());
      return this.#seenIn.get(key)!;
    });
    return { name: this.#place.name, said: this.#said, shown: shown.map(({ text }) => text), seenIn };
  }
}
