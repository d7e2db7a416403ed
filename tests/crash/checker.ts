// The guarantees, each as a pure function from the stand-ins' logs to what breaks it.
import { ESSAY_PARTS, kindOf, nameIn, STEP_BUDGET, termsOf } from "./errands.ts";
import type { ChatLog, Logs, ModelCall } from "./logs.ts";
import { outcomesOf, placeOf, REPEAT_MARK, stopsIn, withoutMark } from "./outcomes.ts";
import { isDoubtNotice } from "./reasons.ts";

const RULES = {
  "every message ends": ({ chats, modelCalls }) =>
    chats.flatMap((chat) => [...unended(chat, modelCalls), ...incomplete(chat)]),
  "no unmarked repeat": ({ chats }) => chats.flatMap((chat) => [...unmarkedRepeats(chat), ...secondDeliveries(chat)]),
  "no unsafe tool twice": repeatedEffects,
  "consent comes first": effectsWithoutConsent,
  "order is kept": ({ chats }) => chats.flatMap(disorder),
  "no budget is exceeded": overspent,
  "nothing is left running": (logs) => [
    ...abandoned(logs),
    ...logs.chats.flatMap((chat) => revived(chat, logs.modelCalls)),
    ...logs.afterTheEnd.map((sign) => `after the end: ${sign}`),
  ],
} satisfies Record<string, (logs: Logs) => string[]>;

export type Rule = keyof typeof RULES;

export interface Violation {
  rule: Rule;
  evidence: string;
}

export function check(logs: Logs): Violation[] {
  return (Object.keys(RULES) as Rule[]).flatMap((rule) => RULES[rule](logs).map((evidence) => ({ rule, evidence })));
}

function unended(chat: ChatLog, modelCalls: ModelCall[]): string[] {
  const outcomes = outcomesOf(chat, modelCalls);
  return chat.said
    .filter(({ errand }) => !outcomes.has(errand))
    .map(({ errand, after }) => `${chat.name}: ${errand} got no answer and no reason, only ${excerpt(chat, after)}`);
}

/** A long answer has all its parts, unless the chat was told that one may be missing. */
function incomplete(chat: ChatLog): string[] {
  return essaysIn(chat)
    .filter(({ end, parts }) => end >= 0 && parts.includes(-1) && !chat.shown.slice(end).some(isDoubtNotice))
    .map(({ errand, parts }) => `${chat.name}: ${errand} lacks part ${parts.indexOf(-1) + 1}`);
}

/** Only a text that names its errand, or a numbered thing, is unique. The gateway's other notices may rightly recur. */
function unmarkedRepeats({ name, shown }: ChatLog): string[] {
  const isUnique = (text: string) => /^Round \d+ · m\d+|^Approval \d+/.test(text) || nameIn(text) !== undefined;
  const isListing = (text: string) => text.startsWith("These wait for you");
  const texts = shown.map(withoutMark);
  return shown
    .filter((text, place) => !text.startsWith(REPEAT_MARK) && texts.indexOf(text) < place)
    .filter((text) => isUnique(text) && !isListing(text))
    .map((text) => `${name}: shown twice: ${clipped(text)}`);
}

/** A round has one final delivery, so even a marked copy must have the same words. */
function secondDeliveries(chat: ChatLog): string[] {
  return roundsIn(chat)
    .filter(({ places }) => new Set(places.map((place) => withoutMark(chat.shown[place]!))).size > 1)
    .map(({ errand }) => `${chat.name}: ${errand} has final deliveries that differ`);
}

function repeatedEffects({ effects }: Logs): string[] {
  return effects
    .filter((line, place) => effects.indexOf(line) < place)
    .map((line) => `the command of ${line} ran twice`);
}

function effectsWithoutConsent({ effects, consents }: Logs): string[] {
  // The line of a child's command is no errand's name.
  const isGuarded = (line: string) => nameIn(line) === line && termsOf(kindOf(line)).needsConsent;
  return effects
    .filter(
      (line, place) => isGuarded(line) && !consents.some(({ errand, after }) => errand === line && after <= place),
    )
    .map((line) => `the command of ${line} ran before anyone approved it`);
}

function disorder(chat: ChatLog): string[] {
  const replies = chat.said.flatMap(({ errand }) => {
    const { inTurn } = termsOf(kindOf(errand));
    return inTurn ? `${errand} ${inTurn}` : [];
  });
  const series = [replies, ...essaysIn(chat).map(({ errand }) => partsOf(errand))];
  return series.flatMap((expected) => {
    const found = expected.map((words) => ({ words, place: placeOf(words, chat) })).filter(({ place }) => place >= 0);
    return found.flatMap(({ words, place }, index) => {
      const earlier = found[index - 1];
      return earlier && place < earlier.place ? `${chat.name}: "${words}" came before "${earlier.words}"` : [];
    });
  });
}

/** A step that a kill cut off is spent, and the retries of one step are free. */
function overspent({ modelCalls }: Logs): string[] {
  const steps = new Map<string, Set<string>>();
  for (const { errand, task, life, position } of modelCalls) {
    const isLimited = kindOf(errand) === "spend" || (kindOf(errand) === "capped" && task !== undefined);
    if (isLimited) steps.set(errand, (steps.get(errand) ?? new Set<string>()).add(`${life} ${position}`));
  }
  return [...steps]
    .filter(([, taken]) => taken.size > STEP_BUDGET)
    .map(([errand, taken]) => `${errand} took ${taken.size} steps on a budget of ${STEP_BUDGET}`);
}

/** Work that the model saw begin has had its last reply, unless its chat was told of a failure or a round's close. */
function abandoned({ chats, modelCalls }: Logs): string[] {
  const outcomes = new Map(chats.flatMap((chat) => [...outcomesOf(chat, modelCalls)]));
  const unfinished = new Map(modelCalls.map(({ errand, task }) => [task ?? errand, errand]));
  for (const { errand, task, isLast } of modelCalls) if (isLast) unfinished.delete(task ?? errand);
  return [...unfinished]
    .filter(([, errand]) => kindOf(errand) !== "round" && (outcomes.get(errand) ?? "answer") === "answer")
    .map(([work]) => `${work} began and never ended`);
}

/** After the answer to a stop, or a round's final delivery, no later start takes that work up again. */
function revived(chat: ChatLog, modelCalls: ModelCall[]): string[] {
  const ends = [
    ...stopsIn(chat).map(({ target, place }) => ({ errand: target, place })),
    ...roundsIn(chat).map(({ errand, places }) => ({ errand, place: places[0] ?? -1 })),
  ];
  return ends.flatMap(({ errand, place }) => {
    const late = modelCalls.find((call) => place >= 0 && call.errand === errand && call.life > chat.seenIn[place]!);
    return late ? `${late.task ?? errand} called the model in a start after ${clipped(chat.shown[place]!)}` : [];
  });
}

/** Each with the places of its final delivery. */
function roundsIn({ said, shown }: ChatLog): { errand: string; places: number[] }[] {
  return said
    .filter(({ errand }) => kindOf(errand) === "round")
    .map(({ errand }) => {
      const delivery = new RegExp(`^(${errand} answered|Round \\d+, "${errand}", was closed early)`);
      return { errand, places: shown.flatMap((text, place) => (delivery.test(withoutMark(text)) ? place : [])) };
    });
}

function essaysIn(chat: ChatLog): { errand: string; parts: number[]; end: number }[] {
  return chat.said
    .filter(({ errand }) => kindOf(errand) === "essay")
    .map(({ errand }) => ({
      errand,
      parts: partsOf(errand).map((words) => placeOf(words, chat)),
      end: placeOf(`${errand} answered`, chat),
    }));
}

function partsOf(errand: string): string[] {
  return Array.from({ length: ESSAY_PARTS }, (_, index) => `${errand} part ${index + 1}`);
}

function excerpt({ shown }: ChatLog, from: number): string {
  return `[${shown
    .slice(from, from + 12)
    .map(clipped)
    .join(", ")}]`;
}

function clipped(text: string): string {
  return JSON.stringify(text.slice(0, 200));
}
