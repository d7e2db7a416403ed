// One run of a workflow: its graph, what waits for a person, and the chosen step.
import { Alert, Anchor, Group, Stack, Text } from "@mantine/core";
import { plural, type WorkflowDetail } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { RUN_EVENTS, useMethod } from "../../gateway/index.ts";
import { ApprovalCard } from "../../ui/approval-card.tsx";
import { Loaded, PageHeader, Panel, RelativeTime, StatusBadge, useParam } from "../../ui/index.ts";
import { CancelButtons } from "./controls.tsx";
import { FlowGraph } from "./flow-graph.tsx";
import { StepPanel } from "./step.tsx";
import { type FlowStep, formatCost, stateOfStep } from "./units.ts";
import { useStepRequests } from "./use-requests.ts";
import { Value } from "./value.tsx";
import classes from "./workflows.module.css";

export function FlowPage({ id }: { id: string }): ReactNode {
  const query = useMethod(
    "workflows.get",
    { id },
    {
      refreshOn: [...RUN_EVENTS, "run.controlled", "workflow.changed"],
      refreshIf: ({ payload }): boolean => !query.data || ("rootId" in payload && payload.rootId === query.data.rootId),
    },
  );
  return <Loaded query={query}>{(flow) => <Flow flow={flow} />}</Loaded>;
}

function Flow({ flow }: { flow: WorkflowDetail }): ReactNode {
  const [chosen, choose] = useParam("step");
  const requests = useStepRequests(flow);
  const step = flow.steps.find(({ id }) => id === chosen) ?? mostTelling(flow);
  return (
    <>
      <PageHeader title={flow.name} description={flow.description}>
        <StatusBadge status={flow.status} />
        <CancelButtons flow={flow} />
      </PageHeader>
      <Stack>
        <Notices flow={flow} />
        <FlowGraph flow={flow} asking={requests.map(({ stepId }) => stepId)} selectedId={step?.id} onSelect={choose} />
        <div className={classes.columns}>
          <Stack>
            {requests.map(({ approval, unitKey }) => (
              <Panel key={approval.id} title={`${unitKey} needs a person`}>
                <ApprovalCard approval={approval} />
              </Panel>
            ))}
            {step && <StepPanel flow={flow} step={step} onSelect={(id) => id !== chosen && choose(id)} />}
          </Stack>
          <Summary flow={flow} />
        </div>
      </Stack>
    </>
  );
}

/** Until a step is chosen, the panel follows the work. */
function mostTelling(flow: WorkflowDetail): FlowStep | undefined {
  const tones = flow.steps.map(({ id }) => stateOfStep(flow, id).tone);
  const tone = (["warn", "busy", "bad"] as const).find((each) => tones.includes(each));
  return flow.steps[tone ? tones.indexOf(tone) : Math.max(0, tones.lastIndexOf("good"))];
}

function Notices({ flow: { status, error, isUndoing, continuedAs } }: { flow: WorkflowDetail }): ReactNode {
  return (
    <>
      {isUndoing && <Alert color="yellow">It is undoing its finished steps, the last one first.</Alert>}
      {error && (
        <Alert color={status === "failed" ? "red" : "gray"} title="Why it ended" className={classes.words}>
          {error}
        </Alert>
      )}
      {continuedAs && (
        <Alert color="blue">
          It was taken up again.{" "}
          <Anchor component={Link} to={`/workflows/${continuedAs}`} inherit>
            Open the newer run
          </Anchor>
        </Alert>
      )}
    </>
  );
}

function Summary({ flow }: { flow: WorkflowDetail }): ReactNode {
  return (
    <Panel title="This run">
      <Stack gap="sm">
        <div>
          <Text size="sm">
            {flow.stepsDone} of {plural(flow.stepCount, "step")} · {formatCost(flow)}
          </Text>
          <Text size="xs" c="dimmed">
            {flow.agentId} · for <bdi>{flow.senderName}</bdi> · <RelativeTime at={flow.createdAt} />
          </Text>
        </div>
        <Group gap="md">
          <Anchor component={Link} to={`/runs/${flow.id}`} size="sm">
            Open the task tree
          </Anchor>
          {flow.parentId && <ParentLink id={flow.parentId} />}
        </Group>
        {Object.entries(flow.inputs).map(([name, value]) => (
          <Value key={name} title={`Input: ${name}`} value={value} />
        ))}
        <Value title="Result" value={flow.output} />
      </Stack>
    </Panel>
  );
}

function ParentLink({ id }: { id: string }): ReactNode {
  const kind = useMethod("runs.get", { id }).data?.run.kind;
  if (kind === "goal") {
    return (
      <Anchor component={Link} to={`/workflows/goals/${id}`} size="sm">
        Open its goal
      </Anchor>
    );
  }
  if (kind !== "workflow") return null;
  return (
    <Anchor component={Link} to={`/workflows/${id}`} size="sm">
      Open the workflow that called it
    </Anchor>
  );
}
