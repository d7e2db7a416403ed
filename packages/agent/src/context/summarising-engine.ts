// Makes room in three ways, the cheapest first: it prunes old tool output, it replaces older entries by a summary,
// and while no summary can be had it leaves entries out without storing that. In between, requests only grow.
import type { ModelReply } from "@switchyard/models";
import { backoffMs, HOUR_MS, MINUTE_MS, type Summary, type TranscriptEntry } from "@switchyard/protocol";
import { type Cut, planCut, tokensFreedBy } from "./cut.ts";
import type { ContextEngine } from "./engine.ts";
import type { ContextHost } from "./host.ts";
import { pruned, recentStart } from "./prune.ts";
import { summarise } from "./summarise.ts";
import { estimateHistoryTokens, estimateTokens, roomOf, scaleFrom } from "./tokens.ts";

/** Stored entries have positive ids. */
export const SUMMARY_ID = 0;
const GAP_ID = -1;

const SUMMARY_HEADER =
  "Summary of the conversation up to here, written by a model. It covers the work on any message above; " +
  "what it calls done is done";
const GAP_HEADER = "Earlier messages and steps are left out here for lack of room. Check before you repeat any work";

/** Shares of the room for history. */
const PRUNE_ABOVE = 0.6;
const MIN_PRUNED = 0.2;
const RECENT = { usual: 0.3, most: 0.5 };
const WITHOUT_SUMMARY = 0.7;
/** Pruned output is still read from the store, so a summary is due at this multiple of the room. */
const MAX_UNPRUNED = 4;

const MAX_RECENT_TOKENS = 20_000;
/** Less is not worth a model call. */
const MIN_FREED = { tokens: 300, shareOfRequest: 0.1 };
/** Of what it replaces. */
const MAX_SUMMARY_SHARE = 0.8;
const SUMMARY_WORDS = { least: 100, most: 1500, perTokenOfRoom: 0.06 };
const RETRY_MS = { first: MINUTE_MS, most: HOUR_MS };
/** A smaller change is not worth a write. */
const SCALE_TOLERANCE = 0.1;

export type CompactionResult =
  | { kind: "compacted"; summary: Summary }
  | { kind: "failed"; reason: string }
  | { kind: "too-little" }
  | { kind: "out-of-steps" };

/** In the provider's tokens, as far as they are known. */
export interface ContextUsage {
  room: number;
  system: number;
  tools: number;
  summary: number;
  history: number;
}

/** What is left out for now, beyond what is stored. */
interface Omission {
  prunedBefore: number;
  hiddenIds: ReadonlySet<number>;
}

export class SummarisingEngine implements ContextEngine {
  readonly #host: ContextHost;
  readonly #systemTokens: number;
  readonly #toolTokens: number;
  /** Below the size of a request that proved too long. */
  #ceiling = Number.POSITIVE_INFINITY;
  #omission: Omission | undefined;
  #isOmissionForOneStep = false;
  #selectedTokens = 0;

  constructor(host: ContextHost) {
    this.#host = host;
    this.#systemTokens = estimateTokens(host.system);
    this.#toolTokens = estimateTokens(JSON.stringify(host.tools));
  }

  async select(): Promise<readonly TranscriptEntry[]> {
    // Some servers cut an overlong request in silence, so waiting for their error is not enough.
    const unpruned = this.#unprunedTokens();
    if (this.#lacksRoomFor(unpruned)) await this.#makeRoom(unpruned);
    return this.#selected(this.#view());
  }

  selectWith(input: readonly TranscriptEntry[]): readonly TranscriptEntry[] | undefined {
    if (this.#lacksRoomFor(this.#unprunedTokens() + estimateHistoryTokens(input))) return undefined;
    return this.#selected([...this.#view(), ...input]);
  }

  async shrink(tooLongFor: "primary" | "fallback"): Promise<boolean> {
    // A fallback's small window is no reason to change the conversation for good.
    this.#isOmissionForOneStep = tooLongFor === "fallback";
    const half = estimateHistoryTokens(this.#view()) / 2;
    if (tooLongFor === "fallback") return this.#omit(half);

    this.#ceiling = Math.min(this.#ceiling, this.#selectedTokens * 0.9);
    if (!this.#isBackingOff()) {
      const cut = await this.#usualCut();
      const result = tokensFreedBy(cut) >= MIN_FREED.tokens ? await this.#summarise(cut) : undefined;
      // The next step finds the budget spent too, and says so. No entry is to blame.
      if (result?.kind === "out-of-steps") return true;
    }
    if (this.#sizeOf(this.#view()) < this.#selectedTokens) return true;
    if (this.#isBackingOff() && (await this.#omit(half))) return true;
    // One entry is to blame, so its size says nothing of the window that the others need.
    this.#ceiling = Number.POSITIVE_INFINITY;
    return false;
  }

  async accepted({ model, usage }: ModelReply): Promise<void> {
    if (this.#isOmissionForOneStep) this.#omission = undefined;
    this.#isOmissionForOneStep = false;
    if (model.ref !== this.#host.settings.model.ref) return;
    const scale = scaleFrom(usage, this.#selectedTokens);
    if (Math.abs(scale / this.#scale() - 1) > SCALE_TOLERANCE) await this.#host.saveState({ scale });
  }

  /** On a person's word, so neither a window with room nor an earlier failure holds it back. */
  async compact(focus?: string): Promise<CompactionResult> {
    const keepTokens = Math.min(this.#recentTokens(), estimateHistoryTokens(this.#entries()) / 3);
    const cut = await this.#cut(this.#entries(), keepTokens, 0);
    return cut.older.length > cut.kept.length ? this.#summarise(cut, focus) : { kind: "too-little" };
  }

  usage(): ContextUsage {
    const scaled = (tokens: number): number => Math.round(tokens * this.#scale());
    return {
      room: scaled(this.#room()),
      system: scaled(this.#systemTokens),
      tools: scaled(this.#toolTokens),
      summary: scaled(estimateHistoryTokens(this.#summaryEntries())),
      history: scaled(estimateHistoryTokens(this.#entries())),
    };
  }

  #unprunedTokens(): number {
    return estimateHistoryTokens([...this.#summaryEntries(), ...this.#host.history]);
  }

  #lacksRoomFor(historyTokens: number): boolean {
    return historyTokens > this.#historyRoom() * PRUNE_ABOVE;
  }

  #selected(view: TranscriptEntry[]): TranscriptEntry[] {
    this.#selectedTokens = this.#sizeOf(view);
    return view;
  }

  async #makeRoom(unpruned: number): Promise<void> {
    if (this.#host.settings.pruneToolResults) await this.#prune();
    const size = this.#sizeOf(this.#view(this.#entries()));
    const isDue = size > this.#room() || unpruned > this.#room() * MAX_UNPRUNED;
    if (!isDue) return;
    if (!this.#isBackingOff()) {
      const cut = await this.#usualCut();
      const isWorthIt = tokensFreedBy(cut) >= Math.max(MIN_FREED.tokens, size * MIN_FREED.shareOfRequest);
      if (isWorthIt) await this.#summarise(cut);
    }
    if (this.#isBackingOff() && this.#sizeOf(this.#view()) > this.#room()) {
      await this.#omit(this.#historyRoom() * WITHOUT_SUMMARY);
    }
  }

  /** Each move of the mark costs the provider's cache, so it moves only when that frees a good deal. */
  async #prune(): Promise<void> {
    const entries = this.#entries();
    const tokens = estimateHistoryTokens(entries);
    if (tokens <= this.#historyRoom() * PRUNE_ABOVE) return;
    const prunedBefore = recentStart(entries, this.#recentTokens());
    const freed = tokens - estimateHistoryTokens(pruned(entries, prunedBefore));
    if (freed > this.#historyRoom() * MIN_PRUNED) await this.#host.saveState({ prunedBefore });
  }

  async #summarise(cut: Cut, focus?: string): Promise<CompactionResult> {
    const host = this.#host;
    const { model, summaryModel } = host.settings;
    const before = (cut.older.at(-1)?.id ?? 0) + 1;
    const words = Math.round(this.#historyRoom() * SUMMARY_WORDS.perTokenOfRoom);
    const result = await summarise(host, {
      entries: host.history.filter(({ id }) => id < before),
      room: Math.min(roomOf(summaryModel) / this.#scale(), summaryModel.ref === model.ref ? this.#ceiling : Infinity),
      maxWords: Math.min(SUMMARY_WORDS.most, Math.max(SUMMARY_WORDS.least, words)),
      focus,
    });
    if (result.kind === "out-of-steps") return result;
    if (result.kind === "failed") return this.#fail(result.reason);

    const oldTokens = estimateHistoryTokens(this.#summaryEntries());
    const newTokens = estimateHistoryTokens([this.#framed(SUMMARY_ID, SUMMARY_HEADER, result.text)]);
    const freed = tokensFreedBy(cut);
    if (newTokens > oldTokens + freed * MAX_SUMMARY_SHARE) {
      if (freed < MIN_FREED.tokens) return { kind: "too-little" };
      return this.#fail("it freed no room, being about as long as what it would replace.");
    }
    const size = this.#sizeOf(this.#view(this.#entries()));
    const summary = {
      text: result.text,
      at: host.now(),
      // What an earlier summary kept in view lies below its start, which must not move back.
      before: Math.max(before, host.state.summary?.before ?? 0),
      tokensBefore: Math.round(size * this.#scale()),
      tokensAfter: Math.round((size - freed - oldTokens + newTokens) * this.#scale()),
    };
    const keptIds = [...cut.kept, ...cut.recent].flatMap(({ id }) => (id < summary.before ? id : []));
    await host.saveCompaction({ summary, keptIds, notes: result.notes });
    this.#omission = undefined;
    return { kind: "compacted", summary };
  }

  async #fail(reason: string): Promise<CompactionResult> {
    const count = (this.#host.state.failure?.count ?? 0) + 1;
    const retryAt = this.#host.now() + backoffMs(count, RETRY_MS.first, RETRY_MS.most);
    await this.#host.saveFailure({ count, retryAt, reason });
    return { kind: "failed", reason };
  }

  /** Output goes before whole steps do, so that the model still sees what it has done. False if nothing can go. */
  async #omit(keepTokens: number): Promise<boolean> {
    const size = this.#sizeOf(this.#view());
    const prunedBefore = recentStart(this.#host.history, 0);
    const entries = pruned(this.#visibleEntries(), prunedBefore);
    const { older, kept } = await this.#cut(entries, keepTokens, Number.POSITIVE_INFINITY);
    const hidden = older.filter((entry) => !kept.includes(entry)).map(({ id }) => id);
    this.#omission = { prunedBefore, hiddenIds: new Set([...(this.#omission?.hiddenIds ?? []), ...hidden]) };
    return this.#sizeOf(this.#view()) < size;
  }

  #usualCut(): Promise<Cut> {
    return this.#cut(this.#entries(), this.#recentTokens(), this.#historyRoom() * RECENT.most);
  }

  async #cut(entries: readonly TranscriptEntry[], keepTokens: number, newestTokens: number): Promise<Cut> {
    const { runId, settings } = this.#host;
    const unfinishedRuns = await this.#host.unfinishedRuns();
    return planCut(entries, { runId, hasOneTask: settings.hasOneTask, unfinishedRuns, keepTokens, newestTokens });
  }

  /** The stored window, pruned as stored. */
  #entries(): TranscriptEntry[] {
    return pruned(this.#host.history, this.#host.state.prunedBefore ?? 0);
  }

  #visibleEntries(): TranscriptEntry[] {
    if (!this.#omission) return this.#entries();
    const { prunedBefore, hiddenIds } = this.#omission;
    return pruned(this.#entries(), prunedBefore).filter(({ id }) => !hiddenIds.has(id));
  }

  /** The summary follows the entries that it covers, so that a kept request is not taken for a new one. */
  #view(entries = this.#visibleEntries()): TranscriptEntry[] {
    const { history, state } = this.#host;
    const before = state.summary?.before ?? 0;
    const hasGap = entries.length < history.length;
    return [
      ...entries.filter(({ id }) => id < before),
      ...this.#summaryEntries(),
      ...(hasGap ? [this.#framed(GAP_ID, GAP_HEADER, "")] : []),
      ...entries.filter(({ id }) => id >= before),
    ];
  }

  #summaryEntries(): TranscriptEntry[] {
    const { summary } = this.#host.state;
    return summary ? [this.#framed(SUMMARY_ID, SUMMARY_HEADER, summary.text)] : [];
  }

  #framed(id: number, header: string, text: string): TranscriptEntry {
    return { id, runId: "", message: this.#host.frame(header, text), withheld: null };
  }

  #isBackingOff(): boolean {
    return (this.#host.state.failure?.retryAt ?? 0) > this.#host.now();
  }

  #scale(): number {
    return this.#host.state.scale ?? 1;
  }

  #sizeOf(entries: readonly TranscriptEntry[]): number {
    return this.#systemTokens + this.#toolTokens + estimateHistoryTokens(entries);
  }

  /** Like every size here, in estimated tokens. */
  #room(): number {
    const { model, contextTokens = Number.POSITIVE_INFINITY } = this.#host.settings;
    return Math.min(Math.min(roomOf(model), contextTokens) / this.#scale(), this.#ceiling);
  }

  #historyRoom(): number {
    return Math.max(0, this.#room() - this.#systemTokens - this.#toolTokens);
  }

  #recentTokens(): number {
    const room = this.#historyRoom();
    const wanted = this.#host.settings.keepRecentTokens ?? Math.min(MAX_RECENT_TOKENS, room * RECENT.usual);
    return Math.min(wanted, room * RECENT.most);
  }
}
