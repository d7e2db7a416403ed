// Workflows in words, for a chat or a model.
import { clip, type WorkflowDetail, type WorkflowFile } from "@switchyard/protocol";
import { shortId } from "@switchyard/runtime";
import { asText } from "../expressions.ts";

const MAX_ERROR_CHARS = 300;
const MAX_OUTPUT_CHARS = 2000;

export function wordFile({ name, description, inputs, problems }: WorkflowFile): string {
  const asked = Object.entries(inputs).map(([input, { type, default: usual }]) =>
    usual === undefined ? `${input}=<${type}>` : `[${input}=<${type}>]`,
  );
  const remark = problems.length > 0 ? "It has faults, and cannot be started." : description?.trim();
  return [[name, ...asked].join(" "), remark].filter(Boolean).join(": ");
}

export function wordRun({ id, name, status, error, output, units }: WorkflowDetail): string {
  const steps = units
    .filter((unit) => unit.index === undefined)
    .map((unit) => `${unit.key}: ${unit.status}${unit.error ? ` (${clip(unit.error, MAX_ERROR_CHARS)})` : ""}`);
  const ending = status === "succeeded" ? asText(output) : (error ?? "");
  return [`${name} (${shortId(id)}): ${status}`, ...steps, "", clip(ending, MAX_OUTPUT_CHARS)].join("\n").trim();
}
