import { type ConfigEdit, type SeenRequest, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { call, never } from "./scripts.ts";

const isRecall = (request: SeenRequest) => request.messages[0]!.text.startsWith("⟦Recall before");

const recalling =
  (settings: Record<string, unknown>): ConfigEdit =>
  (config) => {
    config.agents.defaults.activeMemory = { enabled: true, ...settings };
  };

test("a child with only the memory tools hands the turn a short note, from that person's memory alone", async () => {
  await using yard = await startYard({
    config: recalling({ maxSummaryChars: 400 }),
    script(request) {
      if (!isRecall(request)) return "answered";
      if (request.lastToolResult === undefined) return call("memory_search", { query: "tea" });
      return request.lastToolResult.includes("oolong") ? `Likes oolong. ${"x".repeat(500)}` : "NONE";
    },
  });
  put(yard.workspace(), "people/telegram-1/memory/drinks.md", "Favourite tea: oolong.\n");
  const turnOf = async (userId: number, text: string) => {
    yard.model.requests.length = 0;
    yard.user(userId).says(text);
    await yard.idle();
    return { recalls: yard.model.requests.filter(isRecall), turn: yard.model.requests.at(-1)! };
  };

  const own = await turnOf(1, "Do you remember my tea?");
  expect(own.recalls[0]!.tools).toEqual(["memory_search", "memory_get", "session_search"]);
  expect(own.turn.lastUserText).toMatch(/^⟦Recalled from memory⟧\nLikes oolong\. x{386}…\n+⟦.*⟧\nDo you remember/);
  expect(yard.user(1).received()).toEqual(["answered"]);

  expect((await turnOf(2, "Do you remember my tea?")).turn.text).not.toMatch(/oolong|Recalled/);
  expect((await turnOf(1, "Good morning")).recalls).toEqual([]);
});

test("a recall that misses its deadline is cancelled, and the turn is answered without it", async () => {
  await using yard = await startYard({
    config: recalling({ mode: "always", timeoutMs: 300 }),
    script: (request) => (isRecall(request) ? never : "answered"),
  });
  yard.user(1).says("Good morning");
  await yard.idle();
  expect(yard.user(1).received()).toEqual(["answered"]);
  expect((await yard.call("runs.list", {}))[0]).toMatchObject({ kind: "recall", status: "cancelled" });
});
