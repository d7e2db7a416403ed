// Every input opens with one line from the gateway that says where it comes from. Nothing that a sender
// chooses can end that line or begin another.
import { type ContentPart, clip, textContent, type UserMessage } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";

const MAX_LABEL_CHARS = 60;

export function framed(header: string, text: string, images: ContentPart[] = []): UserMessage {
  return { role: "user", content: [...textContent(`[${header}]\n${text}`), ...images] };
}

/** One short line, safe inside a header. */
export function labelOf(text: string): string {
  const start = text.trim().slice(0, MAX_LABEL_CHARS * 4);
  return clip(start.replace(/[\s\p{Cc}[\]"]+/gu, " ").trim(), MAX_LABEL_CHARS);
}

/** How a background run ended, from the runtime's own knowledge and not from what the run claims. */
export function outcomeOf(run: Run): string {
  if (run.status === "succeeded") return run.result ?? "";
  const ending = run.status === "cancelled" ? "It was cancelled" : "It failed";
  const partial = run.result ? `\n\nPartial output, which may be incomplete:\n${run.result}` : "";
  return `${ending}: ${run.error}${partial}`;
}

export function reportMessage(run: Run): UserMessage {
  const status = run.status === "succeeded" ? "done" : run.status;
  const header = `Background result: "${run.label}", ${status}, run ${run.id}, session ${run.sessionKey}`;
  return framed(header, outcomeOf(run));
}

/** For a person, when no agent can pass the result on. */
export function reportNotice(run: Run): string {
  return `Background task "${run.label}":\n\n${outcomeOf(run)}`;
}
