// A round's forecast: hypotheses with their evidence and weights. Moves are only ever added, so none is lost.
import * as z from "zod";

const weights = z.record(z.string(), z.number());
const noted = { by: z.string(), roundId: z.number().describe("An earlier round's, if it was carried forward.") };

const hypothesisSchema = z.object({
  id: z.string().describe("`h1`, `h2` and so on."),
  text: z.string(),
  ...noted,
  status: z.enum(["open", "refuted", "merged"]),
  parents: z.array(z.string()).describe("What it was forked from."),
  mergedInto: z.string().optional(),
  evidence: z.array(z.object({ ...noted, text: z.string() })),
  rulings: z
    .array(z.object({ kind: z.enum(["refuted", "merged", "revived"]), ...noted, reason: z.string() }))
    .describe("Oldest first, so the last gives the reason for its status."),
});
export type Hypothesis = z.infer<typeof hypothesisSchema>;

const ruled = { id: z.string(), reason: z.string() };

const changeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("carried"), hypotheses: z.array(hypothesisSchema), weights }),
  z.object({ kind: z.literal("first_view") }),
  z.object({ kind: z.literal("proposed"), id: z.string(), text: z.string(), parents: z.array(z.string()) }),
  z.object({ kind: z.literal("evidence"), id: z.string(), text: z.string() }),
  z.object({ kind: z.literal("weighted"), weights }),
  z.object({ kind: z.literal("merged"), ...ruled, into: z.string() }),
  z.object({ kind: z.literal("refuted"), ...ruled }),
  z.object({ kind: z.literal("revived"), ...ruled }),
]);
export type ForecastChange = z.infer<typeof changeSchema>;

const forecastMoveSchema = z.object({
  by: z.string().describe("A member, or `round N` for the set that was carried forward."),
  changes: z.array(changeSchema),
});
export type ForecastMove = z.infer<typeof forecastMoveSchema>;

const weighedSchema = hypothesisSchema.extend({
  weight: z.number().describe("From 0 to 1. The open ones add up to 1, and the others have 0."),
  isLeading: z.boolean().describe("Several lead in a tie."),
  memberWeights: weights.describe("By member, its share from 0 to 1. `round N` stands for a carried set."),
});
export type WeighedHypothesis = z.infer<typeof weighedSchema>;

export const forecastSchema = z.object({
  roundId: z.number(),
  carriedFrom: z.number().optional(),
  awaited: z.array(z.string()).describe("Members that have given no first view and are not excused."),
  hypotheses: z.array(weighedSchema).describe("Heaviest first, then the refuted and the merged."),
  history: z
    .array(
      z.object({
        seq: z.number(),
        at: z.number(),
        by: z.string(),
        weights: weights.describe("By the id of each hypothesis that was open after this move."),
      }),
    )
    .describe("Oldest first. Beyond 200 moves an even sample, which always has the last."),
});
export type Forecast = z.infer<typeof forecastSchema>;

/** A weight in words. One that is small but not nothing never reads as 0%. */
export function percent(weight: number): string {
  return weight > 0 && weight < 0.01 ? "under 1%" : `${Math.round(weight * 100)}%`;
}
