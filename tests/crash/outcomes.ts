// Reads a chat beside the model's log: which errands have ended, and how.
import { kindOf, nameIn, termsOf } from "./errands.ts";
import type { ChatLog, ModelCall, Said } from "./logs.ts";
import { type Claim, explains, isEnding, isOfTurn, type Notice, type Reason, reasonIn } from "./reasons.ts";

export const REPEAT_MARK = "↻";
/** A marked notice that follows its like by more kills than this is another notice, whose first try never arrived. */
const MAX_KILLS_TO_COPY = 2;

export type Outcome = "answer" | "stopped" | Reason;

/** A draft ends in an ellipsis, and is no answer whatever it holds. */
export const isDraft = (text: string): boolean => text.endsWith("…");

export const withoutMark = (text: string): string => text.replace(new RegExp(`^${REPEAT_MARK}\\s*`), "");

/** Where the chat first shows these words, or -1. */
export const placeOf = (words: string, { shown }: ChatLog): number =>
  shown.findIndex((text) => text.includes(words) && !isDraft(text));

/** Each `/stop`, with the errand that it was meant for and the place of its answer, or -1. */
export function stopsIn({ said, shown }: ChatLog): { stop: string; target: string; place: number }[] {
  const stops = said.filter(({ errand }) => kindOf(errand) === "stop");
  return stops.map((stop, index) => {
    const end = stops[index + 1]?.after ?? shown.length;
    const isAnswer = (text: string, place: number) =>
      stop.after <= place && place < end && /^(Stopped|Nothing is running)\b(?!:)/.test(withoutMark(text));
    return { stop: stop.errand, target: said[said.indexOf(stop) - 1]!.errand, place: shown.findIndex(isAnswer) };
  });
}

/** By errand. A reason counts for one errand at most: that which it names, or else one that met what it states. */
export function outcomesOf(chat: ChatLog, modelCalls: ModelCall[]): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const end = (errand: string | undefined, outcome: Outcome) => {
    if (errand && !outcomes.has(errand)) outcomes.set(errand, outcome);
  };
  const notices = noticesIn(chat);
  const stops = stopsIn(chat);
  for (const { errand } of chat.said) if (placeOf(`${errand} answered`, chat) >= 0) end(errand, "answer");
  for (const { text } of notices) end(nameIn(text), reasonIn(text));
  for (const { stop, target, place } of stops.filter((each) => each.place >= 0)) {
    end(stop, "answer");
    if (chat.shown[place]!.includes("Stopped")) end(target, "stopped");
  }

  const claimOf = (said: Said, lacks: Claim["lacks"]): Claim => {
    const calls = modelCalls.filter(({ errand }) => errand === said.errand);
    return { ...said, lacks, calls, slot: slotOf(said, chat) };
  };
  // Background work can end well although its turn did not. The turn's notice is then no other errand's.
  const cutShort = chat.said.filter(({ errand }) => outcomes.has(errand) && lacksReply(errand, chat, notices));
  const open = chat.said.filter(({ errand }) => !outcomes.has(errand));
  // These come last, since a doubt about a stop's answer ends them too.
  const targets = open.filter(({ errand }) => stops.some(({ target }) => target === errand));
  const claims = [
    ...cutShort.map((said) => claimOf(said, "its turn's reply")),
    ...[...open.filter((said) => !targets.includes(said)), ...targets].map((said) => claimOf(said, "its end")),
  ];
  const unnamed = notices.filter(({ text }) => !nameIn(text));
  for (const [{ text }, { errand }] of pair(unnamed, claims)) end(errand, reasonIn(text));
  for (const { stop, target } of stops) if (outcomes.get(stop) === "send in doubt") end(target, "send in doubt");
  return outcomes;
}

function noticesIn({ shown, seenIn }: ChatLog): Notice[] {
  const texts = shown.map(withoutMark);
  const isCopy = ({ text, place, life }: Notice) =>
    // A workflow's notice has its run's id.
    text.startsWith("The workflow")
      ? texts.indexOf(text) < place
      : shown[place]!.startsWith(REPEAT_MARK) &&
        text === texts[place - 1] &&
        life - seenIn[place - 1]! <= MAX_KILLS_TO_COPY;
  return texts
    .map((text, place) => ({ text, place, life: seenIn[place]! }))
    .filter((notice) => isEnding(notice.text) && !isCopy(notice));
}

function lacksReply(errand: string, chat: ChatLog, notices: Notice[]): boolean {
  if (termsOf(kindOf(errand)).inTurn !== "started" || replyPlaceOf(errand, chat) >= 0) return false;
  return !notices.some(({ text }) => isOfTurn(text) && nameIn(text) === errand);
}

function replyPlaceOf(errand: string, chat: ChatLog): number {
  const { inTurn } = termsOf(kindOf(errand));
  return inTurn ? placeOf(`${errand} ${inTurn}`, chat) : -1;
}

/** Turns end in the order of their messages, except that later ones pass a turn that waits for a person. */
function slotOf(said: Said, chat: ChatLog): Claim["slot"] {
  const index = chat.said.indexOf(said);
  const placesOf = (others: Said[]) => others.map(({ errand }) => replyPlaceOf(errand, chat)).filter((at) => at >= 0);
  const later = termsOf(kindOf(said.errand)).needsConsent ? [] : placesOf(chat.said.slice(index + 1));
  const hasReplied = replyPlaceOf(said.errand, chat) >= 0;
  return { from: Math.max(0, ...placesOf(chat.said.slice(0, index))), to: hasReplied ? -1 : Math.min(...later) };
}

/** Gives as many claims as can be a notice of their own, the earlier claims first. One may have to swap for that. */
function pair(notices: Notice[], claims: Claim[]): Map<Notice, Claim> {
  const holders = new Map<Notice, Claim>();
  function serve(claim: Claim, tried: Set<Notice>): boolean {
    return notices.some((notice) => {
      if (tried.has(notice) || !explains(notice, claim)) return false;
      tried.add(notice);
      const holder = holders.get(notice);
      if (holder && !serve(holder, tried)) return false;
      holders.set(notice, claim);
      return true;
    });
  }
  for (const claim of claims) serve(claim, new Set());
  return holders;
}
