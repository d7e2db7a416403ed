// What the summarising engine needs from whoever runs it.
import type { ModelRequest, ModelResult, ToolSpec } from "@switchyard/models";
import type { ContextState, ModelSpec, Summary, TranscriptEntry, UserMessage } from "@switchyard/protocol";

export interface ContextSettings {
  /** The first choice for steps, and that for summaries. */
  model: ModelSpec;
  summaryModel: ModelSpec;
  contextTokens?: number;
  keepRecentTokens?: number;
  pruneToolResults: boolean;
  /** The run's first input is its task, and stays in view even after the run has answered once. */
  hasOneTask: boolean;
}

export interface Compaction {
  summary: Summary;
  keptIds: number[];
  /** What is worth remembering beyond this conversation. May be empty. */
  notes: string;
}

/** Each method that stores something resolves once it is safe, with `history` and `state` brought up to date. */
export interface ContextHost {
  readonly runId: string;
  readonly system: string;
  readonly tools: readonly ToolSpec[];
  readonly settings: ContextSettings;
  readonly history: readonly TranscriptEntry[];
  readonly state: ContextState;
  now(): number;
  /** Text as data, under a header that only the gateway can write. */
  frame(header: string, text: string): UserMessage;
  /** The conversation's other runs that have not ended. */
  unfinishedRuns(): Promise<string[]>;
  /** Unseen, within the budget and a time limit. Gives nothing when the budget is spent. */
  callSummariser(request: ModelRequest): Promise<ModelResult | undefined>;
  saveState(changes: ContextState): Promise<void>;
  /** Saves the notes, and then the summary together with the window's new start. */
  saveCompaction(compaction: Compaction): Promise<void>;
  saveFailure(failure: NonNullable<ContextState["failure"]>): Promise<void>;
}
