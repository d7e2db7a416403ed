import type { RoundEntry } from "@switchyard/protocol";
import type { UseQueryResult } from "@tanstack/react-query";
import { type EventName, type ReadOptions, useMethod } from "../../gateway/index.ts";

export const PAGE_SIZE = 100;

/** Where a page of the log ends, or where it begins. */
export type Cursor = { before: number } | { after: number };
export const LATEST = { before: Number.MAX_SAFE_INTEGER };

export interface LogPage {
  entries: RoundEntry[];
  hasEarlier: boolean;
  hasLater: boolean;
}

/** Reads again after any of these events, unless it is another round's. */
export function following(id: number, ...more: EventName[]): ReadOptions {
  return {
    refreshOn: ["round.changed", ...more],
    refreshIf: ({ payload }) => !("roundId" in payload) || payload.roundId === id,
  };
}

/** Has one entry more than a page, which tells whether another page lies beyond. */
export function useLog(id: number, cursor: Cursor): UseQueryResult<RoundEntry[]> {
  return useMethod("rounds.messages", { id, ...cursor, limit: PAGE_SIZE + 1 }, following(id, "round.receipted"));
}

export function pageOf(entries: RoundEntry[], cursor: Cursor): LogPage {
  const isFull = entries.length > PAGE_SIZE;
  return "after" in cursor
    ? { entries: entries.slice(0, PAGE_SIZE), hasEarlier: cursor.after > 0, hasLater: isFull }
    : { entries: entries.slice(-PAGE_SIZE), hasEarlier: isFull, hasLater: cursor.before !== LATEST.before };
}
