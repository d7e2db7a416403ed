// What an agent that triages a card answers with, and whether that can be put on the board.
import { cardDraftSchema, cardText, RequestError } from "@switchyard/protocol";
import { jsonIn } from "@switchyard/runtime";
import * as z from "zod";

const MAX_PLANNED_CARDS = 30;

export type TriageWay = "specify" | "decompose";

const { title } = cardDraftSchema.shape;
const plannedCard = z.object({
  title,
  body: cardText,
  assignee: z.string(),
  parents: z.array(z.int().min(0)).default([]).describe("The places in this list, from 0, of the cards it waits for"),
});
export type PlannedCard = z.output<typeof plannedCard>;

const SCHEMAS = {
  specify: z.object({ title: title.optional(), body: cardText.min(1), assignee: z.string().nullish() }),
  decompose: z.object({ cards: z.array(plannedCard).min(1).max(MAX_PLANNED_CARDS) }),
};
export type Plan = z.output<(typeof SCHEMAS)[TriageWay]>;

export function planSchema(way: TriageWay): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(SCHEMAS[way], { io: "input" });
  return schema;
}

export function parsePlan(way: TriageWay, answer: string): Plan {
  const parsed = SCHEMAS[way].safeParse(jsonIn(answer)?.value);
  if (parsed.success) return parsed.data;
  throw new RequestError("bad_request", `The answer is not the JSON asked for. ${z.prettifyError(parsed.error)}`);
}

/** Each card with its place in the list, after all that it waits for. */
export function parentsFirst(cards: readonly PlannedCard[]): Map<number, PlannedCard> {
  const stray = cards.flatMap(({ parents }) => parents).find((place) => place >= cards.length);
  if (stray !== undefined) {
    throw new RequestError("bad_request", `A card waits for place ${stray}, and the list ends at ${cards.length - 1}.`);
  }
  const ordered = new Map<number, PlannedCard>();
  while (ordered.size < cards.length) {
    const next = [...cards.entries()].find(
      ([place, { parents }]) => !ordered.has(place) && parents.every((parent) => ordered.has(parent)),
    );
    if (!next) throw new RequestError("bad_request", "The cards wait for each other in a cycle.");
    ordered.set(...next);
  }
  return ordered;
}
