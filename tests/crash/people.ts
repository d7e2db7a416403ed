// The mix. Each person writes a few errands at once, decides approvals, and writes more when all have ended.
import type { Shown } from "@switchyard/testkit";
import { Dice } from "./dice.ts";
import { KINDS, type Kind, kindOf, nameIn, wordsOf } from "./errands.ts";
import type { ChatLog } from "./logs.ts";
import { isDoubtNotice, outcomesOf, withoutMark } from "./outcomes.ts";
import { type Place, THRIFTY_PLACE } from "./world.ts";

const MAX_BURST = 3;
/** Slack and Discord drop a press while no gateway is connected, so people press again. */
const PRESS_AGAIN_MS = 2000;
const ROUND_PLACES = ["telegram bob", "slack group", "discord thread"];
/** Anything written beside an open round would be an interjection, and `spend` needs its own agent. */
const ANYWHERE = KINDS.filter((kind) => kind !== "round" && kind !== "spend");

export function gatherPeople(places: Place[], seed: string): Person[] {
  const dice = new Dice(`${seed} people`);
  const roundPlace = dice.deck(ROUND_PLACES)();
  const deal = dice.deck<Kind>([...ANYWHERE, "chat", "chat", "act"]);
  let errands = 0;
  const burstIn = ({ name }: Place): Kind[] => {
    if (name === roundPlace) return ["round"];
    if (name === THRIFTY_PLACE) return ["spend", "chat"];
    return Array.from({ length: dice.between(1, MAX_BURST) }, deal);
  };
  return places.map((place) => new Person(place, () => burstIn(place).map((kind) => `${kind}${++errands}`)));
}

export class Person {
  readonly #place: Place;
  readonly #nextBurst: () => string[];
  readonly #said: ChatLog["said"] = [];
  /** The messages that have been acted on, and the approvals that have been decided in words. */
  readonly #handled = new Set<string>();
  readonly #pressedAt = new Map<string, number>();

  constructor(place: Place, nextBurst: () => string[]) {
    this.#place = place;
    this.#nextBurst = nextBurst;
  }

  get log(): ChatLog {
    return this.#logOf(this.#place.chat.shown());
  }

  /** Reads the chat and acts on it. Tells whether an errand is still open. */
  look({ mayAsk }: { mayAsk: boolean }): boolean {
    const shown = this.#place.chat.shown();
    for (const message of shown) this.#attendTo(message);
    const outcomes = outcomesOf(this.#logOf(shown));
    if (this.#said.some(({ errand }) => !outcomes.has(errand))) return true;
    if (!mayAsk) return false;
    for (const errand of this.#nextBurst()) {
      this.#said.push({ errand, after: shown.length });
      this.#say(wordsOf(errand));
    }
    return true;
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
    if (kindOf(nameIn(text)!) === "pressed") this.#press(message, number);
    else this.#type(number, text);
  }

  /** Nobody consents to a second run of a call that was cut off, or to an action that they cannot read whole. */
  #type(number: string, action: string): void {
    const errand = nameIn(action);
    const isWanted = errand !== undefined && kindOf(errand) !== "denied" && !action.includes("was cut off");
    this.#once(`approval ${number}`, `${isWanted ? "/approve" : "/deny"} ${number}`);
  }

  #press({ id }: Shown, number: string): void {
    const isSettled = this.log.shown.some((text) => text.includes(`Approval ${number} was`));
    if (isSettled || Date.now() < (this.#pressedAt.get(number) ?? 0) + PRESS_AGAIN_MS) return;
    this.#pressedAt.set(number, Date.now());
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
    return { name: this.#place.name, said: this.#said, shown: shown.map(({ text }) => text) };
  }
}
