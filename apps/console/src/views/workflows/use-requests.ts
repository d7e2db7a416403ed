import type { Approval, WorkflowDetail } from "@switchyard/protocol";
import { useMethod } from "../../gateway/index.ts";
import { usePendingApprovals } from "../../ui/approval-card.tsx";

interface Request {
  approval: Approval;
  /** The run that asks, and those above it. */
  line: string[];
}

/** What waits for a person in a run, or in any run below it. */
export function useRequestsBelow({ id, endedAt }: { id: string; endedAt: number | null }): Request[] {
  const pending = usePendingApprovals();
  const enabled = pending.length > 0 && endedAt === null;
  const { data } = useMethod("runs.get", { id }, { enabled, refreshOn: ["approval.changed"] });
  const parents = new Map(data?.tree.map((run) => [run.id, run.parentId]));
  function lineOf(runId: string): string[] {
    const parentId = parents.get(runId);
    return parentId ? [runId, ...lineOf(parentId)] : [runId];
  }
  return pending
    .map((approval) => ({ approval, line: lineOf(approval.runId) }))
    .filter(({ line }) => line.includes(id));
}

export function useStepRequests(flow: WorkflowDetail): { approval: Approval; stepId: string; unitKey: string }[] {
  return useRequestsBelow(flow).flatMap(({ approval, line }) => {
    const unit = flow.units.find(({ attempts }) => attempts.some(({ runId }) => line.includes(runId)));
    return unit ? { approval, stepId: unit.stepId, unitKey: unit.key } : [];
  });
}
