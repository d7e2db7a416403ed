// Runs, for a person to read.
import { clip, type MethodResult, type RunDetail } from "@switchyard/protocol";
import { section } from "./help.ts";
import { commandLine } from "./invocation.ts";
import { ago, count, dollars, duration, oneLine, table, timestamp } from "./output.ts";

const MAX_LABEL_CHARS = 60;

export function runTable(runs: RunDetail[], now: number): string {
  const rows = runs.map((run) => {
    return [run.id, statusOf(run), run.agentId, run.kind, ago(run.createdAt, now), dollars(run.usd), labelOf(run)];
  });
  return table([["ID", "STATUS", "AGENT", "KIND", "BEGAN", "COST", "TASK"], ...rows]).join("\n");
}

export function runReport({ run, tree }: MethodResult<"runs.get">, now: number): string {
  const facts = table([
    ["Task:", run.label],
    ["Agent:", run.agentId],
    ["Asked by:", `${run.senderName} on ${run.channel}`],
    ["Began:", timestamp(run.createdAt)],
    ["Used:", `${count(run.steps, "step")}, ${count(run.tokens, "token")}, ${dollars(run.usd)}, ${timeOf(run, now)}`],
    ...(run.error ? [["Cause:", run.error]] : []),
    ...(run.status === "waiting" && run.waitsFor === "person"
      ? [["To decide:", commandLine("approvals", "list")]]
      : []),
    ["Transcript:", commandLine("sessions", "show", run.sessionKey, "--run", run.id)],
  ]);
  return [
    section(`Run ${run.id} (${statusOf(run)})`, facts).trimStart(),
    ...(tree.length > 1 ? [section("Tree", treeLines(tree, run.rootId, now))] : []),
    ...(run.result ? [section(run.status === "succeeded" ? "Result" : "Partial result", run.result.split("\n"))] : []),
  ].join("\n");
}

function treeLines(tree: RunDetail[], rootId: string, now: number): string[] {
  const linesOf = (run: RunDetail, indent: string): string[] => [
    `${indent}${[run.id, statusOf(run), run.agentId, timeOf(run, now), dollars(run.usd), labelOf(run)].join("  ")}`,
    ...tree.filter(({ parentId }) => parentId === run.id).flatMap((child) => linesOf(child, `${indent}  `)),
  ];
  return tree.filter(({ id }) => id === rootId).flatMap((root) => linesOf(root, ""));
}

function statusOf({ status, waitsFor }: RunDetail): string {
  if (status !== "waiting" || waitsFor === null) return status;
  return waitsFor === "person" ? "waiting for a person" : "waiting for other runs";
}

function timeOf({ createdAt, endedAt }: RunDetail, now: number): string {
  return duration(((endedAt ?? now) - createdAt) / 1000);
}

function labelOf({ label }: RunDetail): string {
  return clip(oneLine(label), MAX_LABEL_CHARS);
}
