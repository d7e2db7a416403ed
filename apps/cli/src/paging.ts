// The gateway gives lists a page at a time.
import { note } from "./output.ts";

export const PAGE_SIZE = 500;

/** Up to `limit` items. `fetchPage` is given those that it has fetched so far. Says so when some are left out. */
export async function gather<Item>(
  limit: number,
  fetchPage: (size: number, soFar: Item[]) => Promise<Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  // One more than was asked for tells whether there are more.
  while (items.length <= limit) {
    const size = Math.min(PAGE_SIZE, limit + 1 - items.length);
    const page = await fetchPage(size, items);
    items.push(...page);
    if (page.length < size) return items;
  }
  note(`There are more than these ${limit}. Raise --limit to see them.`);
  return items.slice(0, limit);
}

/** For a list that comes in one piece, and so cannot tell whether there is more. */
export function noteIfFull(items: readonly unknown[], limit: number): void {
  if (items.length === limit) note(`There may be more than these ${limit}. Raise --limit to see them.`);
}
