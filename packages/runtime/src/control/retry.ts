// A run ends once, so a retry is a new run that goes on in the old one's session.
import { ToolError, unansweredCalls } from "@switchyard/agent";
import type { UserMessage } from "@switchyard/protocol";
import { type Allowance, conversationKey, type Run, type RunTerms, type Tables } from "@switchyard/store";
import { framed, joined } from "../runs/framing.ts";
import { RUN_TRAITS } from "../runs/kinds.ts";
import { queueRun } from "../runs/queue-run.ts";
import { agentNamed } from "../runs/turns.ts";
import { refuseOverlap } from "../tasks/ownership.ts";
import { conflict, type Hand, introduce, type Outcome, refuseUndirected } from "./hand.ts";
import { shortId } from "./lookup.ts";

const RETRIES = "retries";

export async function retriedAs(tables: Tables, id: string): Promise<string | null> {
  return (await tables.marks.get(RETRIES, id)) ?? null;
}

export async function retryRun(hand: Hand, { id }: Run): Promise<Outcome> {
  const { tx, config } = hand;
  const run = await tx.runs.lock(id);
  const { kind, agentId, sessionKey, label, origin } = run;
  if (run.status !== "failed" && run.status !== "cancelled") {
    const state = run.endedAt === null ? "has not ended" : "succeeded";
    throw conflict(`"${label}" ${state}. Only a run that failed or was cancelled can be retried.`);
  }
  refuseUndirected(run, "retried");
  await refuseWorkflowPart(tx, run);
  await refuseEndedAttempt(tx, run);
  // A goal's planner, plans and verifier answer to the coordinator alone.
  const { begunBy } = RUN_TRAITS[(await tx.runs.get(run.rootId)).kind === "goal" ? "goal" : kind];
  if (begunBy) throw conflict(`"${label}" cannot be retried, since it was begun by ${begunBy}.`);
  const earlier = await retriedAs(tx, id);
  if (earlier) throw conflict(`"${label}" was already retried, as run ${shortId(earlier)}. Go on with that one.`);
  const agent = agentNamed(config, agentId);
  const parent = run.parentId === null ? undefined : await tx.runs.lock(run.parentId);
  const terms = await termsOf(tx, run, parent);
  await refuseOverlap(tx, agent, terms, parent).catch((error: unknown) => {
    throw error instanceof ToolError ? conflict(error.message) : error;
  });
  const input = await inputOf(hand, run);
  const fresh = await freshAllowances(hand, run);

  const retryId = await queueRun(tx, parent ? { parent } : { origin }, {
    kind,
    agentId,
    agent,
    sessionKey,
    label,
    input,
    terms,
    timeoutSeconds: run.timeoutSeconds ?? undefined,
    budget: run.allowances.find(({ scope }) => scope === `task:${id}`)?.limit,
    allowances: fresh && [
      ...fresh,
      ...run.allowances.filter(({ kind, scope }) => kind === "task" && scope !== `task:${id}`),
    ],
  });
  await tx.marks.set(RETRIES, { [id]: retryId });
  return { id: retryId, message: `"${label}" goes on as run ${shortId(retryId)}.` };
}

/** Only its workflow takes in a step's result, and it knows nothing of a retry. */
async function refuseWorkflowPart(tables: Tables, run: Run): Promise<void> {
  const isWhole = run.kind === "workflow";
  const workflow = isWhole || run.parentId === null ? run : await tables.runs.get(run.parentId);
  if (workflow.kind !== "workflow") return;
  const step = isWhole ? undefined : run.terms.awaitedBy?.match(/^[\w-]+/)?.[0];
  throw conflict(
    `"${run.label}" is ${isWhole ? "a workflow" : "a step of a workflow"}, which is taken up again from a step: ` +
      `switchyard workflow rerun ${shortId(workflow.id)} ${step ?? "STEP"}`,
  );
}

/** Only the board starts work on a card, so that it never has two workers. */
async function refuseEndedAttempt(tables: Tables, { origin: { source }, rootId, label }: Run): Promise<void> {
  if (source?.kind !== "card" || (await tables.runs.get(rootId)).endedAt === null) return;
  throw conflict(
    `"${label}" was work on card ${source.id}, which starts its own attempts. ` +
      `If the card is blocked, unblock it: switchyard board unblock ${source.id}, or /kanban unblock ${source.id}.`,
  );
}

async function termsOf(tables: Tables, run: Run, parent: Run | undefined): Promise<RunTerms> {
  const { awaitedBy, ...terms } = run.terms;
  if (terms.worktreeOf !== undefined) terms.folder = `${terms.folder}-${shortId(run.id)}`;
  if (!parent || !awaitedBy || !(await isCallOpen(tables, parent, awaitedBy))) return terms;

  const successor = (await tables.runs.tree(run.rootId)).find(
    (other) =>
      other.parentId === parent.id &&
      other.terms.awaitedBy === awaitedBy &&
      other.terms.task?.index === terms.task?.index &&
      other.id > run.id,
  );
  if (successor) throw conflict(`Run ${shortId(successor.id)} has taken this task on. Go on with that one.`);
  return { ...terms, awaitedBy };
}

async function isCallOpen(tables: Tables, parent: Run, callId: string): Promise<boolean> {
  if (parent.endedAt !== null) return false;
  const history = await tables.sessionsOf(parent.agentId).window(parent.sessionKey);
  const open = [...unansweredCalls(history, parent.id), ...(await tables.calls.deferred(parent.id))];
  return open.some(({ id }) => id === callId);
}

async function inputOf(hand: Hand, run: Run): Promise<UserMessage> {
  const { tx } = hand;
  const { origin, terms } = run;
  const history = await tx.sessionsOf(run.agentId).window(run.sessionKey);
  // A child has its session to itself, so an earlier attempt's messages serve as well.
  const hasBegun = history.some(
    ({ runId, withheld }) => withheld !== "all" && (run.kind === "child" || runId === run.id),
  );
  // What a turn had not read was kept for the next one.
  const unread = run.kind === "turn" ? await tx.notes.take(conversationKey(origin.address), origin.sender.id) : [];
  if (hasBegun) return joined([...unread, framed(`Retry by ${introduce(hand, run)}`, goOn(run))]);
  if (unread.length > 0) return joined(unread);
  if (terms.task) return framed(`Task from ${introduce(hand, run)}`, terms.task.brief);
  throw conflict(`"${run.label}" left nothing in its conversation to go on from. Ask for it again.`);
}

function goOn({ label, status, error, terms }: Run): string {
  const ending = status === "failed" ? "failed" : "was cancelled";
  const files = terms.worktreeOf === undefined ? "" : " You have a fresh worktree, without your earlier changes.";
  return `Your work on "${label}" ${ending}: ${error}\nGo on from where it stopped, and give your answer.${files}`;
}

/** By today's settings, so that a budget can be raised before the retry. A project keeps its own, which can ask for more. */
async function freshAllowances({ tx, config }: Hand, run: Run): Promise<Allowance[] | undefined> {
  const projects = run.allowances.filter(({ kind }) => kind === "project");
  if (projects.length > 0) return projects;
  if (run.parentId === null) return undefined;
  const root = await tx.runs.get(run.rootId);
  return [...new Set([root.agentId, run.agentId])].map((agentId) => ({
    kind: "run",
    scope: `retry:${run.id}:${agentId}`,
    limit: config.agents.get(agentId)?.budget.run ?? {},
  }));
}
