// Where a conversation may be cut: never between a call and its result, nor between a request and its answer.
import type { TranscriptEntry } from "@switchyard/protocol";
import { estimateHistoryTokens, tailStart } from "./tokens.ts";

export interface CutRules {
  runId: string;
  hasOneTask: boolean;
  /** Other runs, which still wait for the outcome of their last step. */
  unfinishedRuns: readonly string[];
  keepTokens: number;
  /** The newest step or turn stays beyond `keepTokens`, up to this size. */
  newestTokens: number;
}

export interface Cut {
  /** All that comes before the cut. */
  older: TranscriptEntry[];
  /** Those of `older` that must stay in view. */
  kept: TranscriptEntry[];
  recent: TranscriptEntry[];
}

export function planCut(entries: readonly TranscriptEntry[], rules: CutRules): Cut {
  const needed = new Set([
    ...requestsOf(entries, rules.runId, rules),
    ...rules.unfinishedRuns.flatMap((runId) => [...requestsOf(entries, runId, rules), ...lastStepOf(entries, runId)]),
  ]);
  const boundaries = [...entries.keys()].filter((index) => isBoundary(entries, index, rules.runId));
  const earliest = tailStart(entries, rules.keepTokens);
  const last = boundaries.at(-1) ?? entries.length;
  const newest = entries.slice(last).filter((entry) => !needed.has(entry));
  const fallback = estimateHistoryTokens(newest) <= rules.newestTokens ? last : entries.length;

  const index = boundaries.find((boundary) => boundary >= earliest) ?? fallback;
  const older = entries.slice(0, index);
  return { older, kept: older.filter((entry) => needed.has(entry)), recent: entries.slice(index) };
}

export function tokensFreedBy({ older, kept }: Cut): number {
  return estimateHistoryTokens(older) - estimateHistoryTokens(kept);
}

/** Another run's turn stays whole. This run's may be cut between steps, since its request is kept. */
function isBoundary(entries: readonly TranscriptEntry[], index: number, runId: string): boolean {
  const entry = entries[index];
  const previous = entries[index - 1];
  if (!entry || entry.message.role === "tool") return false;
  if (entry.runId !== previous?.runId) return entry.message.role === "user";
  return entry.runId === runId && (entry.message.role === "assistant" || previous.message.role !== "user");
}

/** A run's unanswered inputs: those that open it and the newest, and as many between them as `keepTokens` allows. */
function requestsOf(entries: readonly TranscriptEntry[], runId: string, rules: CutRules): TranscriptEntry[] {
  const own = entries.filter((entry) => entry.runId === runId);
  const answered = own.findLastIndex(({ message }) => message.role === "assistant" && message.toolCalls.length === 0);
  const unanswered = own.slice(answered + 1);
  const inputs = unanswered.filter(({ message }) => message.role === "user");
  const newest = inputs.slice(Math.min(tailStart(inputs, rules.keepTokens), inputs.length - 1));
  return [...leadingInputs(rules.hasOneTask ? own : unanswered), ...newest];
}

function leadingInputs(entries: TranscriptEntry[]): TranscriptEntry[] {
  const end = entries.findIndex(({ message }) => message.role !== "user");
  return end < 0 ? entries : entries.slice(0, end);
}

function lastStepOf(entries: readonly TranscriptEntry[], runId: string): TranscriptEntry[] {
  const own = entries.filter((entry) => entry.runId === runId);
  const step = own.findLastIndex(({ message }) => message.role === "assistant");
  return step < 0 ? [] : own.slice(step);
}
