import { Anchor, Text } from "@mantine/core";
import { plural, type RunStatus } from "@switchyard/protocol";
import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { usePaged } from "../../gateway/index.ts";
import { ChoiceFilter } from "../../ui/filters.tsx";
import { EmptyState, Loaded, LoadMore, Panel, RelativeTime, StatusBadge, useParam } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

const STATUSES: { value: RunStatus; label: string }[] = [
  { value: "waiting", label: "Under way" },
  { value: "succeeded", label: "Succeeded" },
  { value: "failed", label: "Failed" },
  { value: "cancelled", label: "Cancelled" },
];

export function FlowList(): ReactNode {
  const [chosen] = useParam("status");
  const status = STATUSES.find(({ value }) => value === chosen)?.value;
  const flows = usePaged(
    "workflows.list",
    { status },
    { by: "before", pageSize: 20, refreshOn: ["workflow.changed", "run.ended"] },
  );
  const empty = (
    <EmptyState icon={Workflow} title={status ? "No run has that status" : "No workflow has run yet"}>
      Start one of the files here, or send “/workflow run” and its name in a chat.
    </EmptyState>
  );
  return (
    <Panel title="Runs" flush action={<ChoiceFilter param="status" label="Status" all="All" choices={STATUSES} />}>
      <Loaded query={flows} empty={empty}>
        {(items) => (
          <Rows>
            {items.map(({ id, name, status, stepsDone, stepCount, senderName, parentId, createdAt }) => (
              <Row key={id} aside={<StatusBadge status={status} />}>
                <Anchor component={Link} to={`/workflows/${id}`} size="sm" fw={600}>
                  {name}
                </Anchor>
                <Text size="xs" c="dimmed">
                  {stepsDone} of {plural(stepCount, "step")} · for <bdi>{senderName}</bdi> ·{" "}
                  {parentId && "part of other work · "}
                  <RelativeTime at={createdAt} />
                </Text>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <LoadMore list={flows} />
    </Panel>
  );
}
