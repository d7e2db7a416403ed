import "@mantine/charts/styles.css";
import { LineChart } from "@mantine/charts";
import type { Forecast } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { formatTime } from "../../ui/index.ts";
import { formatWeight } from "./wording.ts";

const COLORS = ["pine.5", "yellow.5", "blue.5", "red.4", "pine.3", "blue.8"];

/** The colours of the hypotheses that are drawn: the leaders, then those that ever weighed most, refuted or not. */
export function colorsOf({ hypotheses, history }: Forecast): Map<string, string | undefined> {
  const peakOf = (id: string): number => Math.max(0, ...history.map(({ weights }) => weights[id] ?? 0));
  const drawn = hypotheses
    .map(({ id, isLeading }) => ({ id, rank: isLeading ? 1 : peakOf(id) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, COLORS.length)
    .map(({ id }) => id)
    // By id, so that a line keeps its colour when it is overtaken.
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return new Map(drawn.map((id, index) => [id, COLORS[index]]));
}

export function WeightsChart({ forecast }: { forecast: Forecast }): ReactNode {
  const { history, hypotheses } = forecast;
  const isOpen = (id: string): boolean => hypotheses.some((each) => each.id === id && each.status === "open");
  const series = [...colorsOf(forecast)].map(([name, color]) => ({
    name,
    color,
    strokeDasharray: isOpen(name) ? undefined : "5 4",
  }));
  const nothing = Object.fromEntries(series.map(({ name }) => [name, 0]));
  // Moves come in bursts, so each gets the same room whatever time lies between them.
  const data = history.map(({ at, by, weights }, index) => ({
    ...nothing,
    ...weights,
    move: `${formatTime(at)} · ${by} · point ${index + 1}`,
  }));
  return (
    <LineChart
      role="figure"
      aria-label="Weights over time"
      h={240}
      data={data}
      dataKey="move"
      series={series}
      curveType="linear"
      withDots={history.length <= 20}
      valueFormatter={formatWeight}
      tickLine="none"
      gridColor="var(--yard-line)"
      xAxisProps={{ minTickGap: 28, tickFormatter: (move: string) => move.slice(0, move.indexOf(" ")) }}
      yAxisProps={{ domain: [0, 1], width: 44 }}
    />
  );
}
