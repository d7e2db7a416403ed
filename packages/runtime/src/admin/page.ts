export function pageOf<Item>(items: readonly Item[], { offset, limit }: { offset: number; limit: number }): Item[] {
  return items.slice(offset, offset + limit);
}
