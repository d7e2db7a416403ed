// Sees when a model has stopped getting anywhere.
import { type AssistantMessage, type TranscriptEntry, textOf } from "@switchyard/protocol";

const MAX_DEFECTIVE_STEPS = 3;
const LONGEST_CYCLE = 3;
const MAX_SAME_RESULTS = 6;
/** Results may differ by no more than a clock. */
const MAX_SAME_CALLS = 25;

interface Step {
  message: AssistantMessage;
  results: string[];
}

export function garblingReason(history: readonly TranscriptEntry[], runId: string): string | undefined {
  const last = stepsSinceInput(history, runId).slice(-MAX_DEFECTIVE_STEPS);
  const isGarbled = ({ message }: Step): boolean => message.toolCalls.some((call) => call.defect);
  if (last.length < MAX_DEFECTIVE_STEPS || !last.every(isGarbled)) return undefined;
  return (
    `the model's tool calls were cut off or garbled ${MAX_DEFECTIVE_STEPS} times in a row, so they did not run. ` +
    "Ask for the work in smaller pieces, or raise the model's maxTokens."
  );
}

/** `polling` names the tools whose job is to be called until something changes. */
export function loopReason(
  history: readonly TranscriptEntry[],
  runId: string,
  polling: readonly string[],
): string | undefined {
  const steps = stepsSinceInput(history, runId).slice(-LONGEST_CYCLE * MAX_SAME_CALLS);
  const names = steps.at(-1)?.message.toolCalls.map((call) => call.name) ?? [];
  if (steps.length < MAX_SAME_RESULTS || names.every((name) => polling.includes(name))) return undefined;
  const calls = steps.map(({ message }) => JSON.stringify(message.toolCalls.map(({ name, args }) => [name, args])));
  const outcomes = steps.map(({ results }, index) => calls[index] + results.toSorted().join());
  if (!endsInCycle(outcomes, MAX_SAME_RESULTS) && !endsInCycle(calls, MAX_SAME_CALLS)) return undefined;
  return `the model kept repeating the same call of ${[...new Set(names)].join(", ")}, and reached the limit on such loops.`;
}

function endsInCycle(items: readonly string[], times: number): boolean {
  for (let period = 1; period <= LONGEST_CYCLE && period * times <= items.length; period += 1) {
    const tail = items.slice(-period * times);
    if (tail.every((item, index) => item === tail[index % period])) return true;
  }
  return false;
}

/** New input gives the model a fresh chance. */
function stepsSinceInput(history: readonly TranscriptEntry[], runId: string): Step[] {
  const start = history.findLastIndex((entry) => entry.message.role === "user" || entry.runId !== runId) + 1;
  const steps: Step[] = [];
  for (const { message } of history.slice(start)) {
    if (message.role === "assistant") steps.push({ message, results: [] });
    else steps.at(-1)?.results.push(textOf(message));
  }
  return steps;
}
