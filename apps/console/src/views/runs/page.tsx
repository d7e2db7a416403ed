import { Select } from "@mantine/core";
import type { RunStatus } from "@switchyard/protocol";
import { ListTree, Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useAgentIds, useMethod, usePaged } from "../../gateway/index.ts";
import { EmptyState, FullPage, Loaded, PageHeader, Panel, useParam } from "../../ui/index.ts";
import { RunView } from "./detail.tsx";
import { RUN_CHANGES } from "./events.ts";
import { RunList } from "./list.tsx";
import classes from "./runs.module.css";

const STATUSES: RunStatus[] = ["queued", "running", "waiting", "succeeded", "failed", "cancelled"];

export default function RunsPage(): ReactNode {
  const id = useParams()["*"] ?? "";
  const [statusName, setStatus] = useParam("status");
  const [agentId, setAgentId] = useParam("agent");
  const status = STATUSES.find((name) => name === statusName);
  const agents = useAgentIds();
  const filter = { rootsOnly: true, status, agentId: agentId || undefined };
  const runs = usePaged("runs.list", filter, { by: "before", pageSize: 200, refreshOn: RUN_CHANGES });
  const selected = useMethod(
    "runs.get",
    { id },
    {
      enabled: id !== "",
      keepPrevious: true,
      refreshOn: RUN_CHANGES,
      refreshIf: ({ payload }): boolean => {
        const rootId = selected.data?.run.id === id ? selected.data.run.rootId : undefined;
        return rootId === undefined || ("rootId" in payload && payload.rootId === rootId);
      },
    },
  );

  const empty =
    status || agentId ? (
      <EmptyState icon={Waypoints} title="No run matches">
        Clear a filter to see more.
      </EmptyState>
    ) : (
      <EmptyState icon={Waypoints} title="Nothing has run yet">
        Each message to an agent starts a run.
      </EmptyState>
    );
  return (
    <FullPage>
      <PageHeader title="Runs" description="Every piece of work, and all that it set off.">
        <Select
          aria-label="Status"
          placeholder="Any status"
          w={150}
          clearable
          data={STATUSES}
          value={status ?? null}
          onChange={setStatus}
        />
        <Select
          aria-label="Agent"
          placeholder="Any agent"
          w={150}
          clearable
          data={agents}
          value={agentId || null}
          onChange={setAgentId}
        />
      </PageHeader>
      <div className={classes.split} data-open={id !== ""} data-empty={runs.data?.length === 0}>
        <Panel flush className={classes.list}>
          <Loaded query={runs} empty={empty}>
            {(list) => <RunList runs={list} pages={runs} currentId={id && selected.data?.run.rootId} />}
          </Loaded>
        </Panel>
        <div className={classes.detail}>
          {id ? (
            <Loaded query={selected}>{(found) => <RunView {...found} />}</Loaded>
          ) : (
            <EmptyState icon={ListTree} title="Choose a run">
              Its tree, timeline and transcripts will show here.
            </EmptyState>
          )}
        </div>
      </div>
    </FullPage>
  );
}
