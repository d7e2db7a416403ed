// What a parent learns of a delegated task: its summary and the runtime's own facts, and none of its steps.
import type { Run, Transaction } from "@switchyard/store";
import { clipResult } from "@switchyard/tools";
import type { ToolContext } from "../tools/context.ts";
import { jsonIn } from "./output-schema.ts";

export const NEEDS_FOLLOWUP = "NEEDS_FOLLOWUP";

/** The rest is for the facts around the summaries, and for JSON's escapes. */
const SUMMARY_SHARE = 0.7;

/** Each long text is clipped by itself, so that no task's result falls out of the middle. */
export async function resultsOf(tx: Transaction, context: ToolContext, tasks: readonly Run[]): Promise<object[]> {
  const texts = tasks.length + tasks.filter(({ artifacts }) => Object.keys(artifacts).length > 0).length;
  const maxResultChars = Math.floor((context.maxResultChars * SUMMARY_SHARE) / texts);
  const fit = (text: string): string => clipResult({ ...context, maxResultChars }, text);
  const ledgers = await tx.spending.read(tasks.map(({ id }) => `task:${id}`));

  return tasks.map((run, index) => {
    const ledger = ledgers.find(({ scope }) => scope === `task:${run.id}`);
    const result = run.result ?? "";
    const isDone = run.status === "succeeded";
    const output = isDone && run.terms.outputSchema && result.length <= maxResultChars ? jsonIn(result) : undefined;
    return {
      task: index + 1,
      status: isDone && result.startsWith(NEEDS_FOLLOWUP) ? "needs_followup" : run.status,
      ...(output ? { output: output.value } : { [isDone ? "summary" : "partialOutput"]: fit(result) || undefined }),
      failure: run.failure ?? undefined,
      error: run.error ?? undefined,
      ...Object.fromEntries(Object.entries(run.artifacts).map(([name, text]) => [name, fit(text)])),
      usedFallback: run.terms.task?.isFallback,
      restarts: run.control.restarts?.length,
      runId: run.id,
      usage: { steps: ledger?.steps ?? 0, tokens: ledger?.tokens ?? 0, usd: Number((ledger?.usd ?? 0).toFixed(4)) },
      seconds: Math.round(((run.endedAt ?? run.createdAt) - run.createdAt) / 100) / 10,
    };
  });
}
