import { mkdirSync, writeFileSync } from "node:fs";
import { textOf } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { fullHome, SETTINGS, said } from "../data.fixture.ts";
import { bySubject, openClawHome, says, TOKEN } from "../home.fixture.ts";

const jsonl = (...events: unknown[]) => events.map((event) => JSON.stringify(event)).join("\n");

test("an import keeps the home's own retention, and warns of limits that would delete some", async () => {
  using old = openClawHome({ "openclaw.json": { session: { maintenance: { pruneAfter: "30d" } } } });
  mkdirSync(old.home, { recursive: true });
  writeFileSync(`${old.home}/switchyard.yaml`, "Retention:\r\n  history: { days: forever }\r\n");
  const { warnings } = await old.run({ isForced: true });

  expect(bySubject(warnings)["session.maintenance"]).toContain("deleted");
  expect(old.config().retention.history.days).toBe(Infinity);
});

test("in a history that people share, each turn stays its sender's", async () => {
  using old = fullHome();
  await old.run();
  const messages = await old.inStore((tables) => tables.messageIndex.between(0, 100));

  expect(messages.map(({ audience, message }) => [audience.id, audience.isOwner, textOf(message)])).toEqual([
    ["telegram-1", true, expect.stringMatching(/^⟦.*2001-09-0.*⟧\nMine [^⟦]x[^⟧]$/)],
    ["telegram-1", true, "Noted."],
    ["telegram-2", false, says("Theirs")],
    ["telegram-2", false, "Packed."],
  ]);
  expect(messages[0]?.at).toBe(1e12);
});

test("an older transcript keeps its branch, its summary and its finished tool calls", async () => {
  const call = (id: string) => ({ type: "toolCall", id, name: "exec", arguments: { command: id } });
  using old = openClawHome({
    "openclaw.json": SETTINGS,
    "agents/main/sessions/sessions.json": {
      "agent:main:telegram:dm:5": {
        sessionId: "a",
        sessionFile: "C:\\old\\a.jsonl",
        lastChannel: "telegram",
        lastTo: "5",
        modelOverride: "large",
      },
      "agent:main:telegram:group:-7:topic:2": { sessionId: "b", groupActivation: "always" },
      "agent:main:subagent:x": { sessionId: "b" },
      "agent:main:main": { sessionId: "lost" },
    },
    "agents/main/sessions/a.jsonl": `${jsonl(
      { type: "session", id: "a" },
      { id: "1", parentId: null, ...said("user", "Summarised") },
      { id: "2", parentId: "1", ...said("assistant", "Abandoned") },
      { id: "3", parentId: "1", ...said("user", "Kept") },
      {
        id: "4",
        parentId: "3",
        ...said("assistant", [{ type: "thinking", thinking: "Hm" }, call("a|b"), call("open")]),
      },
      {
        id: "5",
        parentId: "4",
        ...said("toolResult", [{ type: "text", text: `is ${TOKEN}` }], { toolCallId: "a|b" }),
      },
      { id: "6", parentId: "5", type: "compaction", summary: "So far", firstKeptEntryId: "3" },
    )}\n{"cut`,
    "agents/main/sessions/b.jsonl": jsonl(said("user", "Before"), { type: "reset" }, said("user", "After")),
  });
  const { leftBehind } = await old.run();

  await old.inStore(async (tables) => {
    const sessions = tables.sessionsOf("main");
    const window = async (key: string) =>
      (await sessions.window(`agent:main:telegram:${key}`)).map(({ message }) => message);
    expect(await window("direct:5")).toMatchObject([
      { role: "user", content: [{ text: says("Kept") }] },
      { role: "assistant", text: "", toolCalls: [{ id: "imported_2_0", args: { command: "a|b" } }] },
      { role: "tool", callId: "imported_2_0", content: [{ text: "is [redacted]" }] },
    ]);
    expect((await sessions.find("agent:main:telegram:direct:5"))?.context.summary?.text).toBe("So far");
    expect((await window("group:-7:topic:2")).map(textOf)).toEqual([says("After")]);
    const audiences = (await tables.messageIndex.between(0, 100)).map(
      ({ audience }) => `${audience.kind} ${audience.id}`,
    );
    expect(audiences).toEqual([...Array(4).fill("person telegram-5"), ...Array(2).fill("group telegram--7")]);
  });
  expect(bySubject(leftBehind)).toEqual({
    "1 of the events of the conversation agent:main:telegram:direct:5": says("damaged"),
    "the model large of the conversation agent:main:telegram:direct:5": says("/model"),
    "the activation always of the conversation agent:main:telegram:group:-7:topic:2": says("requireMention"),
    "the background sessions of the agent main": says("cannot be continued"),
    "the conversation agent:main:main": says("no messages"),
  });
});

test("an event that nests too deep is named, a wild time is dropped, and a call's arguments hold no secret", async () => {
  const call = (args: unknown) => said("assistant", [{ type: "toolCall", id: "c", name: "exec", arguments: args }]);
  const result = said("toolResult", "Done", { toolCallId: "c" });
  const events = [
    said("user", "Hello", { timestamp: 1e300 }),
    call({ a: "DEEP" }),
    result,
    call({ argv: [TOKEN] }),
    result,
  ];
  using old = openClawHome({
    "openclaw.json": SETTINGS,
    "agents/main/sessions/sessions.json": { main: { sessionId: "a" } },
    "agents/main/sessions/a.jsonl": jsonl(...events).replace('"DEEP"', "[".repeat(50_000) + "]".repeat(50_000)),
  });
  const { leftBehind } = await old.run();

  expect(bySubject(leftBehind)).toEqual({ "1 of the events of the conversation agent:main:main": says("100 levels") });
  const stored = await old.inStore((tables) => tables.sessionsOf("main").window("agent:main:main"));
  expect(stored.map(({ message }) => message)).toMatchObject([
    { role: "user", content: [{ text: says("Hello") }] },
    { role: "assistant", toolCalls: [{ args: { argv: ["[redacted]"] } }] },
    { role: "tool" },
  ]);
});
