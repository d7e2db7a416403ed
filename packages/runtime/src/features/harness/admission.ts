// Which harness a run gets, and whether it may start. A harness is not sandboxed, so it counts as a command.
import { join } from "node:path";
import { type LoopOutcome, ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { StatusNotice } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { isBoundByContract, isToolAllowed } from "@switchyard/tools";
import { requestApproval } from "../../approvals/request.ts";
import { wakeRun } from "../../runs/queue-run.ts";
import type { Who } from "../../tools/context.ts";
import { policyLevels } from "../../tools/permission.ts";
import { failed, type Stretch, WAITS_FOR_PERSON, type Work } from "./work.ts";

const START = "harness-start ";

/** Recall needs the gateway's own tools, which a harness does not have. */
export function isForHarness({ run, agent }: Who): boolean {
  return run.terms.harness !== undefined || (agent.harness !== undefined && run.kind !== "recall");
}

/** Nothing when the configuration does not give the agent the harness that its run names. */
export function workOf(stretch: Stretch): Work | undefined {
  const { terms } = stretch.journal.run;
  const { harness: bound, harnesses, workspace } = stretch.setting.agent;
  const isBound = terms.harness === undefined || terms.harness === bound?.name;
  const harness = isBound ? bound : harnesses.find(({ name }) => name === terms.harness);
  const home = (isBound && bound?.cwd) || workspace;
  return harness && { ...stretch, harness, cwd: terms.folder ? join(workspace, terms.folder) : home };
}

/** Gives an outcome unless the harness may work now. */
export async function admit(work: Work): Promise<LoopOutcome | undefined> {
  const { run, lease } = work.journal;
  const { agent, config } = work.setting;
  if (agent.exec.mode === "deny" || !isToolAllowed("exec", policyLevels({ run, agent, config }))) {
    const rule = agent.exec.mode === "deny" ? 'tools.exec.mode is "deny"' : "the tool policy does not allow exec here";
    return failed(work, "policy_denied", `may not run, since it can run commands and ${rule}.`);
  }
  // Binding an agent is the operator's own decision.
  const isTrusted = agent.exec.mode === "full" || work.harness === agent.harness;
  if (isTrusted && !isBoundByContract(run.terms)) return undefined;
  try {
    return await lease.transaction((tx) => clearStart(tx, work));
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return failed(work, "transient", `needs approval to start. ${error.message}`);
  }
}

/** One request serves all the runs of a tree. */
async function clearStart(tx: Transaction, work: Work): Promise<LoopOutcome | undefined> {
  const { journal, setting, harness, cwd } = work;
  const { run } = journal;
  const callId = `${START}${run.rootId} ${run.agentId} ${harness.name}`;
  const asked = await tx.approvals.latestOfCall(callId);
  if (asked?.status === "approved") return undefined;
  if (asked?.status === "pending") return WAITS_FOR_PERSON;
  if (asked && asked.status !== "withdrawn") {
    const cause = asked.status === "denied" ? "that was denied" : "nobody approved that in time";
    const reason = asked.reply ? ` The reason given: ${asked.reply}` : "";
    return failed(work, "policy_denied", `was not started, since ${cause}.${reason}`);
  }
  const text = setting.services.redact(
    `Start the harness "${harness.name}" for this task, and for any other that comes from the same message? ` +
      "It is not sandboxed, and can do all that the gateway's user can.\n" +
      (isBoundByContract(run.terms) ? "The task's limits on paths and the network cannot be enforced.\n" : "") +
      `Command: ${[harness.command, ...harness.args].join(" ")}\nFolder: ${cwd}`,
  );
  const request = { kind: "approval" as const, callId, text, choices: [] };
  await requestApproval(tx, { ...setting, run }, request, setting.services.store.now());
  return WAITS_FOR_PERSON;
}

/** Wakes the other runs that share a request to start. */
export async function noteStartDecision(
  tx: Transaction,
  change: { approvalId: number; rootId: string },
): Promise<void> {
  const approval = await tx.approvals.lock(change.approvalId);
  if (!approval?.callId.startsWith(START)) return;
  const sharers = (await tx.runs.tree(change.rootId)).filter((run) => run.terms.harness && run.endedAt === null);
  for (const { id } of sharers) await wakeRun(tx, id);
}

export function harnessNotices({ id, harness, harnesses, exec, toolRules }: AgentConfig): StatusNotice[] {
  const subject = `harnesses of ${id}`;
  if (exec.mode === "deny" || !isToolAllowed("exec", toolRules)) {
    const message = `"${harness?.name}" is refused, since the agent may not use exec. Allow that, or unbind the agent.`;
    return harness ? [{ severity: "warning", subject, message }] : [];
  }
  const risk = "Not sandboxed, and able to do all that the gateway's user can:";
  const notices: StatusNotice[] = [];
  if (harness) {
    const message = `${risk} ${harness.name}. It starts without approval for anyone who may talk to this agent.`;
    notices.push({ severity: "warning", subject, message });
  }
  if (harnesses.length > 0) {
    const isFree = exec.mode === "full";
    const guard = isFree ? 'No approval is needed, since tools.exec.mode is "full".' : "A start needs approval.";
    const message = `${risk} ${harnesses.map(({ name }) => name).join(", ")}. ${guard}`;
    notices.push({ severity: isFree ? "warning" : "info", subject, message });
  }
  return notices;
}
