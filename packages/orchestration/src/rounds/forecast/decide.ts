// Judges a member's request. Pure: it gives changes, or a refusal that changes nothing.
import { clip, type ForecastChange, type Hypothesis } from "@switchyard/protocol";
import { listed } from "../guard/rules.ts";
import { type ForecastState, openIds } from "./state.ts";

export const ACTIONS = ["propose", "fork", "reweight", "evidence", "merge", "refute", "revive"] as const;
export const MAX_POINTS = 100;
/** For each member in one round, so that nobody can use up another's room. */
export const MAX_HYPOTHESES_EACH = 8;
export const MAX_MOVES_EACH = 40;
const MAX_ITEMS = 20;
const MAX_HYPOTHESIS_CHARS = 300;
const MAX_NOTE_CHARS = 1000;
const MAX_ECHOED_CHARS = 40;

export const FIRST_VIEW_NEEDED =
  'Give your first view first: call round_forecast with the action "propose", and your own hypotheses and weights.';

interface Item {
  id?: string;
  text?: string;
  weight: number;
  evidence?: string;
}

/** As a model gave it. It names no member, so it cannot set another's weight. */
export interface Request {
  action: (typeof ACTIONS)[number];
  id?: string;
  into?: string;
  text?: string;
  items?: Item[];
}

export type Decision = { changes: ForecastChange[] } | { refusal: string };

class Refusal extends Error {}

export function decide(state: ForecastState, by: string, request: Request): Decision {
  const isFirst = !state.viewers.has(by);
  // Before any check that could tell it what the others hold.
  if (isFirst && request.action !== "propose") return { refusal: FIRST_VIEW_NEEDED };
  if (isFirst && !request.items?.some(({ weight }) => weight > 0)) {
    return { refusal: 'A first view needs "items", with a weight above 0 for at least one.' };
  }
  if ((state.moveCounts.get(by) ?? 0) >= MAX_MOVES_EACH) {
    return { refusal: `You have made your ${MAX_MOVES_EACH} changes. Say the rest in your final_view.` };
  }
  try {
    const changes = changesFor(state, by, request);
    return { changes: isFirst ? [{ kind: "first_view" }, ...changes] : changes };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

/** Models write `H2` for `h2`. */
export function hypothesisNamed(state: ForecastState, id: string): Hypothesis | undefined {
  return state.hypotheses.get(id.trim().toLowerCase());
}

export function noSuchHypothesis(state: ForecastState, id: string): string {
  const choices = listed([...state.hypotheses.keys()]);
  return `"${clip(id, MAX_ECHOED_CHARS)}" is not the id of a hypothesis. Choose from: ${choices}.`;
}

function changesFor(state: ForecastState, by: string, { action, id, into, text, items }: Request): ForecastChange[] {
  const reason = (): string => line(text, '"text", which gives the reason,', MAX_NOTE_CHARS);
  switch (action) {
    case "propose":
      return proposals(state, by, checked(items), []);
    case "fork":
      return proposals(state, by, checked(items), [named(state, id).id]);
    case "reweight":
      return weighing(checked(items).map((item) => [open(state, item.id), item]));
    case "evidence":
      return [{ kind: "evidence", id: named(state, id).id, text: line(text, '"text"', MAX_NOTE_CHARS) }];
    case "merge": {
      const [source, target] = [open(state, id), open(state, into, "into")];
      if (source === target) throw new Refusal(`${source} cannot be merged into itself.`);
      return [{ kind: "merged", id: source, into: target, reason: reason() }];
    }
    case "refute":
      return [{ kind: "refuted", id: open(state, id), reason: reason() }];
    case "revive": {
      const hypothesis = named(state, id);
      if (hypothesis.status === "open") throw new Refusal(`${hypothesis.id} is open already.`);
      return [{ kind: "revived", id: hypothesis.id, reason: reason() }];
    }
  }
}

/** The same words are the same hypothesis, so members who agree unseen do not split its weight. */
function proposals(state: ForecastState, by: string, items: readonly Item[], parents: string[]): ForecastChange[] {
  const all = [...state.hypotheses.values()];
  const ids = new Map(all.map(({ id, text }) => [keyOf(text), id]));
  const room = MAX_HYPOTHESES_EACH - all.filter((each) => each.by === by && each.roundId === state.roundId).length;
  if (items.length > room) {
    throw new Refusal(`You may add ${MAX_HYPOTHESES_EACH} hypotheses in a round, and have room for ${room}.`);
  }
  const added: ForecastChange[] = [];
  const pairs = items.map((item): [string, Item] => {
    const text = line(item.text, 'An item\'s "text"', MAX_HYPOTHESIS_CHARS);
    const known = ids.get(keyOf(text));
    if (known && parents.length > 0) throw new Refusal(`${known} says that already. A fork needs words of its own.`);
    if (known) return [known, item];
    const id = `h${all.length + added.length + 1}`;
    ids.set(keyOf(text), id);
    added.push({ kind: "proposed", id, text, parents });
    return [id, item];
  });
  return [...added, ...weighing(pairs)];
}

function weighing(pairs: readonly [string, Item][]): ForecastChange[] {
  const weights = Object.fromEntries(pairs.map(([id, { weight }]) => [id, weight]));
  if (Object.keys(weights).length < pairs.length) throw new Refusal("Two items are the same hypothesis. Give it once.");
  const notes = pairs.flatMap(([id, { evidence }]): ForecastChange[] =>
    evidence?.trim() ? [{ kind: "evidence", id, text: line(evidence, 'An item\'s "evidence"', MAX_NOTE_CHARS) }] : [],
  );
  return [...notes, { kind: "weighted", weights }];
}

function checked(items: readonly Item[] = []): readonly Item[] {
  if (items.length === 0 || items.length > MAX_ITEMS) throw new Refusal(`Give 1 to ${MAX_ITEMS} "items".`);
  if (items.every(({ weight }) => weight >= 0 && weight <= MAX_POINTS)) return items;
  throw new Refusal(`A weight is a number from 0 to ${MAX_POINTS}.`);
}

function named(state: ForecastState, id: string | undefined, field = "id"): Hypothesis {
  if (!id) throw new Refusal(`"${field}" is missing. It names a hypothesis, such as h1.`);
  const hypothesis = hypothesisNamed(state, id);
  if (!hypothesis) throw new Refusal(noSuchHypothesis(state, id));
  return hypothesis;
}

function open(state: ForecastState, given: string | undefined, field?: string): string {
  const { id, status } = named(state, given, field);
  if (status === "open") return id;
  throw new Refusal(`${id} is ${status}. Revive it first, or choose from: ${listed(openIds(state)) || "none"}.`);
}

/** One line, so that nobody's words can pass for a further entry of a list. */
function line(given: string | undefined, what: string, maxChars: number): string {
  const text = (given ?? "").replace(/\s+/g, " ").trim();
  if (!text) throw new Refusal(`${what} is missing.`);
  if (text.length > maxChars) throw new Refusal(`${what} has ${text.length} characters, and the limit is ${maxChars}.`);
  return text;
}

function keyOf(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/\.$/, "");
}
