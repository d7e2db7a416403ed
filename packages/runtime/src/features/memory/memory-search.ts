import { errorMessage, type ModelSpec } from "@switchyard/protocol";
import { type FileContext, memoryFolder } from "@switchyard/tools";
import { LocalLines } from "../../peers/local-lines.ts";
import { syncFiles } from "./file-sync.ts";
import { type MeaningServices, scoreByMeaning } from "./meaning.ts";
import { bestFirst, scoreByTerms } from "./rank.ts";
import { queryTerms } from "./terms.ts";
import type { Warnings } from "./warnings.ts";

const MAX_PROBLEMS = 3;
/** Of the better of a passage's two scores. The rest goes to the other, so that agreement wins. */
const BETTER_SHARE = 0.75;

export interface MemoryQuery {
  query: string;
  maxResults: number;
  minScore: number;
}

export interface MemoryFindings {
  results: { path: string; startLine: number; endLine: number; score: number; snippet: string }[];
  notes?: string[];
}

type SearchContext = FileContext & { agent: { id: string; memory: { embeddings?: ModelSpec } } };

export class MemorySearch {
  readonly #services: MeaningServices;
  readonly #warnings: Warnings;
  readonly #lines = new LocalLines();

  constructor(services: MeaningServices, warnings: Warnings) {
    this.#services = services;
    this.#warnings = warnings;
  }

  /** Searches of one scope take turns, so that each reads the index just as it brought it up to date. */
  async search(query: MemoryQuery, context: SearchContext): Promise<MemoryFindings> {
    const scope = JSON.stringify([context.agent.id, memoryFolder(context.audience)]);
    return this.#lines.inTurn(scope, () => this.#search(scope, query, context));
  }

  async #search(scope: string, request: MemoryQuery, context: SearchContext): Promise<MemoryFindings> {
    const { store, redact } = this.#services;
    const { query, maxResults, minScore } = request;
    context.signal.throwIfAborted();
    const notes = (await syncFiles(this.#services, scope, context)).slice(0, MAX_PROBLEMS);
    const index = store.read.memoryIndexOf(scope);
    const byTerms = await scoreByTerms(index.terms, queryTerms(query));
    const { scores: byMeaning, note } = await this.#byMeaning(scope, query, context);
    if (note) notes.push(note);

    const results: MemoryFindings["results"] = [];
    for (const { id, score } of bestFirst(byMeaning ? joined(byTerms, byMeaning) : byTerms).slice(0, maxResults)) {
      const passage = score >= minScore && (await index.passage(id));
      if (!passage) continue;
      const { path, firstLine, lastLine, text } = passage;
      results.push({ path, startLine: firstLine, endLine: lastLine, score, snippet: redact(text) });
    }
    return notes.length > 0 ? { results, notes } : { results };
  }

  async #byMeaning(
    scope: string,
    query: string,
    { agent, signal }: SearchContext,
  ): Promise<{ scores?: Map<number, number>; note?: string }> {
    const model = agent.memory.embeddings;
    if (!model) return {};
    try {
      const { scores, isComplete } = await scoreByMeaning(this.#services, scope, model, query, signal);
      this.#warnings.clear(agent.id, "embeddings");
      if (isComplete) return { scores };
      return { scores, note: "Some passages were searched by their words only. Each search embeds more of them." };
    } catch (error) {
      signal.throwIfAborted();
      const note = `Memory was searched by words only, since embeddings failed: ${this.#services.redact(errorMessage(error))}`;
      this.#warnings.raise(agent.id, "embeddings", note);
      return { note };
    }
  }
}

function joined(first: Map<number, number>, second: Map<number, number>): Map<number, number> {
  const scores = new Map<number, number>();
  for (const id of [...first.keys(), ...second.keys()]) {
    const both = [first.get(id) ?? 0, second.get(id) ?? 0];
    scores.set(id, BETTER_SHARE * Math.max(...both) + (1 - BETTER_SHARE) * Math.min(...both));
  }
  return scores;
}
