// Every input opens with a line from the gateway that says where it comes from. Its brackets are taken out of
// all other text, so nobody else can write such a line or end one.
import { type ContentPart, clip, textContent, type UserMessage, withoutBrackets } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";

const MAX_LABEL_CHARS = 60;

export function framed(header: string, text: string, images: ContentPart[] = []): UserMessage {
  const line = `⟦${withoutBrackets(header).replace(/\s+/g, " ")}⟧`;
  return { role: "user", content: [...textContent(`${line}\n${withoutBrackets(text)}`), ...images] };
}

/** Several inputs as one, with their images after the text. */
export function joined(inputs: UserMessage[]): UserMessage {
  const parts = inputs.flatMap((input) => input.content);
  const texts = parts.flatMap((part) => (part.type === "text" ? part.text : []));
  return {
    role: "user",
    content: [...textContent(texts.join("\n")), ...parts.filter((part) => part.type === "image")],
  };
}

/** One short line, safe inside a header. */
export function labelOf(text: string): string {
  const start = text.trim().slice(0, MAX_LABEL_CHARS * 4);
  return clip(start.replace(/[\s\p{Cc}"]+/gu, " ").trim(), MAX_LABEL_CHARS);
}

/** How a background run ended, from the runtime's own knowledge and not from what the run claims. */
export function outcomeOf(run: Run): string {
  const artifacts = Object.entries(run.artifacts).map(([name, value]) => `\n\n${name}: ${value}`);
  return endingOf(run) + artifacts.join("");
}

function endingOf(run: Run): string {
  if (run.status === "succeeded") return run.result ?? "";
  const ending = run.status === "cancelled" ? "It was cancelled" : "It failed";
  const partial = run.result ? `\n\nPartial output, which may be incomplete:\n${run.result}` : "";
  return `${ending}: ${run.error}${partial}`;
}

export function reportMessage(run: Run): UserMessage {
  const status = run.status === "succeeded" ? "done" : run.status;
  const source = run.kind === "command" ? "a command" : `session ${run.sessionKey}`;
  const header = `Background result: "${run.label}", ${status}, run ${run.id}, ${source}`;
  return framed(header, outcomeOf(run));
}

/** For a person, when no agent can pass the result on. */
export function reportNotice(run: Run): string {
  return `Background task "${run.label}":\n\n${outcomeOf(run)}`;
}
