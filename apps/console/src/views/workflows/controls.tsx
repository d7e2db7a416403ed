import { Group } from "@mantine/core";
import type { WorkflowDetail } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { useChange } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import type { FlowStep, Unit } from "./units.ts";
import { ValueButton } from "./value-button.tsx";

export function CancelButtons({ flow }: { flow: WorkflowDetail }): ReactNode {
  const { id, name, endedAt, isUndoing, steps } = flow;
  const cancel = useChange("runs.cancel");
  const abort = useChange("workflows.abort");
  if (endedAt !== null) return null;
  const look = { size: "xs", color: "red", variant: "light" };
  return (
    <>
      {!isUndoing && steps.some(({ hasUndo }) => hasUndo) && (
        <ConfirmButton
          {...look}
          question={`Cancel ${name} and undo its steps?`}
          consequence="What is running stops. Each finished step that has an undo is then undone, the last one first, as far back as a rollback point."
          loading={abort.isPending}
          onConfirm={() => abort.mutate({ id })}
        >
          Cancel and undo
        </ConfirmButton>
      )}
      <ConfirmButton
        {...look}
        question={`Cancel ${name}?`}
        consequence="What is running stops. What its steps have done stays as it is."
        loading={cancel.isPending}
        onConfirm={() => cancel.mutate({ id })}
      >
        Cancel without undo
      </ConfirmButton>
    </>
  );
}

export function StepControls({ flow, step, unit }: { flow: WorkflowDetail; step: FlowStep; unit: Unit }): ReactNode {
  const navigate = useNavigate();
  function follow({ id }: { id: string }): void {
    if (id !== flow.id) void navigate(`/workflows/${id}?step=${step.id}`);
  }
  const rerun = useChange("workflows.rerun", { onSuccess: follow });
  const replace = useChange("workflows.replace", { onSuccess: follow });
  const isAhead = flow.endedAt === null && unit.status === "pending";
  if (flow.isUndoing || flow.continuedAs || isAhead) return null;
  const target = { id: flow.id, step: step.id };
  const asNewRun =
    flow.endedAt === null ? "" : " The workflow goes on as a new run, which also does what is unfinished.";
  return (
    <Group gap="xs">
      {step.kind !== "approval" && !step.isList && unit.attempts.length > 0 && (
        <ValueButton
          title={`Replace the output of ${step.id}`}
          label="Output"
          description={`It must pass the step's schema and rules. What was built on it is done anew.${asNewRun}`}
          initial={unit.output}
          isPending={replace.isPending}
          onSubmit={(output, onSuccess) => replace.mutate({ ...target, output }, { onSuccess })}
        >
          Replace the output
        </ValueButton>
      )}
      <ConfirmButton
        size="xs"
        variant="default"
        question={`Rerun from ${step.id}?`}
        consequence={`This step and all that is built on it are done anew, with their effects.${asNewRun}`}
        loading={rerun.isPending}
        onConfirm={() => rerun.mutate(target)}
      >
        Rerun from here
      </ConfirmButton>
    </Group>
  );
}

export function SendEvent({ id, event }: { id: string; event: string }): ReactNode {
  const signal = useChange("workflows.signal");
  return (
    <div>
      <ValueButton
        title={`Send “${event}”`}
        label="Payload"
        description="It becomes the step's output."
        isPending={signal.isPending}
        onSubmit={(payload, onSuccess) => signal.mutate({ id, event, payload }, { onSuccess })}
      >
        Send the event
      </ValueButton>
    </div>
  );
}
