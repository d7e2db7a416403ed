import { type Message, type TranscriptEntry, textContent, textOf } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assembleMessages, unansweredCalls } from "./history.ts";
import { findRefusedEntry } from "./rejection.ts";

const user = (text: string): Message => ({ role: "user", content: textContent(text) });
const calls = (...ids: string[]): Message => ({
  role: "assistant",
  text: "",
  toolCalls: ids.map((id) => ({ id, name: "read", args: {} })),
});
const result = (callId: string): Message => ({
  role: "tool",
  callId,
  name: "read",
  content: textContent("ok"),
  isError: false,
});
const transcript = (...runs: Message[][]): TranscriptEntry[] =>
  runs
    .flatMap((messages, run) => messages.map((message) => ({ runId: `run${run}`, message, withheld: null })))
    .map((entry, id) => ({ ...entry, id }));

test("a call left open by an ended run is closed as unknown, and is not the next run's to make", () => {
  const entries = transcript([user("one"), calls("a", "b"), result("a")], [user("two")]);

  expect(assembleMessages(entries).map(textOf)).toEqual(["one", "", "ok", expect.stringContaining("unknown"), "two"]);
  expect(unansweredCalls(entries.slice(0, 3), "run0").map((call) => call.id)).toEqual(["b"]);
  expect(unansweredCalls(entries.slice(0, 3), "run1")).toEqual([]);
});

test("the refused entry is found wherever it is, with few probes", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1, maxLength: 200 }), fc.nat(), async (roles, pick) => {
      const entries = transcript(roles.map((isUser) => (isUser ? user("hi") : calls())));
      const refused = entries[pick % entries.length]!;
      let probes = 0;

      const found = await findRefusedEntry(entries, async (some) => ++probes > 0 && !some.includes(refused));

      expect(found).toBe(refused);
      expect(probes).toBeLessThanOrEqual(2 + Math.ceil(Math.log2(entries.length)));
    }),
  );
});

test("no entry is blamed when everything is refused, or when a probe cannot tell", async () => {
  const entries = transcript([user("one"), calls()], [user("two")]);
  expect(await findRefusedEntry(entries, async () => false)).toBeUndefined();
  expect(await findRefusedEntry(entries, async () => undefined)).toBeUndefined();
});
