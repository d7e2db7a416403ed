import type { Approval } from "@switchyard/protocol";
import { RUN_EVENTS, useMethod } from "../../gateway/index.ts";
import { usePendingApprovals } from "../../ui/approval-card.tsx";
import type { History } from "./entries.ts";

/** The approvals and questions on which the conversation's turns, or the work under them, wait. */
export function useRequests({ agentId, sessionKey }: History): Approval[] {
  const pending = usePendingApprovals();
  const live = { enabled: pending.length > 0, refreshOn: RUN_EVENTS };
  const waiting = { status: "waiting", limit: 500 } as const;
  const roots = useMethod("runs.list", { ...waiting, agentId, rootsOnly: true }, live).data ?? [];
  const runs = useMethod("runs.list", waiting, live).data ?? [];
  const ownRoots = new Set(roots.filter((root) => root.sessionKey === sessionKey).map(({ id }) => id));
  const ownRuns = new Set(runs.filter(({ rootId }) => ownRoots.has(rootId)).map(({ id }) => id));
  return pending.filter(({ runId }) => ownRuns.has(runId));
}
