// Builds a run's requests, and mends one that is too long or that holds something a provider refuses.
// Nothing leaves a conversation for good until it is known that this helps.
import type { ModelFailure, ModelRequest } from "@switchyard/models";
import { type TranscriptEntry, textContent } from "@switchyard/protocol";
import type { ContextEngine } from "./context/engine.ts";
import { estimateHistoryTokens } from "./context/tokens.ts";
import { assembleMessages, hasImages } from "./history.ts";
import type { LoopHost } from "./host.ts";
import { findRefusedEntry, type Probe } from "./rejection.ts";

const MAX_SEARCHES = 4;
const PROBE_TOKENS = 16;
/** An entry smaller than this is not why a request overflows. */
const LARGE_ENTRY_TOKENS = 1000;

export class Requests {
  readonly #host: LoopHost;
  readonly #context: ContextEngine;
  /** Of the last request. */
  #entries: readonly TranscriptEntry[] = [];
  #searches = 0;
  #hasRepeated = false;

  constructor(host: LoopHost, context: ContextEngine) {
    this.#host = host;
    this.#context = context;
  }

  async next(): Promise<ModelRequest> {
    this.#entries = await this.#context.select();
    return this.#requestOf(this.#entries);
  }

  /** Nothing if the context has work to do first. */
  nextWith(input: readonly TranscriptEntry[]): ModelRequest | undefined {
    const entries = this.#context.selectWith?.(input);
    if (!entries) return undefined;
    this.#entries = entries;
    return this.#requestOf(entries);
  }

  /** Returns why the run must end, unless another try is worth making. `failures` opens with the primary model's. */
  async mend(failures: ModelFailure[]): Promise<string | undefined> {
    const [primary] = failures;
    const causes = failures.map((failure) => `- ${failure.model.ref}: ${failure.message}`);
    const hopeless = `no model could answer.\n${causes.join("\n")}`;
    if (primary?.kind === "rejected" && ++this.#searches <= MAX_SEARCHES) return this.#mendRefusal(primary, hopeless);

    const isOverflow = failures.some((failure) => failure.kind === "overflow");
    const tooLongFor = primary?.kind === "overflow" ? "primary" : "fallback";
    if (isOverflow && (await this.#context.shrink(tooLongFor))) return undefined;
    const largest = primary?.kind === "overflow" ? this.#largestEntry() : undefined;
    if (!primary || !largest) return hopeless;
    return this.#withhold(largest, primary, "the message is too long for the model's context window.");
  }

  async #mendRefusal(rejection: ModelFailure, hopeless: string): Promise<string | undefined> {
    const entries = this.#entries;
    const accepts = this.#probeOf(rejection);
    // The fault may have passed, or may lie in a setting that the probe does not share.
    if ((await accepts(entries)) !== false) {
      if (this.#hasRepeated) return hopeless;
      this.#hasRepeated = true;
      return undefined;
    }

    const refused = await findRefusedEntry(entries, accepts);
    if (!refused || refused.withheld === "all") return hopeless;
    // If its turn is accepted alone, the conversation is too long, in words that we do not recognise.
    const itsTurn = entries.filter((entry) => entry.runId === refused.runId && entry.id <= refused.id);
    const isTooLong = itsTurn[0] !== entries[0] && (await accepts(itsTurn));
    if (isTooLong && (await this.#context.shrink("primary"))) return undefined;
    return this.#withhold(refused, rejection, "the model's provider refused the message itself.");
  }

  /** Returns `ending` when what was left out is the very question. */
  async #withhold(entry: TranscriptEntry, failure: ModelFailure, ending: string): Promise<string | undefined> {
    const withheld = hasImages(entry.message) && !entry.withheld ? "images" : "all";
    await this.#host.withhold(entry, withheld, failure);
    const isTheQuestion = entry.runId === this.#host.runId && entry.message.role === "user";
    return withheld === "all" && isTheQuestion ? ending : undefined;
  }

  #largestEntry(): TranscriptEntry | undefined {
    const sized = this.#entries.map((entry) => ({ entry, tokens: estimateHistoryTokens([entry]) }));
    const [largest] = sized.sort((a, b) => b.tokens - a.tokens);
    return largest && largest.tokens >= LARGE_ENTRY_TOKENS ? largest.entry : undefined;
  }

  #requestOf(entries: readonly TranscriptEntry[]): ModelRequest {
    return { system: this.#host.system, tools: this.#host.tools, messages: assembleMessages(entries) };
  }

  #probeOf(rejection: ModelFailure): Probe {
    return async (entries) => {
      const request = this.#requestOf(entries);
      const messages = [...request.messages, { role: "user" as const, content: textContent("Reply with OK.") }];
      const result = await this.#host.probeModel(rejection.model, { ...request, messages, maxTokens: PROBE_TOKENS });
      if (result?.kind === "reply") return true;
      return result?.failures[0]?.kind === "rejected" ? false : undefined;
    };
  }
}
