// A tool call of a harness, which arrives in pieces, and how it is put in words.
import type { Diff, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";

export type Action = ToolCallUpdate & { title: string };

/** A field that an update leaves out, or sets to null, keeps its value. */
export function updatedAction(before: Action | undefined, update: ToolCallUpdate): Action {
  const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
  return { toolCallId: update.toolCallId, title: "(untitled)", ...before, ...Object.fromEntries(given) };
}

export function pathsOf({ locations, content }: Action): string[] {
  const places = [...(locations ?? []), ...(content ?? []).filter((part) => part.type === "diff")];
  return [...new Set(places.map(({ path }) => path))];
}

/** All that the harness has said of it. */
export function describeAction(action: Action): string {
  const { title, kind, rawInput, content } = action;
  const input = rawInput === undefined ? "" : JSON.stringify(rawInput, null, 2);
  const paths = pathsOf(action).map((path) => `Path: ${path}`);
  return [`${title} (${kind ?? "other"})`, ...paths, input, ...(content ?? []).map(partText)]
    .filter(Boolean)
    .join("\n");
}

export function resultOf({ content, rawOutput, status }: Action): string {
  const shown = (content ?? []).map(partText).filter(Boolean).join("\n");
  if (shown) return shown;
  if (rawOutput !== undefined) return typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput);
  return status === "completed" || status === "failed" ? `(${status})` : "The harness reported no result.";
}

function partText(part: ToolCallContent): string {
  if (part.type === "diff") return changedLines(part);
  if (part.type !== "content") return "";
  return part.content.type === "text" ? part.content.text : `[${part.content.type}]`;
}

/** Some harnesses send both versions of the whole file, so the lines that they share at either end are left out. */
function changedLines({ path, oldText, newText }: Diff): string {
  const before = oldText ? oldText.split("\n") : [];
  const after = newText.split("\n");
  let start = 0;
  while (start < before.length && before[start] === after[start]) start += 1;
  while (Math.min(before.length, after.length) > start && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  const removed = before.slice(start).map((line) => `- ${line}`);
  const added = after.slice(start).map((line) => `+ ${line}`);
  return [`Change to ${path}:`, ...removed, ...added].join("\n");
}
