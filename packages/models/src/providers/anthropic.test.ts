import { expect, test } from "vitest";
import { READ, result, startBench, user } from "../model.fixture.ts";

const API = "anthropic-messages";

function stream(blocks: object[], stopReason: string, usage: object = {}) {
  return [
    { type: "message_start", message: { usage: { input_tokens: 7, cache_read_input_tokens: 50, output_tokens: 1 } } },
    { type: "a_future_event" },
    ...blocks.map((block, index) => ({ type: "content_block_start", index, content_block: block })),
    { type: "message_delta", delta: { stop_reason: stopReason }, usage },
    { type: "message_stop" },
  ];
}

test("thinking returns unchanged and in order, even when empty", async () => {
  const blocks = [
    { type: "thinking", thinking: "", signature: "one" },
    { type: "text", text: "First." },
    { type: "tool_use", id: "toolu_0123456789abcdef", name: "read", input: { path: "a" } },
    { type: "redacted_thinking", data: "opaque" },
    { type: "thinking", thinking: "then", signature: "two" },
    { type: "text", text: " Second." },
    { type: "tool_use", id: "toolu_abcdef0123456789", name: "read", input: {} },
  ];
  await using bench = await startBench(API, () => ({ raw: stream(blocks, "tool_use") }));
  const { message } = await bench.reply();
  await bench.reply({ messages: [user("hi"), message, ...message.toolCalls.map(({ id }) => result(id, "ok"))] });
  expect(bench.server.requests[1]!.body.messages).toContainEqual({ role: "assistant", content: blocks });
});

test.each([
  ["nothing", {}, "one", "two", ["t1", "t2"]],
  ["the system prompt", { system: "Edited." }, "one", "two", []],
  ["a tool", { tools: [{ ...READ, description: "Edited." }] }, "one", "two", []],
  ["the first message", {}, "withheld", "two", []],
  ["a later message", {}, "one", "withheld", ["t1"]],
])("when %s changes, only thinking whose prefix stands is sent", async (_what, change, first, second, kept) => {
  await using bench = await startBench(API, () => ({ reasoning: `t${bench.server.requests.length}`, text: "ok" }));
  const a = (await bench.reply({ messages: [user("one")] })).message;
  const b = (await bench.reply({ messages: [user("one"), a, user("two")] })).message;
  const changed = [user(first), a, user(second), b, user("three")];
  const c = (await bench.reply({ ...change, messages: changed })).message;
  await bench.reply({ ...change, messages: [...changed, c, user("four")] });
  expect(bench.server.requests[3]!.rawBody.match(/(?<="thinking":")t\d/g)).toEqual([...kept, "t3"]);
});

test("four cache breakpoints cover the tools, the system prompt and the last two user turns", async () => {
  await using bench = await startBench(API);
  const messages = [user("one")];
  for (const text of ["two", "three", ""]) messages.push((await bench.reply({ messages })).message, user(text));
  const marked = { cache_control: { type: "ephemeral" } };
  expect(bench.server.requests[2]!.body).toMatchObject({
    max_tokens: 8192,
    tools: [marked],
    system: [marked],
    messages: [{}, {}, { content: [marked] }, {}, { content: [marked] }],
  });
});

test("usage is cumulative, null changes nothing, and the cache has its usual prices", async () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: null, cache_creation_input_tokens: 4, output_tokens: 20 };
  await using bench = await startBench(API, () => ({ raw: stream([], "end_turn", usage) }));
  const reply = await bench.reply({ model: bench.model({ cost: { input: 10, output: 100 } }) });
  expect(reply.usage).toEqual({ input: 10, output: 20, cacheRead: 50, cacheWrite: 4, usd: 0.0022 });
});

test("a paused turn is unfinished, and thinking without its signature is not kept", async () => {
  const blocks = [
    { type: "text", text: "a" },
    { type: "thinking", thinking: "cut", signature: "" },
  ];
  await using bench = await startBench(API, () => ({ raw: stream(blocks, "pause_turn") }));
  const reply = await bench.reply();
  expect([reply.stop, reply.message.replay]).toEqual(["length", undefined]);
});

test("a window that fills during the reply is an overflow", async () => {
  await using bench = await startBench(API, () => ({ raw: stream([], "model_context_window_exceeded") }));
  expect((await bench.failure()).kind).toBe("overflow");
});

test("a stop reason without message_stop is a cut stream", async () => {
  await using bench = await startBench(API, () => ({ raw: stream([], "end_turn").slice(0, -1) }));
  expect((await bench.failure()).message).toContain("broke off");
});
