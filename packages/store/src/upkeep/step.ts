// A sweep is a list of steps. Each is called again and again, in a short transaction each time, until it is through.
import { DAY_MS, type Retention, type RetentionLimit } from "@switchyard/protocol";
import type { Remover } from "./remover.ts";

export interface Batch {
  remover: Remover;
  limits: Retention;
  now: number;
  /** Where the step's last batch ended. Empty in its first. */
  after: string;
}

/** Gives where its next batch begins, or nothing when it is through. */
export type Step = (batch: Batch) => Promise<string | undefined>;

export const PAGE = 200;

export const UNFINISHED_JOBS = ["ready", "running", "parked"] as const;

/** What happened before this time is too old. */
export function earliest({ days }: Pick<RetentionLimit, "days">, now: number): number {
  return Math.max(0, Math.floor(now - days * DAY_MS));
}

interface NewestFirst<Row> {
  limit(count: number): { offset(count: number): { executeTakeFirst(): Promise<Row | undefined> } };
}

/** Nothing while there are fewer rows than the limit keeps. */
export async function oldestKept<Row>(rows: NewestFirst<Row>, { max }: RetentionLimit): Promise<Row | undefined> {
  if (max === Infinity) return undefined;
  return rows
    .limit(1)
    .offset(max - 1)
    .executeTakeFirst();
}

/**
 * The rows at the start of a page that are beyond a limit. Ids rise with time, so the first that is not ends the walk,
 * and no table needs an index by age.
 */
export function surplusOf<Row extends { id: string | number; at: number }>(
  page: readonly Row[],
  bounds: { before: number; keptFrom: Row["id"] | undefined },
): { rows: Row[]; next: string | undefined } {
  const { before, keptFrom } = bounds;
  const end = page.findIndex(({ id, at }) => at >= before && (keptFrom === undefined || id >= keptFrom));
  return end >= 0
    ? { rows: page.slice(0, end), next: undefined }
    : { rows: [...page], next: page.at(-1)?.id.toString() };
}
