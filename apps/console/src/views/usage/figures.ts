// The usage report, added up for the chart and the tables.
import type { MethodResult } from "@switchyard/protocol";

export type UsageRow = MethodResult<"usage.report">[number];
export type Measure = "usd" | "tokens" | "calls";
export type Dimension = "agentId" | "model";
export type Totals = Record<Measure, number> & { cachedTokens: number; hasPrice: boolean };

export interface Share extends Totals {
  name: string;
  rows: UsageRow[];
}

type Counts = Omit<UsageRow, Dimension | "day">;

export function totalsOf(rows: Counts[]): Totals {
  const sum = (amountOf: (row: Counts) => number): number => rows.reduce((total, row) => total + amountOf(row), 0);
  return {
    usd: sum((row) => row.usd ?? 0),
    tokens: sum((row) => row.inputTokens + row.outputTokens),
    calls: sum((row) => row.calls),
    cachedTokens: sum((row) => row.cachedTokens),
    hasPrice: rows.some((row) => row.usd !== null),
  };
}

/** The largest first. Past `most`, the smallest are joined into one. */
export function sharesOf(rows: UsageRow[], dimension: Dimension | "day", measure: Measure, most = Infinity): Share[] {
  const shareOf = (name: string, own: UsageRow[]): Share => ({ name, rows: own, ...totalsOf(own) });
  const shares = [...new Set(rows.map((row) => row[dimension]))]
    .map((name) =>
      shareOf(
        name,
        rows.filter((row) => row[dimension] === name),
      ),
    )
    .toSorted((a, b) => b[measure] - a[measure] || a.name.localeCompare(b.name));
  if (shares.length <= most) return shares;
  const rest = shares.slice(most - 1);
  return [
    ...shares.slice(0, most - 1),
    shareOf(
      `${rest.length} others`,
      rest.flatMap((share) => share.rows),
    ),
  ];
}

/** Every day up to today on this browser's clock, so that a quiet one shows as a gap. */
export function lastDays(count: number, now: Date): string[] {
  return Array.from({ length: count }, (_, index) => {
    const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - count + 1 + index);
    return new Date(day).toISOString().slice(0, 10);
  });
}

export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });
}
