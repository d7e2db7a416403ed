import { expect, test } from "vitest";
import { methods } from "./methods/index.ts";

test("a card cannot be put off to a time that no client can show", () => {
  const problemsWith = (scheduledAt: number) =>
    [
      methods["board.create"].params.safeParse({ title: "Survey", scheduledAt }),
      methods["board.edit"].params.safeParse({ id: 1, scheduledAt }),
    ].map(({ error }) => error?.issues[0]?.message);

  expect(problemsWith(Date.UTC(9999, 11, 31))).toEqual([undefined, undefined]);
  expect(problemsWith(Number.MAX_SAFE_INTEGER)).toEqual(Array(2).fill(expect.stringContaining("milliseconds")));
});
