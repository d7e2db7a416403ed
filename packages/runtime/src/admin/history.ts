// What has been said and done: sessions, transcripts, runs and their cost.
import { visibleAnswer } from "@switchyard/agent";
import {
  clip,
  type Message,
  type MethodHandlers,
  RequestError,
  type TranscriptItem,
  textOf,
} from "@switchyard/protocol";
import type { StoredMessage } from "@switchyard/store";
import { findRun, LIST_COMMAND } from "../control/lookup.ts";
import { cancelRun } from "../runs/cancel.ts";
import type { Services } from "../services.ts";

export type HistoryMethods = MethodHandlers<
  "sessions.list" | "sessions.transcript" | "runs.list" | "runs.get" | "runs.cancel" | "usage.report"
>;

const MAX_TEXT_CHARS = 50_000;
const MAX_ARGS_CHARS = 10_000;
const MAX_TREE_RUNS = 1000;
const EXCERPT_CHARS = 160;

export function historyMethods({ store, config, redact }: Services): HistoryMethods {
  const { read } = store;
  return {
    async "sessions.list"(filter) {
      const sessions = await read.sessionReports.list(filter);
      const words = filter.search?.toLowerCase() ?? "";
      return sessions.flatMap((session) => {
        const stored = session.sample ? shownText(session.sample) : "";
        const masked = redact(stored);
        // A hit inside a secret would let it be guessed letter by letter.
        const isInSecret = stored.toLowerCase().includes(words) && !masked.toLowerCase().includes(words);
        return isInSecret ? [] : { ...session, excerpt: excerptOf(masked, words) };
      });
    },
    "sessions.transcript": async (filter) =>
      (await read.sessionReports.messages(filter)).map((stored) => toItem(stored, redact)),
    "runs.list": (filter) => read.runReports.list(filter),
    async "runs.get"({ id: name }) {
      const { id, rootId } = await findRun(read, name, LIST_COMMAND);
      const tree = await read.runReports.list({ rootId, limit: MAX_TREE_RUNS });
      const [run] = await read.runReports.list({ id, limit: 1 });
      if (!run) throw new RequestError("not_found", `The run "${name}" has just been deleted.`);
      // Read last, so that a run that shows as ended has its result.
      const { result = null } = (await read.runs.find(id)) ?? {};
      return { run: { ...run, result }, tree: tree.reverse() };
    },
    "runs.cancel": ({ id }) =>
      store.transaction(async (tx) => ({
        cancelled: await cancelRun(tx, await findRun(tx, id, LIST_COMMAND), "the operator cancelled it.", {
          config: config(),
        }),
      })),
    "usage.report": ({ days, utcOffset = -new Date().getTimezoneOffset() }) => read.modelCalls.byDay(days, utcOffset),
  };
}

function shownText(message: Message): string {
  if (message.role === "assistant") return visibleAnswer(message.text);
  return textOf({ ...message, content: message.content.filter((part) => part.type === "text") });
}

function excerptOf(whole: string, words: string): string {
  const text = whole.replace(/⟦.*⟧/g, "").replace(/\s+/g, " ").trim();
  const start = Math.max(0, text.toLowerCase().indexOf(words) - EXCERPT_CHARS / 4);
  return (start > 0 ? "…" : "") + clip(text.slice(start), EXCERPT_CHARS).toWellFormed();
}

/** Secrets are masked first, since one that is cut in two would not be recognised. */
function toItem({ message, ...stored }: StoredMessage, redact: Services["redact"]): TranscriptItem {
  const item = {
    ...stored,
    role: message.role,
    text: clip(redact(shownText(message)), MAX_TEXT_CHARS),
    summary: stored.summary && redact(stored.summary),
    imageCount: 0,
    toolCalls: [],
  };
  if (message.role === "assistant") {
    const toolCalls = message.toolCalls.map(({ id, name, args }) => ({
      id,
      name,
      args: clip(redact(JSON.stringify(args)), MAX_ARGS_CHARS),
    }));
    return { ...item, toolCalls };
  }
  const imageCount = message.content.filter((part) => part.type === "image").length;
  return { ...item, imageCount, result: message.role === "tool" ? message : undefined };
}
