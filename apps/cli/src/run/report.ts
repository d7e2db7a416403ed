// Runs, for a person to read.
import { budgetUse, clip, type MethodResult, type Peek, plural, type RunDetail, runState } from "@switchyard/protocol";
import { section } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { ago, dollars, duration, oneLine, table, timestamp } from "../output.ts";

const MAX_LABEL_CHARS = 60;

export function runTable(runs: RunDetail[], now: number): string {
  const rows = runs.map((run) => {
    return [run.id, runState(run), run.agentId, run.kind, ago(run.createdAt, now), dollars(run.usd), labelOf(run)];
  });
  return table([["ID", "STATUS", "AGENT", "KIND", "BEGAN", "COST", "TASK"], ...rows]).join("\n");
}

export function runReport({ run, tree }: MethodResult<"runs.get">, now: number): string {
  return [
    section(`Run ${run.id} (${runState(run)})`, table(factsOf(run, now))).trimStart(),
    ...(tree.length > 1 ? [section("Tree", treeLines(tree, run.rootId, now))] : []),
    ...resultOf(run),
  ].join("\n");
}

export function peekReport(peek: Peek, now: number): string {
  const { run, waitingOn, budgets, retriedAs, contract, steps } = peek;
  const facts = table([
    ...factsOf(run, now),
    ...waitingOn.map((awaited) => ["Waits for:", awaited]),
    ...budgets.map((budget) => ["Budget:", budgetUse(budget)]),
    ...(retriedAs ? [["Retried as:", retriedAs]] : []),
  ]);
  const clauses = Object.entries(contract).flatMap(([name, text]) => `${name}: ${text}`.split("\n"));
  return [
    section(`Run ${run.id} (${runState(run)})`, facts).trimStart(),
    ...(clauses.length > 0 ? [section("Contract", clauses)] : []),
    ...steps.map(stepReport),
    ...outcomeReport(peek),
  ].join("\n");
}

/** The text is indented, so that it cannot pose as a heading. */
export function stepReport({ at, role, text }: Peek["steps"][number]): string {
  return section(`${timestamp(at)} ${role}`, text.split("\n"));
}

/** Leaves out a result that the last step has shown. */
export function outcomeReport({ run, artifacts, steps }: Peek): string[] {
  return [
    ...(steps.at(-1)?.text === run.result ? [] : resultOf(run)),
    ...Object.entries(artifacts).map(([name, text]) => section(`Artifact: ${oneLine(name)}`, text.split("\n"))),
  ];
}

function factsOf(run: RunDetail, now: number): string[][] {
  return [
    ["Task:", run.label],
    ["Agent:", run.agentId],
    ["Asked by:", `${run.senderName} on ${run.channel}`],
    ["Began:", timestamp(run.createdAt)],
    ["Used:", `${plural(run.steps, "step")}, ${plural(run.tokens, "token")}, ${dollars(run.usd)}, ${timeOf(run, now)}`],
    ...(run.node ? [["Node:", run.node]] : []),
    ...(run.restarts > 0 ? [["Restarts:", String(run.restarts)]] : []),
    ...(run.status === "failed" && run.failure ? [["Failure:", run.failure]] : []),
    ...(run.error ? [["Cause:", run.error]] : []),
    ...(run.status === "waiting" && run.waitsFor === "person"
      ? [["To decide:", commandLine("approvals", "list")]]
      : []),
    ["Transcript:", commandLine("sessions", "show", run.sessionKey, "--run", run.id)],
  ];
}

function resultOf({ result, status }: Peek["run"]): string[] {
  return result ? [section(status === "succeeded" ? "Result" : "Partial result", result.split("\n"))] : [];
}

function treeLines(tree: RunDetail[], rootId: string, now: number): string[] {
  const linesOf = (run: RunDetail, indent: string): string[] => [
    `${indent}${[run.id, runState(run), run.agentId, timeOf(run, now), dollars(run.usd), labelOf(run)].join("  ")}`,
    ...tree.filter(({ parentId }) => parentId === run.id).flatMap((child) => linesOf(child, `${indent}  `)),
  ];
  return tree.filter(({ id }) => id === rootId).flatMap((root) => linesOf(root, ""));
}

function timeOf({ createdAt, endedAt }: RunDetail, now: number): string {
  return duration(((endedAt ?? now) - createdAt) / 1000);
}

function labelOf({ label }: RunDetail): string {
  return clip(oneLine(label), MAX_LABEL_CHARS);
}
