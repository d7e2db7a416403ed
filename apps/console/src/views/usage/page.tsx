import { SegmentedControl, Group, SimpleGrid, Stack } from "@mantine/core";
import { plural } from "@switchyard/protocol";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { AgentFilter } from "../../ui/filters.tsx";
import {
  EmptyState,
  formatCount,
  formatMoney,
  formatTokens,
  Loaded,
  PageHeader,
  Panel,
  Stat,
  useParam,
} from "../../ui/index.ts";
import { Breakdown } from "./breakdown.tsx";
import { Budgets } from "./budgets.tsx";
import { DailyChart } from "./daily-chart.tsx";
import { formatDay, sharesOf, totalsOf, type UsageRow } from "./figures.ts";

const PERIODS = { "7": "7 days", "30": "30 days", "90": "90 days" };
const MEASURES = { usd: "Cost", tokens: "Tokens", calls: "Calls" };
const DIMENSIONS = { agentId: "By agent", model: "By model" };

/** One of a few options, kept in the address, and the control that changes it. */
function useChoice<Option extends string>(
  param: string,
  label: string,
  options: Record<Option, string>,
  initial: NoInfer<Option>,
): [Option, ReactNode] {
  const [written, choose] = useParam(param);
  const chosen = Object.hasOwn(options, written) ? (written as Option) : initial;
  const data = Object.entries<string>(options).map(([value, text]) => ({ value, label: text }));
  return [
    chosen,
    <SegmentedControl key={param} aria-label={label} size="xs" data={data} value={chosen} onChange={choose} />,
  ];
}

export default function UsagePage(): ReactNode {
  const [period, periodControl] = useChoice("days", "Period", PERIODS, "30");
  const [agentId] = useParam("agent");
  const days = Number(period);
  const report = useMethod(
    "usage.report",
    { days, utcOffset: -new Date().getTimezoneOffset() },
    { refreshOn: ["run.ended"], everyMs: 30_000, keepPrevious: true },
  );
  const rows = report.data?.filter((row) => !agentId || row.agentId === agentId);
  const empty = (
    <Panel flush>
      <EmptyState icon={ChartColumn} title={`No model calls in the last ${days} days`}>
        Each call that {agentId ? "this" : "an"} agent makes is counted here, with its tokens and its cost.
      </EmptyState>
    </Panel>
  );
  return (
    <>
      <PageHeader title="Usage" description="Model calls, tokens and cost, by the days of your clock.">
        {periodControl}
        <AgentFilter />
      </PageHeader>
      <Stack>
        <Budgets agentId={agentId} />
        <Loaded query={{ data: rows, error: report.error, refetch: report.refetch }} empty={empty}>
          {(shown) => <Report rows={shown} days={days} />}
        </Loaded>
        <Trees days={days} agentId={agentId} />
      </Stack>
    </>
  );
}

function Report({ rows, days }: { rows: UsageRow[]; days: number }): ReactNode {
  const totals = totalsOf(rows);
  const [measure, measureControl] = useChoice("show", "Measure", MEASURES, totals.usd > 0 ? "usd" : "tokens");
  const [dimension, dimensionControl] = useChoice("by", "Split", DIMENSIONS, "agentId");
  const unpriced = new Set(rows.filter(({ usd }) => usd === null).map(({ model }) => model)).size;
  const byDay = sharesOf(rows, "day", measure).toSorted((a, b) => b.name.localeCompare(a.name));
  const controls = (
    <Group gap="xs">
      {measureControl}
      {dimensionControl}
    </Group>
  );

  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Stat
          label="Cost"
          value={formatMoney(totals.usd)}
          note={unpriced > 0 ? `Leaves out ${plural(unpriced, "model")} without a price` : `In ${days} days`}
        />
        <Stat
          label="Cost a day"
          value={formatMoney(totals.usd / byDay.length)}
          note={`On ${plural(byDay.length, "day")} of use`}
        />
        <Stat
          label="Tokens"
          value={formatCount(totals.tokens)}
          note={`${formatCount(totals.cachedTokens)} read from a cache`}
        />
        <Stat
          label="Model calls"
          value={formatCount(totals.calls)}
          note={`${formatTokens(Math.round(totals.tokens / totals.calls))} a call`}
        />
      </SimpleGrid>
      <Panel title="Over time" action={controls}>
        <DailyChart rows={rows} days={days} dimension={dimension} measure={measure} />
      </Panel>
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
        <Stack>
          <Breakdown title="Agents" heading="Agent" shares={sharesOf(rows, "agentId", measure)} />
          <Breakdown title="Models" heading="Model" shares={sharesOf(rows, "model", measure)} />
        </Stack>
        <Breakdown title="Days" heading="Day" shares={byDay.map((day) => ({ ...day, name: formatDay(day.name) }))} />
      </SimpleGrid>
    </Stack>
  );
}

function Trees({ days, agentId }: { days: number; agentId: string }): ReactNode {
  const { data = [] } = useMethod(
    "usage.trees",
    { days, agentId: agentId || undefined, utcOffset: -new Date().getTimezoneOffset(), limit: 10 },
    { refreshOn: ["run.ended"], everyMs: 30_000, keepPrevious: true },
  );
  const shares = data.map((tree) => ({
    ...totalsOf([tree]),
    name: tree.label || tree.rootId,
    to: `/runs/${tree.rootId}`,
  }));
  return shares.length > 0 && <Breakdown title="Costliest work" heading="Tree of runs" shares={shares} />;
}
