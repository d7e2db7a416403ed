import { type Audience, errorMessage } from "@switchyard/protocol";
import { Clock } from "../../runs/clock.ts";
import type { Services } from "../../services.ts";
import { indexBatch, speechOf } from "./message-sync.ts";
import { passagesOf } from "./passages.ts";
import { bestFirst, scoreByTerms } from "./rank.ts";
import { queryTerms, termsOf } from "./terms.ts";

/** How long a search waits for a backlog. The rest is indexed behind it. */
const PATIENCE_MS = 3000;
/** Bounds the messages that are loaded only to be passed over. */
const MAX_CANDIDATES = 200;

export interface SessionFindings {
  results: { date: string; sessionKey: string; from: string; score: number; snippet: string }[];
  notes?: string[];
}

interface Searcher {
  agent: { id: string; timeZone?: string };
  audience: Audience;
  run: { rootId: string };
}

type SearchServices = Pick<Services, "store" | "log" | "redact">;

export class SessionSearch {
  readonly #services: SearchServices;
  readonly #patienceMs: number;
  readonly #clock = new Clock();
  #catchingUp: Promise<void> | undefined;
  #isStopped = false;

  constructor(services: SearchServices, patienceMs = PATIENCE_MS) {
    this.#services = services;
    this.#patienceMs = patienceMs;
  }

  async search(query: string, maxResults: number, { agent, audience, run }: Searcher): Promise<SessionFindings> {
    const { store, redact } = this.#services;
    const isComplete = await this.#catchUp();
    const index = store.read.messageIndex;
    const terms = queryTerms(query);
    const ranked = bestFirst(await scoreByTerms(index.termsOf(agent.id, audience), terms));

    const results: SessionFindings["results"] = [];
    for (const { id, score } of ranked.slice(0, MAX_CANDIDATES)) {
      if (results.length === maxResults) break;
      const [spoken] = await index.between(id, id);
      // The question that led to this search would be its best answer.
      const speech = spoken && spoken.rootId !== run.rootId && speechOf(spoken);
      if (!speech) continue;
      const date = this.#clock.format(spoken.at, agent.timeZone);
      const snippet = bestPassage(redact(speech.text), terms);
      results.push({ date, sessionKey: spoken.sessionKey, from: speech.from, score, snippet });
    }
    if (isComplete) return { results };
    return { results, notes: ["Older conversations are still being indexed. Search again later to include them."] };
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#catchingUp?.catch(() => {});
  }

  /** Tells whether everything is indexed. */
  #catchUp(): Promise<boolean> {
    const work = (this.#catchingUp ??= this.#indexAll());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => resolve(false), this.#patienceMs);
      work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
    });
  }

  async #indexAll(): Promise<void> {
    const { store, log } = this.#services;
    try {
      while ((await indexBatch(store)) && !this.#isStopped);
    } catch (error) {
      log.warn(
        { err: error },
        `Conversations could not be indexed, and the next search tries again: ${errorMessage(error)}`,
      );
      throw error;
    } finally {
      this.#catchingUp = undefined;
    }
  }
}

function bestPassage(text: string, query: ReadonlyMap<string, number>): string {
  const scored = passagesOf(text).map((passage) => ({
    text: passage.text,
    score: termsOf(passage.text).reduce((sum, term) => sum + (query.get(term) ?? 0), 0),
  }));
  return scored.sort((a, b) => b.score - a.score)[0]?.text ?? "";
}
