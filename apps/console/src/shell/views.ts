import type { View } from "../view.ts";

export const views: readonly View[] = Object.values(
  import.meta.glob<View>("../views/*/view.ts", { eager: true, import: "view" }),
).toSorted((a, b) => a.order - b.order);
