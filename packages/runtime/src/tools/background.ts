// What the tools that start or steer background runs have in common.
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Audience, Budget } from "@switchyard/protocol";
import type { Run, RunTerms, Transaction } from "@switchyard/store";
import { isSameAudience } from "../audience.ts";
import { framed } from "../runs/framing.ts";
import { queueRun } from "../runs/queue-run.ts";
import { refuseOverlap } from "../tasks/ownership.ts";
import { inheritedTerms } from "../tasks/terms.ts";
import type { Caller } from "./context.ts";

/** How many of a session's latest background runs its tools can name. */
const MAX_REMEMBERED = 100;

export interface BackgroundWork {
  kind: "child" | "relay";
  target: AgentConfig;
  sessionKey: string;
  label: string;
  text: string;
  /** Can only lower the configured limit. */
  timeoutSeconds?: number;
  /** By default what it inherits from the caller. */
  terms?: RunTerms;
  budget?: Budget;
}

/** Starts a run whose outcome will come back to the calling run's session. Returns its id. */
export async function startBackground(tx: Transaction, caller: Caller, work: BackgroundWork): Promise<string> {
  const { run, agent, audience } = caller;
  const { kind, target, sessionKey, label, budget, terms = inheritedTerms(caller, target) } = work;
  const { maxChildrenPerAgent, runTimeoutSeconds } = agent.subagents;
  const live = await tx.runs.startedBy(run.sessionKey, { liveOnly: true, limit: maxChildrenPerAgent });
  if (live.length >= maxChildrenPerAgent) {
    throw new ToolError(
      `This session already has ${live.length} background runs, its limit (maxChildrenPerAgent). ` +
        "Nothing was started. Wait for a result, or cancel one.",
    );
  }

  await refuseBeyondQuota(tx, run);
  await refuseOverlap(tx, target, terms, run);

  const family =
    kind === "child"
      ? { parentKey: run.sessionKey, rootKey: run.origin.sessionKey }
      : { parentKey: null, rootKey: sessionKey };
  await tx.sessionsOf(target.id).open({ key: sessionKey, label, ...family }, audience);

  const seconds = Math.min(runTimeoutSeconds, work.timeoutSeconds || runTimeoutSeconds);
  return queueRun(
    tx,
    { parent: run },
    {
      kind,
      agentId: target.id,
      agent: target,
      sessionKey,
      label,
      terms,
      budget,
      input: framed(`${kind === "child" ? "Task" : "Message"} from the agent ${agent.id}`, work.text),
      timeoutSeconds: Number.isFinite(seconds) ? Math.ceil(seconds) : undefined,
    },
  );
}

async function refuseBeyondQuota(tx: Transaction, run: Run): Promise<void> {
  const { maxChildren } = (run.id === run.rootId ? run : await tx.runs.get(run.rootId)).terms;
  if (maxChildren === undefined) return;
  const started = (await tx.runs.tree(run.rootId)).filter(({ kind }) => kind === "child");
  if (started.length < maxChildren) return;
  throw new ToolError(
    `This turn may start ${maxChildren} children in all, theirs included, and this would be one more. Nothing was started. Do the work yourself.`,
  );
}

/** The background runs that this session started for this audience, newest first. */
export async function ownBackgroundRuns(tx: Transaction, sessionKey: string, audience: Audience): Promise<Run[]> {
  const live = await tx.runs.startedBy(sessionKey, { liveOnly: true, limit: MAX_REMEMBERED });
  const latest = await tx.runs.startedBy(sessionKey, { liveOnly: false, limit: MAX_REMEMBERED });
  const all = [...live, ...latest.filter((other) => other.endedAt !== null)];
  return all.filter(({ origin }) => isSameAudience(origin.audience, audience));
}
