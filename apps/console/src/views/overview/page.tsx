import { Anchor, Grid, SimpleGrid, Stack, Switch } from "@mantine/core";
import { plural } from "@switchyard/protocol";
import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { RUN_EVENTS, useCanChange, useChange, useMethod, useStatus } from "../../gateway/index.ts";
import {
  EmptyState,
  formatCount,
  formatDuration,
  formatMoney,
  Loaded,
  PageHeader,
  Panel,
  RunRow,
  Stat,
} from "../../ui/index.ts";
import { Attention, SetupCall } from "./attention.tsx";
import { Channels } from "./channels.tsx";
import type { Status } from "./concerns.ts";

function Figures({ status: { runs, heldMessages, deliveries, usage } }: { status: Status }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      <Stat label="Running" value={formatCount(runs.running)} note={`${runs.waiting} waiting`} />
      <Stat
        label="In the queue"
        value={formatCount(runs.queued + heldMessages)}
        note={`${deliveries.pending} on the way out`}
      />
      <Stat label="Spent today" value={formatMoney(usage.usd)} note="On models with a price" />
      <Stat label="Tokens today" value={formatCount(usage.tokens)} note={`In ${plural(usage.calls, "model call")}`} />
    </SimpleGrid>
  );
}

function RecentRuns(): ReactNode {
  const runs = useMethod("runs.list", { rootsOnly: true, limit: 7 }, { refreshOn: RUN_EVENTS });
  const all = (
    <Anchor component={Link} to="/runs" size="sm">
      All runs
    </Anchor>
  );
  const empty = (
    <EmptyState icon={Waypoints} title="Nothing has run yet">
      Each message to an agent starts a run.{" "}
      <Anchor component={Link} to="/chat" inherit>
        Say hello
      </Anchor>{" "}
      to see one.
    </EmptyState>
  );
  return (
    <Panel title="Recent runs" action={all} flush>
      <Loaded query={runs} empty={empty}>
        {(list) => list.map((run) => <RunRow key={run.id} run={run} to={`/runs/${run.id}`} />)}
      </Loaded>
    </Panel>
  );
}

function PauseSwitch({ isPaused }: { isPaused: boolean }): ReactNode {
  const change = useChange(isPaused ? "gateway.resume" : "gateway.pause");
  const canChange = useCanChange();
  return (
    <Switch label="Pause all model calls" checked={isPaused} disabled={!canChange} onChange={() => change.mutate({})} />
  );
}

export default function OverviewPage(): ReactNode {
  const query = useStatus();
  const summary =
    query.data &&
    `${plural(query.data.agents.length, "agent")} · up for ${formatDuration(query.data.uptimeSeconds * 1000)}`;
  return (
    <>
      <PageHeader title="Overview" description={summary}>
        {query.data && <PauseSwitch isPaused={query.data.pausedBy !== null} />}
      </PageHeader>
      <Loaded query={query}>
        {(status) => (
          <Stack>
            <SetupCall status={status} />
            <Figures status={status} />
            <Grid>
              <Grid.Col span={{ base: 12, lg: 6 }}>
                <Stack>
                  <Attention status={status} />
                  <Channels accounts={status.channels} />
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ base: 12, lg: 6 }}>
                <RecentRuns />
              </Grid.Col>
            </Grid>
          </Stack>
        )}
      </Loaded>
    </>
  );
}
