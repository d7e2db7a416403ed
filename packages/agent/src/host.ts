// What the loop needs from whoever runs it. The loop itself stores nothing and knows no channel.
import type { ModelFailure, ModelReply, ModelRequest, ModelResult, ToolSpec } from "@switchyard/models";
import type { FailureClass, ModelSpec, ToolCall, TranscriptEntry, WaitReason, Withheld } from "@switchyard/protocol";

export type RequestWith = (input: readonly TranscriptEntry[]) => ModelRequest | undefined;

/** Each method that stores something resolves once it is safe, with `history` brought up to date. */
export interface LoopHost {
  readonly runId: string;
  readonly system: string;
  readonly tools: readonly ToolSpec[];
  /** The tools that are meant to be called again and again. */
  readonly pollingTools: readonly string[];
  readonly history: readonly TranscriptEntry[];
  /** What stands for a reply with nothing to show: some text, empty for silence, or nothing if it is a fault. */
  answerForSilence(): string | undefined;
  /**
   * Appends any waiting input. Where `requestWith` can already tell the step's request, the host may pay for it in the
   * same commit. It then returns that request, which must be the next that is made.
   */
  beginStep(requestWith?: RequestWith): Promise<ModelRequest | undefined>;
  /** Gives nothing when the budget is spent. */
  callModel(request: ModelRequest): Promise<ModelResult | undefined>;
  /** Asks one model, unseen and within the budget, only to learn whether it takes the request. */
  probeModel(model: ModelSpec, request: ModelRequest): Promise<ModelResult | undefined>;
  recordReply(reply: ModelReply): Promise<void>;
  /** Runs or refuses the calls, and appends their results. Gives a reason when the run must wait before its next step. */
  runTools(calls: readonly ToolCall[]): Promise<WaitReason | undefined>;
  withhold(entry: TranscriptEntry, withheld: Withheld, failure: ModelFailure): Promise<void>;
}

export type LoopOutcome =
  /** The reply is not yet recorded, so that the host can store it with the run's end. Silence has no text. */
  | { kind: "answer"; reply: Pick<ModelReply, "message">; text: string }
  | { kind: "waiting"; reason: WaitReason }
  | { kind: "out-of-budget" }
  | { kind: "failed"; failure: FailureClass; reason: string };
