// Builds a run's requests, and mends one that is too long or that holds something a provider refuses.
// Nothing leaves a conversation for good until it is known that this helps.
import type { ModelFailure, ModelRequest } from "@switchyard/models";
import { type TranscriptEntry, textContent } from "@switchyard/protocol";
import { assembleMessages, hasImages } from "./history.ts";
import type { LoopHost } from "./host.ts";
import { findRefusedEntry, type Probe } from "./rejection.ts";
import { estimateHistoryTokens, estimateTokens, shorterWindowStart } from "./window.ts";

/** The share of the window that a request may fill. The rest is for the reply, and for the estimate's error. */
const WINDOW_SHARE = 0.85;
const MAX_SEARCHES = 4;
const PROBE_TOKENS = 16;
/** An entry smaller than this is not why a request overflows. */
const LARGE_ENTRY_TOKENS = 1000;

export class Requests {
  readonly #host: LoopHost;
  /** A shorter window on trial. One that only a fallback needs serves a single step. */
  #trial: { start: TranscriptEntry; isLasting: boolean } | undefined;
  #searches = 0;
  #hasRepeated = false;

  constructor(host: LoopHost) {
    this.#host = host;
  }

  next(): ModelRequest {
    const { contextWindow = Number.POSITIVE_INFINITY, system, tools } = this.#host;
    // Some servers cut an overlong request in silence, so waiting for their error is not enough.
    const room = contextWindow * WINDOW_SHARE - estimateTokens(system + JSON.stringify(tools));
    while (estimateHistoryTokens(this.#entries()) > room) {
      if (!this.#shorten(true)) break;
    }
    return this.#requestOf(this.#entries());
  }

  async accepted(): Promise<void> {
    if (this.#trial?.isLasting) await this.#host.startWindowAt(this.#trial.start);
    this.#trial = undefined;
  }

  /** Returns why the run must end, unless another try is worth making. `failures` opens with the primary model's. */
  async mend(failures: ModelFailure[]): Promise<string | undefined> {
    const [primary] = failures;
    const causes = failures.map((failure) => `- ${failure.model.ref}: ${failure.message}`);
    const hopeless = `no model could answer.\n${causes.join("\n")}`;
    if (primary?.kind === "rejected" && ++this.#searches <= MAX_SEARCHES) return this.#mendRefusal(primary, hopeless);

    const isOverflow = failures.some((failure) => failure.kind === "overflow");
    if (isOverflow && this.#shorten(primary?.kind === "overflow")) return undefined;
    const largest = primary?.kind === "overflow" ? this.#largestEntry() : undefined;
    if (!primary || !largest) return hopeless;
    return this.#withhold(largest, primary, "the message is too long for the model's context window.");
  }

  async #mendRefusal(rejection: ModelFailure, hopeless: string): Promise<string | undefined> {
    const entries = this.#entries();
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
    if (itsTurn[0] !== entries[0] && (await accepts(itsTurn)) && this.#shorten(true)) return undefined;
    return this.#withhold(refused, rejection, "the model's provider refused the message itself.");
  }

  /** Returns `ending` when what was left out is the very question. */
  async #withhold(entry: TranscriptEntry, failure: ModelFailure, ending: string): Promise<string | undefined> {
    const withheld = hasImages(entry.message) && !entry.withheld ? "images" : "all";
    await this.#host.withhold(entry, withheld, failure);
    this.#trial = undefined;
    const isTheQuestion = entry.runId === this.#host.runId && entry.message.role === "user";
    return withheld === "all" && isTheQuestion ? ending : undefined;
  }

  #entries(): readonly TranscriptEntry[] {
    const { history } = this.#host;
    return this.#trial ? history.slice(history.indexOf(this.#trial.start)) : history;
  }

  #shorten(isLasting: boolean): boolean {
    const start = shorterWindowStart(this.#entries(), this.#host.runId);
    if (start) this.#trial = { start, isLasting };
    return start !== undefined;
  }

  #largestEntry(): TranscriptEntry | undefined {
    const sized = this.#entries().map((entry) => ({ entry, tokens: estimateHistoryTokens([entry]) }));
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
