// Ranks by the query's terms. The database's own ranking is not used, since its statistics span all audiences.
import type { Terms } from "@switchyard/store";

/** How many of a term's newest documents are looked at. It bounds a search's cost, however much is stored. */
const MAX_PER_TERM = 1000;

/** By id: the share of the query that a document has, from 0 to 1. Rare terms weigh more. */
export async function scoreByTerms(index: Terms, query: ReadonlyMap<string, number>): Promise<Map<number, number>> {
  const lookups: { term: string; weight: number; count: number; ids: Set<number> }[] = [];
  for (const [term, weight] of query) {
    const ids = new Set(await index.having([term], MAX_PER_TERM));
    const rarity = Math.log(1 + MAX_PER_TERM / Math.max(1, ids.size));
    lookups.push({ term, weight: weight * rarity, count: ids.size, ids });
  }

  // A common term's list is cut short. Older documents that have it with the rarest term, or with all, still count.
  const present = lookups.filter(({ count }) => count > 0).sort((a, b) => a.count - b.count);
  const [rarest, ...others] = present;
  const common = others.filter(({ count }) => count === MAX_PER_TERM);
  if (rarest && common.length > 0) {
    for (const group of [present, ...common.map((lookup) => [rarest, lookup])]) {
      const terms = group.map(({ term }) => term);
      for (const id of await index.having(terms, MAX_PER_TERM)) for (const { ids } of group) ids.add(id);
    }
  }

  const total = lookups.reduce((sum, { weight }) => sum + weight, 0);
  const scores = new Map<number, number>();
  for (const { ids, weight } of present) for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + weight / total);
  return scores;
}

/** Among equals, the newest first. Scores are rounded as they are shown. */
export function bestFirst(scores: ReadonlyMap<number, number>): { id: number; score: number }[] {
  return [...scores]
    .sort(([idA, scoreA], [idB, scoreB]) => scoreB - scoreA || idB - idA)
    .map(([id, score]) => ({ id, score: Math.max(0.01, Math.round(score * 100) / 100) }));
}
