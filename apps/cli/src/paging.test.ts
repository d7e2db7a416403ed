import { expect, test, vi } from "vitest";
import { gather, noteIfFull } from "./paging.ts";

test.each([
  { total: 1200, limit: Infinity, isCut: false },
  { total: 1000, limit: 1000, isCut: false },
  { total: 501, limit: 500, isCut: true },
  { total: 0, limit: 5, isCut: false },
])("$limit of $total items", async ({ total, limit, isCut }) => {
  using notes = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const all = Array.from({ length: total }, (_, index) => index);

  const items = await gather<number>(limit, async (size, { length }) =>
    all.slice(length, length + Math.min(size, 500)),
  );

  expect(items).toEqual(all.slice(0, limit));
  expect(notes).toHaveBeenCalledTimes(isCut ? 1 : 0);
});

test("a list in one piece says that there may be more only when it is full", () => {
  using notes = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  noteIfFull([1], 2);
  noteIfFull([1, 2], 2);
  expect(notes.mock.calls.map(([text]) => text)).toEqual([expect.stringContaining("Raise --limit")]);
});
