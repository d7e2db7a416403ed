import { setImmediate as nextTurn } from "node:timers/promises";
import type { Footprint } from "@switchyard/agent";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runInOrder } from "./call-order.ts";

const footprint = fc.record({
  thing: fc.constantFrom("workspace", "web"),
  way: fc.constantFrom<Footprint["way"]>("alone", "looking", "commanding"),
});

test("a call starts only after every earlier one that it may depend on has ended", () =>
  fc.assert(
    fc.asyncProperty(fc.array(footprint, { maxLength: 20 }), fc.scheduler(), async (footprints, scheduler) => {
      const ended = new Set<number>();
      const calls = footprints.map((own, index) => ({
        footprint: own,
        async run() {
          const unfinished = footprints.slice(0, index).filter((_earlier, other) => !ended.has(other));
          const clashing = unfinished.filter(
            ({ thing, way }) => thing === own.thing && (way !== own.way || way === "alone"),
          );
          expect(clashing).toEqual([]);
          await scheduler.schedule(Promise.resolve());
          ended.add(index);
          return undefined;
        },
      }));
      await scheduler.waitFor(runInOrder(calls));
      expect(ended.size).toBe(footprints.length);
    }),
  ));

test("at most eight calls run at once", async () => {
  let running = 0;
  let most = 0;
  const run = async () => {
    most = Math.max(most, ++running);
    await nextTurn();
    running -= 1;
    return undefined;
  };
  const looking = { thing: "web", way: "looking" } as const;
  await runInOrder(Array.from({ length: 20 }, () => ({ footprint: looking, run })));
  expect(most).toBe(8);
});

test("a call behind one that waits does not start, an independent one does, and a person's wait decides", async () => {
  const ran: string[] = [];
  const planned = (name: string, thing: string, waits?: "person" | "children") => ({
    footprint: { thing, way: "alone" as const },
    run: async () => (ran.push(name), waits),
  });
  const calls = [
    planned("a", "team", "children"),
    planned("b", "files", "person"),
    planned("c", "files"),
    planned("d", "web"),
  ];
  expect(await runInOrder(calls)).toBe("person");
  expect(ran).toEqual(["a", "b", "d"]);
});
