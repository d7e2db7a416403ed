import fc from "fast-check";
import { expect, test } from "vitest";
import { Pacer } from "./pacer.ts";

test("no window holds more sends than the rate, and none waits longer than it must", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 4 }), fc.array(fc.nat(700), { maxLength: 40 }), (count, gaps) => {
      const pacer = new Pacer();
      const slots: number[] = [];
      let now = 0;
      for (const gap of gaps) {
        now += gap;
        const freedAt = slots.length < count ? 0 : slots.at(-count)! + 1000;
        slots.push(pacer.book("chat", { count, perMs: 1000 }, now));
        expect(slots.at(-1)).toBe(Math.max(now, freedAt));
      }
    }),
  );
});

test("a busy chat is remembered while thousands of others come and go", () => {
  const pacer = new Pacer();
  const slow = { count: 1, perMs: 60_000 };
  pacer.book("busy", slow, 0);
  for (let chat = 0; chat < 5000; chat++) pacer.book(String(chat), { count: 1, perMs: 1 }, chat);
  expect(pacer.nextSlot("busy", slow, 5000)).toBe(60_000);
});
