// Workflows in words, for a chat or a model.
import { type Audience, clip, type WorkflowDetail, type WorkflowFile } from "@switchyard/protocol";
import { shortId } from "@switchyard/runtime";
import type { Run } from "@switchyard/store";
import { asText } from "../expressions.ts";

const MAX_ERROR_CHARS = 300;
const MAX_OUTPUT_CHARS = 2000;

/** In a group even an owner sees only the group's, because everyone there reads the answer. */
export function visibleTo(audience: Audience): (run: Run) => boolean {
  return ({ origin }) =>
    audience.isOwner || (origin.audience.kind === audience.kind && origin.audience.id === audience.id);
}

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
