// The seam between what all providers share and the code for one API.
import type { ModelSpec, Usage } from "@switchyard/protocol";
import type { AnswerText } from "./answer-text.ts";
import type { ModelReply, ModelRequest } from "./call.ts";
import type { ModelFacts } from "./catalogue.ts";
import type { Watchdog } from "./watchdog.ts";

export interface Prompt extends ModelRequest {
  model: ModelSpec;
  facts: ModelFacts;
  /** Absent when nobody knows the model's limit, so that the server may choose. */
  maxTokens?: number;
}

/** A tool call as the provider sent it. */
export interface DraftCall {
  id: string;
  name: string;
  json: string;
}

/** A complete reply, apart from its text. */
export interface Draft {
  calls: DraftCall[];
  stop: ModelReply["stop"];
  /** Has `usd` when the provider states what it charged. */
  usage: Usage | undefined;
  /** JSON that this adapter gets back as the message's `replay.data`. */
  replay: unknown;
}

/** Makes one request, with messages that `prepareHistory` has cleaned. Throws unless the reply is complete. */
export type Adapter = (prompt: Prompt, answer: AnswerText, watchdog: Watchdog) => Promise<Draft>;
