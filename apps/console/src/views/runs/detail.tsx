import { Alert, Anchor, Group, Stack, Text } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { useChange } from "../../gateway/index.ts";
import { ApprovalCard, usePendingApprovals } from "../../ui/approval-card.tsx";
import {
  ChangeButton,
  formatMoney,
  Panel,
  plural,
  RelativeTime,
  StatusBadge,
  titleOf,
  waitOf,
} from "../../ui/index.ts";
import { Transcript } from "../../ui/transcript.tsx";
import { Timeline } from "./timeline.tsx";
import { depthFirst } from "./tree.ts";

export function RunView({ run, tree }: MethodResult<"runs.get">): ReactNode {
  const { search } = useLocation();
  const cancel = useChange("runs.cancel");
  const nodes = depthFirst(tree);
  const isLive = nodes.find((node) => node.run.id === run.id)?.isLive ?? run.endedAt === null;
  const requests = usePendingApprovals().filter(({ runId }) => tree.some(({ id }) => id === runId));
  const wait = waitOf(run);
  const total = tree[0]?.tree;
  const totals = total && (
    <Text size="xs" c="dimmed">
      {total.runs > tree.length && `The first ${tree.length} of `}
      {plural(total.runs, "run")} · {plural(total.tokens, "token")} · {formatMoney(total.usd)}
    </Text>
  );

  return (
    <Stack>
      <Anchor component={Link} to={`/runs${search}`} size="sm" hiddenFrom="lg">
        ← All runs
      </Anchor>
      <Panel title="Task tree" action={totals} flush>
        <Timeline nodes={nodes} currentId={run.id} />
      </Panel>
      {requests.map((approval) => (
        <Panel key={approval.id}>
          <ApprovalCard approval={approval} />
        </Panel>
      ))}
      <Panel title={titleOf(run)} action={<StatusBadge status={run.status} />}>
        <Group justify="space-between" mb="md" gap="xs">
          <Text size="xs" c="dimmed">
            {run.agentId} · for {run.senderName} on {run.channel} · {plural(run.steps, "step")} ·{" "}
            {plural(run.tokens, "token")} · <RelativeTime at={run.createdAt} />
            {wait && ` · ${wait}`}
          </Text>
          {isLive && (
            <ChangeButton
              size="xs"
              color="red"
              variant="light"
              leftSection={<CircleStop size={14} />}
              loading={cancel.isPending}
              onClick={() => cancel.mutate({ id: run.id })}
            >
              Cancel this and all under it
            </ChangeButton>
          )}
        </Group>
        {run.error && (
          <Alert
            color={run.status === "failed" ? "red" : "gray"}
            title={run.status === "failed" ? "Why it failed" : "Why it ended"}
            mb="md"
          >
            {run.error}
          </Alert>
        )}
        <Transcript key={run.id} sessionKey={run.sessionKey} runId={run.id} />
      </Panel>
    </Stack>
  );
}
