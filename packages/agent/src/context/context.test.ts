import type { ModelRequest, ModelResult } from "@switchyard/models";
import { type Message, type ModelSpec, type TranscriptEntry, textContent, textOf } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assembleMessages } from "../history.ts";
import type { LoopHost } from "../host.ts";
import { runLoop } from "../loop.ts";
import { planCut } from "./cut.ts";
import type { ContextEngine } from "./engine.ts";
import type { ContextHost } from "./host.ts";
import { SummarisingEngine } from "./summarising-engine.ts";
import { estimateHistoryTokens, estimateTokens } from "./tokens.ts";

const provider = { id: "p", api: "demo", baseUrl: "", headers: {}, timeoutSeconds: 1 } as const;
const model: ModelSpec = { ref: "p/m", id: "m", provider, contextWindow: 8000 };
const ROOM = 6000;

const user = (text: string) => ({ role: "user" as const, content: textContent(text) });
const says = (text: string) => ({ role: "assistant" as const, text, toolCalls: [] });
const step = (id: string, output: string): Message[] => [
  { role: "assistant", text: "", toolCalls: [{ id, name: "read", args: {} }] },
  { role: "tool", callId: id, name: "read", content: textContent(output), isError: false },
];
const reply = (text: string, input = 0) => ({
  kind: "reply" as const,
  model,
  message: says(text),
  stop: "end" as const,
  usage: { input, output: 1, cacheRead: 0, cacheWrite: 0 },
});
const shown = (entries: readonly TranscriptEntry[]) => assembleMessages(entries).map(textOf).join("\n");

class Conversation implements ContextHost {
  runId = "";
  system = "";
  tools = [];
  settings = { model, summaryModel: model, pruneToolResults: true, hasOneTask: false };
  history: TranscriptEntry[] = [];
  state: ContextHost["state"] = {};
  time = 0;
  waiting: string[] = [];
  asked: ModelRequest[] = [];
  notes: string[] = [];
  summariser = (): ModelResult => reply(`summary ${this.asked.length}`);
  #lastId = 0;

  add(runId: string, ...messages: Message[]) {
    this.runId = runId;
    this.history.push(...messages.map((message) => ({ id: ++this.#lastId, runId, message, withheld: null })));
    return this;
  }
  chat(turns: number, text = "x".repeat(4000)) {
    for (let n = 0; n < turns; n++) this.add(`run${this.#lastId}`, user(`q${n} ${text}`), says(`a${n}`));
    return this.add("now", user("the request"));
  }
  select = () => new SummarisingEngine(this).select();
  now = () => this.time;
  frame = (header: string, text: string) => user(`⟦${header}⟧\n${text}`);
  unfinishedRuns = async () => this.waiting;
  callSummariser: ContextHost["callSummariser"] = async (request) => {
    this.asked.push(request);
    return this.summariser();
  };
  saveState: ContextHost["saveState"] = async (changes) => void Object.assign(this.state, changes);
  saveFailure: ContextHost["saveFailure"] = (failure) => this.saveState({ failure });
  saveCompaction: ContextHost["saveCompaction"] = ({ summary, keptIds, notes }) => {
    this.notes.push(notes);
    this.history = this.history.filter(({ id }) => id >= summary.before || keptIds.includes(id));
    return this.saveState({ summary, keptIds, failure: undefined });
  };
}

test("the loop works with any engine", async () => {
  const { history } = new Conversation().chat(3);
  const newestOnly: ContextEngine = {
    select: async () => history.slice(-1),
    shrink: async () => false,
    accepted: async () => {},
  };
  const host: LoopHost = {
    runId: "now",
    system: "",
    tools: [],
    history,
    answerForSilence: () => undefined,
    beginStep: async () => undefined,
    callModel: async ({ messages }) => reply(`I saw: ${messages.map(textOf).join()}`),
    probeModel: async () => undefined,
    recordReply: async () => {},
    runTools: async () => undefined,
    withhold: async () => {},
  };

  expect(await runLoop(host, newestOnly)).toMatchObject({ kind: "answer", text: "I saw: the request" });
});

test("a Chinese or Japanese character counts as a token, and four Latin ones do", () => {
  expect(["你好世界", "こんにちは", "12345678"].map(estimateTokens)).toEqual([4, 5, 2]);
});

test.each([
  [9000, 1],
  [7, 0],
  [900_000, 0],
])("when a provider counts %i tokens for about 4,000, %i summaries follow", async (reported, summaries) => {
  const conversation = new Conversation().chat(4);
  const engine = new SummarisingEngine(conversation);
  await engine.select();
  await engine.accepted(reply("ok", reported));

  await conversation.select();
  expect(conversation.notes).toHaveLength(summaries);
});

test("a selection made at once is the one that would follow, and there is none when room must be made", async () => {
  const conversation = new Conversation().chat(30);
  const foresee = () => {
    const input = conversation.history.splice(-1);
    const foreseen = new SummarisingEngine(conversation).selectWith(input);
    conversation.history.push(...input);
    return foreseen;
  };

  expect(foresee()).toBeUndefined();
  await conversation.select();
  expect(conversation.notes).toHaveLength(1);
  conversation.add("next", user("and then?"));
  expect(foresee()).toEqual(await conversation.select());
});

test("no cut parts a call from its result or a request from its answer, or loses the request in hand", () => {
  const steps = fc.array(fc.nat(3000), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(steps, { minLength: 1, maxLength: 6 }), fc.nat(3000), fc.nat(1000), (turns, keep, newest) => {
      const conversation = new Conversation();
      for (const [n, sizes] of turns.entries()) {
        conversation.add(`run${n}`, user(`q${n}`), ...sizes.flatMap((size, i) => step(`${n}.${i}`, "x".repeat(size))));
        if (n < turns.length - 1) conversation.add(`run${n}`, says("done"));
      }
      const { history, runId } = conversation;
      const rules = { runId, hasOneTask: false, unfinishedRuns: [], keepTokens: keep, newestTokens: newest };

      const { older, kept, recent } = planCut(history, rules);

      expect(recent[0]?.message.role).not.toBe("tool");
      expect([...kept, ...recent]).toContain(history.find((entry) => entry.runId === runId));
      const parted = older.filter((entry) => recent.some((other) => other.runId === entry.runId));
      expect([...parted, ...kept].filter((entry) => entry.runId !== runId)).toEqual([]);
    }),
  );
});

test("the step of a run that waits for a person outlasts a summary, with its request", async () => {
  const conversation = new Conversation().add("waits", user("delete it"), ...step("a", "Pending")).chat(7);
  conversation.waiting = ["waits"];

  expect(shown(await conversation.select())).toMatch(/^delete it\n\nPending\n⟦Summary.*\nsummary \d/);
});

test("old output is pruned to a marker, and most requests only add to the one before", async () => {
  const conversation = new Conversation();
  let previous = "";
  let rewrites = 0;
  for (let n = 0; n < 20; n++) {
    conversation.add(`run${n}`, user("read"), ...step(`c${n}`, `file${n} ${"x".repeat(2000)}`));
    const request = shown(await conversation.select());
    if (!request.startsWith(previous)) rewrites++;
    previous = request;
  }

  expect(previous).toMatch(/file0 x+…\n\[The call finished/);
  expect(previous).toContain(`file19 ${"x".repeat(2000)}`);
  expect(rewrites).toBeLessThanOrEqual(6);
  expect(conversation.asked).toEqual([]);
});

test("pruned output does not pile up in the window", async () => {
  const conversation = new Conversation();
  for (let n = 0; n < 60; n++) {
    await conversation.add(`run${n}`, user("read"), ...step(`c${n}`, "x".repeat(8000))).select();
    expect(estimateHistoryTokens(conversation.history)).toBeLessThanOrEqual(4 * ROOM);
  }
});

test("a long record is summarised in pieces that fit, each building on the last, and none of it is skipped", async () => {
  const conversation = new Conversation().chat(3, "語".repeat(7000));
  conversation.summariser = () => reply(`summary ${conversation.asked.length}\n## Lasting notes\nlikes tea`);

  await conversation.select();

  const texts = conversation.asked.map(({ system, messages }) => system + messages.map(textOf).join());
  expect(Math.max(...texts.map(estimateTokens))).toBeLessThanOrEqual(ROOM);
  expect(texts.join().match(/語/g)).toHaveLength(21_000);
  expect(texts[2]).toContain("summary 2");
  expect(conversation.state.summary?.text).toBe(`summary ${texts.length}`);
  expect(conversation.notes[0]).toMatch(/^(likes tea\n?)+$/);
});

test.each([
  ["summary\n## Lasting notes\nNone.", ""],
  ["summary\r\n\r\n**Lasting notes:**\r\n喜欢茶", "喜欢茶"],
  ["summary", "summary"],
])("the notes of %j are %j", async (text, notes) => {
  const conversation = new Conversation().chat(6);
  conversation.summariser = () => reply(text);
  await conversation.select();
  expect([conversation.state.summary?.text, ...conversation.notes]).toEqual(["summary", notes]);
});

test.each<[string, ModelResult]>([
  ["fails", { kind: "failed", failures: [{ model, kind: "auth", message: "Bad key" }] }],
  ["is empty", reply(" ")],
  ["is cut off", { ...reply("half"), stop: "length" }],
  ["frees nothing", reply("y".repeat(30_000))],
])("a summary that %s changes nothing, is retried ever later, and the request still fits", async (_, result) => {
  const conversation = new Conversation().chat(6);
  const stored = [...conversation.history];
  conversation.summariser = () => result;

  const view = await conversation.select();
  expect(estimateHistoryTokens(view)).toBeLessThan(ROOM);
  expect(shown(view)).toMatch(/^⟦Earlier messages[^]*a5\nthe request$/);
  conversation.time = 59_000;
  await conversation.select();
  expect(conversation.asked).toHaveLength(1);

  conversation.time = 60_000;
  await conversation.select();
  expect(conversation.state).toEqual({ failure: { count: 2, retryAt: 180_000, reason: expect.any(String) } });
  expect(conversation.history).toEqual(stored);
});

test("a fallback's small window shortens one request, and nothing for good", async () => {
  const conversation = new Conversation().chat(4);
  const engine = new SummarisingEngine(conversation);
  const whole = await engine.select();

  expect(await engine.shrink("fallback")).toBe(true);
  expect(shown(await engine.select())).not.toContain("q0");
  await engine.accepted(reply("ok"));
  expect(await engine.select()).toEqual(whole);
});

test("no entry is blamed for an overflow when only the budget stood in the way of a summary", async () => {
  const conversation = new Conversation().chat(4);
  conversation.callSummariser = async () => undefined;
  const engine = new SummarisingEngine(conversation);
  await engine.select();

  expect(await engine.shrink("primary")).toBe(true);
  expect(conversation.state).toEqual({});
});
