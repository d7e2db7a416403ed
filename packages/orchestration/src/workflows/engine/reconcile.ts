// A workflow's job. Each time that it is woken it looks at everything, in one transaction, so a crash loses nothing.
import { endRun } from "@switchyard/runtime";
import type { Lease, RunEnding } from "@switchyard/store";
import { asText, ExpressionError, renderValue } from "../expressions.ts";
import { goForward } from "./forward.ts";
import { park } from "./park.ts";
import { type Engine, Pass } from "./pass.ts";
import { rollBack } from "./rollback.ts";

export function reconcile(engine: Engine, lease: Lease): Promise<void> {
  return lease.transaction(async (tx) => {
    const pass = await Pass.open(engine, tx, lease.job.subject);
    if (!pass) throw new Error(`The workflow ${lease.job.subject} is missing from the store.`);
    const { run, config } = pass;
    // Its own changes to its children would otherwise wake it again.
    await tx.runs.checkpoint({ ...run, status: "running", waitsFor: null });

    let ending: RunEnding | undefined;
    do ending = run.control.isPaused ? undefined : await look(pass);
    while ((await pass.save()) && !ending);

    if (ending) {
      await lease.finish(tx);
      await endRun(tx, run.id, ending, { config });
      return;
    }
    await park(tx, lease, run, "children");
  });
}

async function look(pass: Pass): Promise<RunEnding | undefined> {
  const { state } = pass.flow;
  if (state.failure === undefined) {
    const outcome = await goForward(pass);
    if (outcome === undefined) return undefined;
    if (outcome !== "done") state.failure = `the step ${outcome.key} failed: ${outcome.error}`;
    else if (settleOutput(pass)) return { status: "succeeded", result: asText(state.output), error: null };
  }
  const undoing = await rollBack(pass);
  if (undoing === undefined) return undefined;
  if (state.undoes && undoing.isComplete) return { status: "succeeded", result: undoing.report, error: null };
  const error = `${state.failure?.replace(/\.?$/, ".")} ${undoing.report}`.trim();
  // A caller must not retry on top of what could not be undone, nor ask again for what was refused.
  return { status: "failed", result: null, error, failure: undoing.isComplete ? refusalIn(pass) : "policy_denied" };
}

function refusalIn({ units, graph }: Pass): RunEnding["failure"] {
  const failures = [...units.values()].flatMap(({ stepId, failure }) =>
    graph.step(stepId)?.continueOnError ? [] : [failure],
  );
  return (["budget_exceeded", "policy_denied"] as const).find((failure) => failures.includes(failure));
}

/** False when the workflow's own `output` cannot be made. */
function settleOutput(pass: Pass): boolean {
  const { definition, state } = pass.flow;
  const ids = definition.steps.map(({ id }) => id);
  const last = ids.map((id) => pass.unit(id)).findLast(({ status }) => status === "succeeded");
  try {
    state.output =
      definition.output === undefined
        ? last?.output
        : renderValue(pass.engine.evaluator, definition.output, pass.scopeOver(ids));
    return true;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    state.failure = `its output could not be made: ${error.message}`;
    return false;
  }
}
