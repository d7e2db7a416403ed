// A step is of one kind, and a key that its kind would ignore is a fault.
import { kindsOf, type Step, type StepKind, stepSchema } from "@switchyard/protocol";
import { timeWithOffset } from "../times.ts";
import { type Report, within } from "./surroundings.ts";

const MARKS: Record<StepKind, string> = {
  agent: "prompt",
  tool: "tool",
  approval: "approval",
  wait: "wait",
  workflow: "workflow",
  merge: "merge",
};

const AGENT_KEYS = ["agent", "capability", "role", "model", "allowed", "ownedPaths", "isolation", "repo"] as const;

/** A key that is not listed suits every kind. */
const KINDS_OF_KEY: [keyof Step, StepKind[]][] = [
  ...AGENT_KEYS.map((key): [keyof Step, StepKind[]] => [key, ["agent"]]),
  ["args", ["tool"]],
  ["as", ["tool"]],
  ["readOnly", ["tool"]],
  ["base", ["agent"]],
  ["idempotent", ["agent", "tool", "workflow"]],
  ["approvers", ["approval"]],
  ["inputs", ["workflow"]],
  ["retries", ["agent", "tool", "workflow", "wait"]],
  ["budget", ["agent", "tool", "workflow"]],
  ["timeoutSeconds", ["agent", "tool", "workflow", "approval", "wait"]],
];

export function checkKind(step: Step, report: Report): void {
  checkWork(step, Object.values(MARKS), report);
  if (step.undo) checkWork(step.undo, [MARKS.agent, MARKS.tool], within(report, "undo"));
  if (step.wait) checkWait(step, report);
  for (const key of step.forEach === undefined ? (["maxItems", "parallel", "after"] as const) : []) {
    if (step[key] !== stepSchema.shape[key].parse(undefined))
      report([key], "This means nothing without forEach.", "Add forEach, or remove the key.");
  }
}

function checkWork(work: Partial<Step>, marks: string[], report: Report): void {
  const kinds = kindsOf(work);
  const [kind] = kinds;
  if (kind === undefined) {
    const remedy = work.agent === undefined ? `Add one of: ${marks.join(", ")}.` : "Give the agent a prompt.";
    return report([], "This does not say what to do.", remedy);
  }
  if (kinds.length > 1) {
    const found = kinds.map((each) => MARKS[each]).join(" and ");
    return report([], `This has ${found}, and can only do one thing.`, "Make a step of each, and join them by needs.");
  }
  for (const [key, suited] of KINDS_OF_KEY) {
    if (work[key] === undefined || suited.includes(kind)) continue;
    const remedy = key === "agent" && kind === "tool" ? 'Name the agent with "as".' : "Remove it.";
    report([key], `This means nothing beside ${MARKS[kind]}.`, remedy);
  }
  if (kind !== "agent") return;
  if (work.prompt?.trim() === "") report(["prompt"], "The prompt is empty.", "Say what the agent is to do.");
  if (work.agent !== undefined && work.capability !== undefined)
    report(["capability"], "This means nothing beside agent.", "Keep one of the two.");
  for (const key of ["repo", "base"] as const) {
    if (work[key] !== undefined && work.isolation === undefined && work.role === undefined)
      report([key], "This means nothing without a worktree.", "Add isolation: worktree, or remove the key.");
  }
}

function checkWait({ wait = {}, timeoutSeconds }: Step, report: Report): void {
  const { seconds, until, event } = wait;
  if ([seconds, until, event].filter((end) => end !== undefined).length !== 1)
    report(["wait"], "A wait has exactly one end.", "Give one of seconds, until and event.");
  if (event === undefined && timeoutSeconds !== undefined)
    report(["timeoutSeconds"], "Only a wait for an event can time out.", "Remove it.");
  if (typeof seconds === "string" && !seconds.includes("${{"))
    report(["wait", "seconds"], "This is no number of seconds up to a year.", "Write one such as 300.");
  if (until !== undefined && !until.includes("${{") && !timeWithOffset(until))
    report(["wait", "until"], "This is no ISO time with an offset.", "Write one such as 2030-01-31T09:00:00+01:00.");
}
