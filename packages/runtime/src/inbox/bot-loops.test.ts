import { expect, test } from "vitest";
import { countBotTurn } from "./bot-loops.ts";

test("bots that go on writing stay cut off, and a quiet hour lets them in again", async () => {
  let stored: string | null = null;
  const marks = {
    get: async () => stored ?? undefined,
    set: async (_scope: string, changes: Record<string, string | null>) =>
      void ([stored = null] = Object.values(changes)),
  };
  const address = { channel: "telegram", accountId: "default", chatId: "-1" };
  const gotTurn: boolean[] = [];
  for (const minute of [0, 1, 2, 3, 4, 5, 50, 100, 160]) {
    gotTurn.push((await countBotTurn(marks, address, minute * 60_000)) === undefined);
  }
  expect(gotTurn).toEqual([true, true, true, true, true, false, false, false, true]);
});
