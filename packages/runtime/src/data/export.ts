// A session's transcript as the text of a file, a page at a time.
import { type Message, type MethodParams, type MethodResult, RequestError } from "@switchyard/protocol";
import type { StoredMessage } from "@switchyard/store";
import type { Services } from "../services.ts";

type Redact = Services["redact"];

interface Format {
  head(session: { key: string; agentId: string }): string;
  entry(stored: StoredMessage, redact: Redact): string;
}

/** One message may be larger, and then is a page by itself. */
const PAGE = { messages: 500, bytes: 1_000_000 };

export const FORMATS: Record<MethodParams<"sessions.export">["format"], Format> = {
  jsonl: {
    head: ({ key, agentId }) => `${JSON.stringify({ type: "session", version: 1, key, agentId })}\n`,
    entry({ message, at, ...stored }, redact) {
      // Signed reasoning is of use only to the provider that made it.
      const shown = { ...message, replay: undefined };
      const line = { type: "message", ...stored, at: new Date(at).toISOString(), ...shown };
      return `${JSON.stringify(line, (_, value: unknown) => (typeof value === "string" ? redact(value) : value))}\n`;
    },
  },
  md: {
    head: ({ key }) => `# Session\n\n${fenced(key)}`,
    entry({ message, at, isWithheld, summary }, redact) {
      const heading = `## ${speakerOf(message)}, ${new Date(at).toISOString()}${isWithheld ? " (withheld from models)" : ""}`;
      const summarised = summary === undefined ? "" : `\n## Summary up to here\n\n${fenced(redact(summary))}`;
      return `\n${[`${heading}\n`, ...blocksOf(message, redact)].join("\n")}${summarised}`;
    },
  },
};

export async function exportSession(
  { store, redact }: Pick<Services, "store" | "redact">,
  { sessionKey, format, after }: MethodParams<"sessions.export">,
): Promise<MethodResult<"sessions.export">> {
  const reports = store.read.sessionReports;
  const agentId = await reports.agentOf(sessionKey);
  if (agentId === undefined) {
    throw new RequestError("not_found", `There is no session "${sessionKey}". \`switchyard sessions\` lists the keys.`);
  }
  const { messages, hasMore } = await reports.page(sessionKey, after ?? 0, PAGE);
  const head = after === undefined ? FORMATS[format].head({ key: sessionKey, agentId }) : "";
  return {
    text: head + messages.map((stored) => FORMATS[format].entry(stored, redact)).join(""),
    next: hasMore ? (messages.at(-1)?.id ?? null) : null,
  };
}

function speakerOf(message: Message): string {
  if (message.role === "tool") return message.isError ? "Tool error" : "Tool result";
  return message.role === "user" ? "User" : "Assistant";
}

/** Whatever a person, a model or a tool wrote is inside a fence, so none of it is read as Markdown or HTML. */
function blocksOf(message: Message, redact: Redact): string[] {
  if (message.role === "assistant") {
    const calls = message.toolCalls.map(({ name, args }) => `${name} ${JSON.stringify(args, null, 2)}`);
    return [
      ...(message.text ? [fenced(redact(message.text))] : []),
      ...calls.map((call) => `Calls:\n\n${fenced(redact(call))}`),
    ];
  }
  return message.content.map((part) =>
    part.type === "text" ? fenced(redact(part.text)) : "An image, which the JSONL export holds.\n",
  );
}

/** Only a run of backticks as long as the opening one can close a fence. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}\n`;
}
