// What follows from what a goal was waiting for. Each gives the goal's ending, or nothing when it goes on.
import { type FailureClass, plural } from "@switchyard/protocol";
import { accountsOf, recordChange, roomOf } from "@switchyard/runtime";
import type { Plan, Run, RunEnding } from "@switchyard/store";
import { startWorkflow } from "../workflows/engine/start.ts";
import { FINAL_FAILURES } from "../workflows/policies/retry.ts";
import { answerOf, askAgent, askPerson, COORDINATOR, decisionOn, hear, type Look } from "./asking.ts";
import { blackboardOf, carry, hasProgressed, workOf } from "./blackboard.ts";
import { listed, plannerBrief, reviewText, verdictSchema, verifierBrief } from "./briefs.ts";
import { judge, refused } from "./gate.ts";
import { usableAgents } from "./rights.ts";

type Next = RunEnding | void;

const VERIFIER_TRIES = 2;

export async function advance(look: Look): Promise<Next> {
  const { tx, goal } = look;
  if (goal.phase === "review" || goal.phase === "stuck") return afterPerson(look);
  if (goal.childId === undefined) return askForPlan(look);
  const child = await tx.runs.get(goal.childId);
  if (child.endedAt === null) return;
  if (child.status === "cancelled") return { status: "cancelled", result: null, error: child.error };
  if (goal.phase === "executing") return afterExecution(look, child);

  hear(look, answerOf(child), child.error ?? undefined);
  if (child.failure && FINAL_FAILURES.includes(child.failure))
    return failed(`its ${child.terms.awaitedBy} failed: ${child.error}`, child.failure);
  return goal.phase === "planning" ? afterPlanner(look, child) : afterVerifier(look, child);
}

export function failed(error: string, failure: FailureClass): RunEnding {
  return { status: "failed", result: null, error, failure };
}

async function askForPlan(look: Look): Promise<void> {
  const { tx, goal } = look;
  await askAgent(look, "planner", plannerBrief(goal, look, await blackboardOf(tx, goal.plans)));
}

async function afterPlanner(look: Look, planner: Run): Promise<Next> {
  const { tx, run, goal, engine } = look;
  const board = await blackboardOf(tx, goal.plans);
  const proposal = answerOf(planner);
  const judgement =
    planner.status === "succeeded"
      ? judge(proposal, {
          ...look,
          ...engine,
          modelCallsLeft: await modelCallsLeft(look),
          finishedAmong: (steps) => carry(board, steps).finished,
        })
      : refused([`The planner failed: ${planner.error}`]);
  const plan = { proposal, ...judgement, carried: carry(board, judgement.checked?.definition.steps ?? []).finished };
  goal.plans.push(plan);
  const detail = JSON.stringify({ id: run.id, plan: goal.plans.length, verdict: plan.verdict });
  await recordChange(tx, { actor: COORDINATOR, action: "goals.gate", detail });

  goal.refusals = plan.verdict === "refused" ? goal.refusals + 1 : 0;
  if (plan.verdict === "refused") return replan(look, `the gate refused it:\n${listed(plan.reasons)}`);
  return plan.verdict === "review" ? askPerson(look, "review", reviewText(goal, plan)) : execute(look, plan);
}

async function modelCallsLeft({ tx, run }: Look): Promise<number> {
  const ledgers = await tx.spending.read(run.allowances.map(({ scope }) => scope));
  return Math.min(...accountsOf(run.allowances, ledgers).map((account) => roomOf(account, "steps")));
}

async function afterPerson(look: Look): Promise<Next> {
  const { goal } = look;
  const decision = await decisionOn(look);
  if (!decision) return;
  hear(look, decision.words);
  if (goal.phase === "stuck") {
    if (!decision.isApproved) return failed(`it was stuck, and going on was ${decision.words}`, "policy_denied");
    goal.refusals = 0;
    goal.stalls = 0;
    return askForPlan(look);
  }
  const plan = lastPlan(look);
  plan.decision = decision.words;
  return decision.isApproved ? execute(look, plan) : failed(`its plan was ${decision.words}`, "policy_denied");
}

async function execute(look: Look, plan: Plan): Promise<void> {
  const { tx, run, goal, agent } = look;
  if (!plan.checked) throw new Error("A plan that the gate refused cannot be carried out.");
  const { definition, tools } = plan.checked;
  const { units } = carry(await blackboardOf(tx, goal.plans), definition.steps);
  plan.workflowId = await startWorkflow(
    tx,
    { definition: { ...definition, name: `plan-${goal.plans.length}` }, called: {}, inputs: { goal: goal.text } },
    {
      parent: run,
      agent,
      awaitedBy: "plan",
      terms: { agents: usableAgents(look).map(({ id }) => id), toolRules: [{ allow: tools }] },
      carried: { units, keyPrefix: run.id },
    },
  );
  goal.phase = "executing";
  goal.childId = plan.workflowId;
}

async function afterExecution(look: Look, workflow: Run): Promise<Next> {
  if (workflow.status === "succeeded") return verify(look);
  const failures = (await workOf(look.tx, lastPlan(look))).flatMap(({ unit }) =>
    unit.status === "failed" ? (unit.failure ?? "permanent") : [],
  );
  // With no step at fault, somebody stopped the workflow or it broke down.
  const final = failures.length === 0 ? "permanent" : failures.find((failure) => FINAL_FAILURES.includes(failure));
  const error = workflow.error ?? "its workflow failed";
  if (!final) return fallShort(look, error);
  lastPlan(look).shortfall = error;
  return failed(error, final);
}

async function verify(look: Look): Promise<void> {
  const { tx, goal } = look;
  await askAgent(look, "verifier", verifierBrief(goal, await resultOf(look), await blackboardOf(tx, goal.plans)));
}

/** A verifier that gives no verdict has passed nothing. */
async function afterVerifier(look: Look, verifier: Run): Promise<Next> {
  const { data: verdict } = verdictSchema.safeParse(answerOf(verifier));
  if (verdict?.pass) return { status: "succeeded", result: await resultOf(look), error: null };
  if (verdict) return fallShort(look, `the verifier misses this: ${verdict.missing || "(it did not say)"}`);
  const { messages } = look.goal;
  const sincePlanned = messages.slice(messages.findLastIndex(({ sender }) => sender === "planner"));
  if (sincePlanned.filter(({ sender }) => sender === "verifier").length < VERIFIER_TRIES) return verify(look);
  const cause = verifier.error ?? "its answer was not one";
  const place = `switchyard workflow show ${lastPlan(look).workflowId}`;
  return failed(`the verifier gave no verdict (${cause}). The unverified result is in: ${place}`, "invalid_output");
}

async function fallShort(look: Look, shortfall: string): Promise<Next> {
  const { tx, goal } = look;
  lastPlan(look).shortfall = shortfall;
  goal.stalls = (await hasProgressed(tx, goal.plans)) ? 0 : goal.stalls + 1;
  return replan(look, shortfall);
}

/** `why` says what was wrong with the last plan. */
async function replan(look: Look, why: string): Promise<Next> {
  const { goal, run, config } = look;
  const { maxPlans, maxRefusals, maxStalls } = config.coordinator;
  if (goal.plans.length >= maxPlans)
    return failed(
      `it has had ${plural(maxPlans, "plan")} (coordinator.maxPlans). As for the last, ${why}`,
      "permanent",
    );
  if (goal.refusals < maxRefusals && goal.stalls < maxStalls) return askForPlan(look);
  const trouble =
    goal.refusals >= maxRefusals
      ? `${plural(goal.refusals, "plan was", "plans were")} refused`
      : `${plural(goal.stalls, "plan")} finished nothing new`;
  const choice = "Approve to have it planned again, or deny to end it.";
  return askPerson(look, "stuck", `The goal "${run.label}" is stuck: ${trouble}. ${choice}\n\nAs for the last, ${why}`);
}

async function resultOf(look: Look): Promise<string> {
  return (await look.tx.runs.get(lastPlan(look).workflowId ?? "")).result ?? "";
}

function lastPlan({ goal, run }: Look): Plan {
  const plan = goal.plans.at(-1);
  if (!plan) throw new Error(`The goal ${run.id} has no plan.`);
  return plan;
}
