import fc from "fast-check";
import { expect, test } from "vitest";
import { placeInLayers } from "./layers.ts";

const ids = Array.from({ length: 30 }, (_, index) => String(index));
const pairs = fc.array(fc.tuple(fc.nat(29), fc.nat(29)), { maxLength: 60 });

test("without cycles, every edge points to a later layer", () => {
  fc.assert(
    fc.property(pairs, (all) => {
      const edges = all.filter(([a, b]) => a > b).map(([a, b]) => ({ from: String(a), to: String(b) }));
      const places = placeInLayers(ids, edges);
      for (const { from, to } of edges) expect(places.get(from)!.layer).toBeLessThan(places.get(to)!.layer);
    }),
  );
});

test("every node has a place of its own, even with cycles and edges to nowhere", () => {
  fc.assert(
    fc.property(pairs, (all) => {
      const edges = all.map(([a, b]) => ({ from: String(a), to: String(b + 1) }));
      const places = [...placeInLayers(ids, edges).values()];
      const overlapping = places.filter((a) =>
        places.some((b) => a !== b && a.layer === b.layer && Math.abs(a.row - b.row) < 0.99),
      );
      expect(places).toHaveLength(ids.length);
      expect(overlapping).toEqual([]);
    }),
  );
});

test("in a tree, each parent stands level with the middle of its children", () => {
  const edges = ids.slice(1, 13).map((to) => ({ from: String(Math.floor((Number(to) - 1) / 3)), to }));
  const places = placeInLayers(ids.slice(0, 13), edges);
  expect(["0", "1", "2", "3"].map((id) => places.get(id)!.row)).toEqual([4, 1, 4, 7]);
});
