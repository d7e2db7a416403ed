// A person may take days, and no HTTP client waits that long. So the request to them becomes the response.
import { ADMIN_CHANNEL, type Approval } from "@switchyard/protocol";
import type { AdminApi, Caller } from "../../admin/api.ts";

const MAX_REQUESTS = 500;

/** The requests, oldest first, without which this run cannot go on: its own, or those of work that its session awaits. */
export async function requestsHoldingUp(
  { api, caller }: { api: AdminApi; caller: Caller },
  { runId, sessionKey }: { runId: string; sessionKey: string },
): Promise<Approval[]> {
  const pending = await api.call(caller, "approvals.list", { limit: MAX_REQUESTS });
  const holding: Approval[] = [];
  for (const approval of pending.filter(({ channel }) => channel === ADMIN_CHANNEL)) {
    const { tree } = await api.call(caller, "runs.get", { id: approval.runId });
    const holds = tree.some(
      (run) =>
        run.status === "waiting" &&
        (run.id === runId || (run.sessionKey === sessionKey && run.waitsFor === "children")),
    );
    if (holds) holding.unshift(approval);
  }
  return holding;
}

export function requestAsAnswer({ id, kind, text, choices }: Approval): string {
  if (kind === "question") return [text, ...choices.map((choice) => `- ${choice}`)].join("\n");
  const how = `Decide in the console, or with: switchyard approvals approve ${id}`;
  // Indented, so that a client that renders Markdown shows the action as it is.
  return `This waits for approval ${id}, and goes on once that is decided. ${how}\n\n${text.replace(/^/gm, "    ")}`;
}
