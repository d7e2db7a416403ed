// Workflows as the terminal shows them.
import { clip, plural, type WorkflowDetail, type WorkflowFile, type WorkflowSummary } from "@switchyard/protocol";
import { ago, dollars, oneLine, table } from "../output.ts";

const MAX_CELL_CHARS = 80;

type Unit = WorkflowDetail["units"][number];

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
}

/** A running step may in fact be waiting, or being checked. */
export function stateOf({ status, stage, attempts }: Unit): string {
  if (status !== "running") return status;
  const waitsFor = attempts.at(-1)?.waitsFor;
  if (waitsFor === "person") return "waiting for a person";
  if (waitsFor === "event") return "waiting";
  return stage === "verify" || stage === "critic" ? "being checked" : "running";
}

export function runReport(run: WorkflowDetail): string {
  const rows = run.units.map((unit) => [
    unit.key,
    stateOf(unit),
    unit.agentId ?? "",
    String(unit.attempts.filter(({ stage }) => stage === "work").length),
    dollars(unit.attempts.reduce((sum, { usd }) => sum + usd, 0)),
    clip(
      oneLine(unit.error ?? (unit.status === "succeeded" ? asText(unit.output) : (unit.input ?? ""))),
      MAX_CELL_CHARS,
    ),
  ]);
  const state = run.isUndoing ? "undoing its steps" : run.status;
  return [
    oneLine(`${run.name} (${run.id}): ${state}, ${plural(run.tokens, "token")}, ${dollars(run.usd)}`),
    ...(run.continuedAs ? [`It was taken up again as ${run.continuedAs}.`] : []),
    "",
    ...table([["STEP", "STATUS", "AGENT", "ATTEMPTS", "COST", "OUTPUT"], ...rows]),
    "",
    run.status === "succeeded" ? asText(run.output) : (run.error ?? ""),
  ]
    .join("\n")
    .trimEnd();
}

/** One step in full, with its items and its undo. */
export function stepReport(units: Unit[]): string {
  const parts = units.map((unit) => {
    const attempts = unit.attempts.map(({ runId, stage, status, error, why }) => [
      runId,
      stage,
      status,
      error ?? why ?? "",
    ]);
    return [
      `${unit.key}: ${stateOf(unit)}${unit.agentId ? `, by ${unit.agentId} (${unit.route})` : ""}`,
      ...table(attempts),
      ...(unit.input === undefined ? [] : ["", "Input:", unit.input]),
      ...(unit.status === "succeeded" ? ["", "Output:", asText(unit.output)] : []),
      ...(unit.error === undefined ? [] : ["", "Error:", unit.error]),
    ].join("\n");
  });
  return parts.join("\n\n");
}

export function runTable(runs: WorkflowSummary[], now: number): string {
  const rows = runs.map(({ id, name, status, stepsDone, stepCount, senderName, createdAt }) => [
    id,
    name,
    status,
    `${stepsDone}/${stepCount}`,
    senderName,
    ago(createdAt, now),
  ]);
  return table([["ID", "WORKFLOW", "STATUS", "STEPS", "BY", "STARTED"], ...rows]).join("\n");
}

export function fileTable(files: WorkflowFile[]): string {
  const rows = files.map(({ name, inputs, problems, description = "", isBuiltIn }) => [
    isBuiltIn ? `${name} (built in)` : name,
    Object.entries(inputs)
      .map(([input, { default: usual }]) => (usual === undefined ? input : `[${input}]`))
      .join(" "),
    problems.length > 0 ? `Cannot start: ${plural(problems.length, "fault")}` : clip(description, MAX_CELL_CHARS),
  ]);
  return table([["NAME", "INPUTS", "DESCRIPTION"], ...rows]).join("\n");
}
