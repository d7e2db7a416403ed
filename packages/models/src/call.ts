// What a caller gives to a model and gets back, whichever provider serves it.
import type {
  AssistantMessage,
  FileContent,
  Message,
  ModelChain,
  ModelSpec,
  ThinkLevel,
  Usage,
} from "@switchyard/protocol";

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema of type `object`. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  /** Opens with a user message, and every tool call is followed by its result. Roles may repeat. */
  messages: readonly Message[];
  /** Earlier messages of the conversation are left out, such as for a summary. */
  isAbridged?: boolean;
  tools: readonly ToolSpec[];
  /** Lowers the model's own output limit. */
  maxTokens?: number;
  /** How hard a model that can reason should. Absent: the provider's default. */
  think?: ThinkLevel;
  /** Equal for the requests of one conversation, for providers that route their cache by a key. */
  cacheKey?: string;
}

export type FailureKind =
  | "overflow"
  | "billing"
  | "rate"
  | "transient"
  | "timeout"
  | "auth"
  /** The provider does not know the model or the path. */
  | "missing"
  /** The provider refuses something in the request, so the same request would fail again. */
  | "rejected";

export interface ModelFailure {
  model: ModelSpec;
  kind: FailureKind;
  /** The cause and the remedy, in words that a person in a chat can be shown. */
  message: string;
}

export interface ModelReply {
  kind: "reply";
  model: ModelSpec;
  message: AssistantMessage;
  /** After `length` or `refusal`, every tool call has a `defect`. */
  stop: "end" | "length" | "refusal";
  usage: Usage;
}

/** `failures` holds the last failure of each model, in the chain's order. */
export type ModelResult = ModelReply | { kind: "failed"; failures: ModelFailure[] };

export interface CallOptions {
  signal: AbortSignal;
  /** The whole answer text of the current attempt so far. A new attempt starts over. */
  onText?: (textSoFar: string) => void;
  /** Whenever the provider sends anything, reasoning included. */
  onProgress?: () => void;
  /** Each failed attempt, whether or not another follows. */
  onFailure?: (failure: ModelFailure) => void;
}

export interface Models {
  /** Retries and falls back within bounds. Rejects only with the signal's reason. */
  call(chain: ModelChain, request: ModelRequest, options: CallOptions): Promise<ModelResult>;
  /** Tries once. Rejects with an error that gives the cause and the remedy. */
  transcribe(model: ModelSpec, audio: FileContent, signal: AbortSignal): Promise<string>;
  /** One vector for each text, all of one length. Tries once, and rejects as `transcribe` does. */
  embed(model: ModelSpec, texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]>;
  /** The models that failed lately and are tried last until `retryAt`. */
  troubled(): { model: string; problem: string; retryAt: number }[];
}
