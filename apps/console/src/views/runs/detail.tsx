import { Alert, Anchor, Stack, Text } from "@mantine/core";
import { type MethodResult, plural } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { useMethod } from "../../gateway/index.ts";
import { ApprovalCard, usePendingApprovals } from "../../ui/approval-card.tsx";
import { formatMoney, formatTokens, Panel, RelativeTime, titleOf } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Transcript } from "../../ui/transcript.tsx";
import { isDirectable, RunActions, SteerBox } from "./controls.tsx";
import { RUN_CHANGES } from "./events.ts";
import { Output, RunBadge, Terms } from "./facts.tsx";
import { Timeline } from "./timeline.tsx";
import { depthFirst, descendantsOf } from "./tree.ts";

export function RunView({ run, tree }: MethodResult<"runs.get">): ReactNode {
  const { search } = useLocation();
  const { data: peek } = useMethod(
    "runs.peek",
    { id: run.id, steps: 0 },
    { refreshOn: RUN_CHANGES, refreshIf: ({ payload }) => "rootId" in payload && payload.rootId === run.rootId },
  );
  const nodes = depthFirst(tree);
  const below = descendantsOf(tree, run.id);
  const requests = usePendingApprovals().filter(({ runId }) => tree.some(({ id }) => id === runId));
  const total = tree[0]?.tree;
  const totals = total && (
    <Text size="xs" c="dimmed">
      {total.runs > tree.length && `The first ${tree.length} of `}
      {plural(total.runs, "run")} · {formatTokens(total.tokens)} · {formatMoney(total.usd)}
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
      <Panel title={titleOf(run)} action={<RunBadge run={run} />}>
        <Text size="xs" c="dimmed" mb="sm">
          {run.agentId} · for {run.senderName} on {run.channel} · {plural(run.steps, "step")} ·{" "}
          {formatTokens(run.tokens)} · <RelativeTime at={run.createdAt} />
          {run.node && ` · on node ${run.node}`}
          {run.restarts > 0 && ` · ${plural(run.restarts, "restart")}`}
        </Text>
        <RunActions run={run} below={below} retriedAs={peek?.retriedAs} />
        {run.error && (
          <Alert
            color={run.status === "failed" ? "red" : "gray"}
            title={run.status === "failed" ? `Why it failed (${run.failure})` : "Why it ended"}
            mb="md"
          >
            {run.error}
          </Alert>
        )}
        {peek && <Terms peek={peek} />}
        {run.kind !== "command" && <Transcript key={run.id} sessionKey={run.sessionKey} runId={run.id} />}
        {run.kind === "command" && (
          <Output text={run.result || (run.endedAt ? "No output." : "Its output will show when it ends.")} />
        )}
        {run.endedAt === null && isDirectable(run) && <SteerBox key={`steer ${run.id}`} run={run} />}
      </Panel>
      {run.kind !== "command" && run.result && (
        <Panel title={run.status === "succeeded" ? "Result" : "Partial result"}>
          <Markdown>{run.result}</Markdown>
        </Panel>
      )}
      {Object.entries(peek?.artifacts ?? {}).map(([name, text]) => (
        <Panel key={name} title={`Artifact: ${name}`}>
          <Output text={text} />
        </Panel>
      ))}
    </Stack>
  );
}
