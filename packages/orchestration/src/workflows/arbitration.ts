// What settles a conflict between steps. Pure. Turns at a resource are in engine/launch.ts.
import { isDeepStrictEqual } from "node:util";
import type { Step } from "@switchyard/protocol";
import { NEEDS_FOLLOWUP } from "@switchyard/runtime";

export interface Conclusion {
  stepId: string;
  field: string;
  value: unknown;
}

export function fieldOf(output: unknown, field: string): unknown {
  return typeof output === "object" && output !== null ? new Map(Object.entries(output)).get(field) : undefined;
}

/** Veto: why an output contradicts what an earlier step has confirmed, if it does. */
export function vetoOf(output: unknown, confirmed: readonly Conclusion[]): string | undefined {
  const broken = confirmed.find(({ field, value }) => {
    const given = fieldOf(output, field);
    return given !== undefined && value !== undefined && !isDeepStrictEqual(given, value);
  });
  return (
    broken &&
    `its "${broken.field}" contradicts what the step ${broken.stepId} confirmed: ${JSON.stringify(broken.value)}`
  );
}

/** Merge: `outputs` come oldest first. One that is no list counts as a list of itself. */
export function merged(outputs: readonly unknown[], by: NonNullable<Step["merge"]>["by"]): unknown {
  if (by === "latest") return outputs.at(-1) ?? null;
  const lists = outputs.map((output): unknown[] => (Array.isArray(output) ? output : [output]));
  const union = new Map(lists.flat().map((item) => [identityOf(item), item]));
  const held = by === "union" ? [] : lists.map((list) => new Set(list.map(identityOf)));
  return [...union].filter(([identity]) => held.every((list) => list.has(identity))).map(([, item]) => item);
}

/** The same for equal values, in whatever order their keys are. */
function identityOf(item: unknown): string {
  return JSON.stringify(item, (_key, value: unknown) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

/**
 * Split: an answer of the form `NEEDS_FOLLOWUP <steps>: <what>` asks earlier steps for more. However much it names,
 * it shrinks to the named ones among `sources`, and to none when that cannot be told. Nothing for any other answer.
 */
export function requestIn(answer: string, sources: readonly string[]): { stepIds: string[]; text: string } | undefined {
  // Models like to set the word in bold or as code, and to put a colon after it.
  const [mark] = new RegExp(`^[\\s*\`]*${NEEDS_FOLLOWUP}[\\s*\`:]*`).exec(answer) ?? [];
  if (mark === undefined) return undefined;
  const text = answer.slice(mark.length).trim();
  const words = (text.split(":")[0] ?? "").split(/[^\w-]+/);
  const named = sources.filter((id) => words.includes(id));
  return { stepIds: named.length === 0 && sources.length === 1 ? [...sources] : named, text };
}
