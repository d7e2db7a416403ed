import { expect, test, vi } from "vitest";
import { gather } from "./paging.ts";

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
