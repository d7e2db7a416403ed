import type { CardStatus, CardSummary, MethodResult } from "@switchyard/protocol";
import { type Paged, type ReadOptions, usePaged } from "../../gateway/index.ts";

export interface Filter {
  board: string;
  assignee?: string;
  tenant?: string;
}

export type Stats = MethodResult<"board.stats">;
export type CardDetail = MethodResult<"board.get">;
export type Columns = Record<CardStatus, Paged<CardSummary>>;

const PAGE_SIZE = 30;

/** An event does not say which column a card left, so each one reads again. The refresher gathers bursts. */
export function whenCardsChange(board?: string): ReadOptions {
  return {
    refreshOn: ["card.changed"],
    refreshIf: ({ event, payload }) =>
      event === "card.changed" && payload.change !== "heartbeat" && (board ?? payload.board) === payload.board,
  };
}

function useColumn(filter: Filter, status: CardStatus, enabled = true): Paged<CardSummary> {
  const options = { ...whenCardsChange(filter.board), enabled, pageSize: PAGE_SIZE };
  return usePaged("board.list", { ...filter, status }, { ...options, by: "before" });
}

export function useColumns(filter: Filter, showsArchived: boolean): Columns {
  return {
    triage: useColumn(filter, "triage"),
    todo: useColumn(filter, "todo"),
    ready: useColumn(filter, "ready"),
    running: useColumn(filter, "running"),
    blocked: useColumn(filter, "blocked"),
    done: useColumn(filter, "done"),
    archived: useColumn(filter, "archived", showsArchived),
  };
}

/** Columns are read one by one, so for a moment two may hold a card that has moved. The later state wins. */
export function latestCards(columns: Columns): CardSummary[] {
  const latest = new Map<number, CardSummary>();
  for (const card of Object.values(columns).flatMap(({ data = [] }) => data)) {
    if (card.updatedAt >= (latest.get(card.id)?.updatedAt ?? 0)) latest.set(card.id, card);
  }
  return [...latest.values()].sort((a, b) => b.id - a.id);
}

export function total(stats: Stats): number {
  return stats.reduce((sum, { count }) => sum + count, 0);
}
