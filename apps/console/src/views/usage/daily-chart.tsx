import "@mantine/charts/styles.css";
import { BarChart } from "@mantine/charts";
import type { ReactNode } from "react";
import { formatCount, formatMoney } from "../../ui/index.ts";
import { type Dimension, formatDay, lastDays, type Measure, sharesOf, totalsOf, type UsageRow } from "./figures.ts";

const COLORS = ["pine.5", "yellow.4", "blue.5", "pine.2", "blue.2", "gray.5"];

interface DailyChartProps {
  rows: UsageRow[];
  days: number;
  dimension: Dimension;
  measure: Measure;
}

export function DailyChart({ rows, days, dimension, measure }: DailyChartProps): ReactNode {
  // Series go by number, since the chart would read the dots in a model's name as a path.
  const shares = sharesOf(rows, dimension, measure, COLORS.length);
  const series = shares.map(({ name }, index) => ({ name: `series${index}`, label: name, color: COLORS[index] }));
  const data = lastDays(days, new Date()).map((day) => {
    const amounts = shares.map((share, index): [string, number] => {
      return [`series${index}`, totalsOf(share.rows.filter((row) => row.day === day))[measure]];
    });
    return { day: formatDay(day), ...Object.fromEntries(amounts) };
  });
  return (
    <BarChart
      h={290}
      type="stacked"
      data={data}
      dataKey="day"
      series={series}
      valueFormatter={measure === "usd" ? formatMoney : formatCount}
      withLegend
      legendProps={{ verticalAlign: "bottom" }}
      maxBarWidth={44}
      tickLine="none"
      gridColor="var(--yard-line)"
      xAxisProps={{ minTickGap: 28 }}
      yAxisProps={{ allowDecimals: measure === "usd" }}
    />
  );
}
