// One goal: what waits for a person, and each plan with the gate's verdict.
import { Alert, Anchor, List, Stack, Text } from "@mantine/core";
import type { GoalDetail, PlanView } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { RUN_EVENTS, useChange, useMethod } from "../../gateway/index.ts";
import { ApprovalCard } from "../../ui/approval-card.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { Lamp, Loaded, PageHeader, Panel, RelativeTime, StatusBadge } from "../../ui/index.ts";
import { Fold } from "./fold.tsx";
import { PHASE_NAMES } from "./goals.tsx";
import type { State } from "./units.ts";
import { useRequestsBelow } from "./use-requests.ts";
import { Value } from "./value.tsx";
import classes from "./workflows.module.css";

const VERDICTS: Record<PlanView["verdict"], State> = {
  passed: { words: "The gate passed it", tone: "good" },
  review: { words: "The gate sent it to a person", tone: "warn" },
  refused: { words: "The gate refused it", tone: "bad" },
};

export function GoalPage({ id }: { id: string }): ReactNode {
  const query = useMethod("goals.get", { id }, { refreshOn: [...RUN_EVENTS, "approval.changed"] });
  return <Loaded query={query}>{(goal) => <Goal goal={goal} />}</Loaded>;
}

function Goal({ goal }: { goal: GoalDetail }): ReactNode {
  const { id, agentId, status, phase, error, result, plans, createdAt, endedAt } = goal;
  const requests = useRequestsBelow(goal);
  const cancel = useChange("runs.cancel");
  const facts = (
    <>
      {agentId} · {endedAt === null && `${PHASE_NAMES[phase]} · `}
      <RelativeTime at={createdAt} />
    </>
  );
  return (
    <>
      <PageHeader title="Goal" description={facts}>
        <StatusBadge status={status} />
        {endedAt === null && (
          <ConfirmButton
            size="xs"
            color="red"
            variant="light"
            question="Cancel this goal?"
            consequence="What is running stops. What its steps have done stays as it is."
            loading={cancel.isPending}
            onConfirm={() => cancel.mutate({ id })}
          >
            Cancel the goal
          </ConfirmButton>
        )}
      </PageHeader>
      <Stack className={classes.words}>
        {error && (
          <Alert color={status === "failed" ? "red" : "gray"} title="Why it ended">
            {error}
          </Alert>
        )}
        <Panel>
          <Stack gap="sm">
            <Value title="What should be achieved" value={goal.goal} />
            <Value title="Result" value={result ?? undefined} />
            <Anchor component={Link} to={`/runs/${id}`} size="sm">
              Open the task tree
            </Anchor>
          </Stack>
        </Panel>
        {requests.map(({ approval }) => (
          <Panel key={approval.id}>
            <ApprovalCard approval={approval} />
          </Panel>
        ))}
        {plans.map((plan, index) => <Plan key={index} plan={plan} number={index + 1} />).toReversed()}
      </Stack>
    </>
  );
}

function Plan({ plan, number }: { plan: PlanView; number: number }): ReactNode {
  const { proposal, verdict, reasons, decision, workflowId, carried, shortfall } = plan;
  const graph = workflowId && (
    <Anchor component={Link} to={`/workflows/${workflowId}`} size="sm">
      Open its graph
    </Anchor>
  );
  return (
    <Panel title={`Plan ${number}`} action={graph}>
      <Stack gap="xs">
        <Text size="sm" fw={600}>
          <Lamp tone={VERDICTS[verdict].tone} />
          &ensp;{VERDICTS[verdict].words}
        </Text>
        {reasons.length > 0 && (
          <List size="sm">
            {reasons.map((reason, index) => (
              <List.Item key={index}>{reason}</List.Item>
            ))}
          </List>
        )}
        {decision && <Text size="sm">The review: {decision}</Text>}
        {carried.length > 0 && <Text size="sm">Kept from an earlier plan: {carried.join(", ")}</Text>}
        {shortfall && <Text size="sm">It fell short: {shortfall}</Text>}
        <Fold summary="What the planner proposed">
          <Value title="Proposal" value={proposal} />
        </Fold>
      </Stack>
    </Panel>
  );
}
