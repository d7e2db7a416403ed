import type { ScriptedReply } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { describeModel } from "../catalogue.ts";
import { assistant, modelSpec, result, startBench, user } from "../model.fixture.ts";
import { completionsRequest } from "./completions-request.ts";

const delta = (fields: object) => ({ choices: [{ delta: fields }] });
const finish = (reason: string) => ({ choices: [{ finish_reason: reason }] });
const call = (fields: object, name: string | undefined, args: unknown) =>
  delta({ tool_calls: [{ ...fields, function: { name, arguments: args } }] });
const startRaw = (raw: ScriptedReply["raw"]) => startBench("openai-completions", () => ({ raw }));

test.each([
  [
    "interleaved by index",
    [
      call({ index: 0, id: "x" }, "a", '{"n"'),
      call({ index: 1, id: "y" }, "b", '{"n":2}'),
      call({ index: 0 }, undefined, ":1}"),
    ],
  ],
  ["all at index 0", [call({ index: 0, id: "x" }, "a", '{"n":1}'), call({ index: 0, id: "y" }, "b", '{"n":2}')]],
  ["without index", [call({ id: "x" }, "a", '{"n"'), call({}, undefined, ":1}"), call({ id: "y" }, "b", '{"n":2}')]],
  ["without index or id", [call({ id: "" }, "a", '{"n":1}'), call({ id: "" }, "b", '{"n":2}')]],
  [
    "that repeat id and name",
    [
      call({ id: "x" }, "a", '{"n"'),
      call({ id: "x" }, "a", ":1}"),
      call({ id: "x" }, "a", ""),
      call({ id: "y" }, "b", '{"n":2}'),
    ],
  ],
  ["with objects as arguments", [call({ index: 0 }, "a", { n: 1 }), call({ index: 1 }, "b", { n: 2 })]],
])("calls %s are assembled, though the reply ends with stop", async (_how, chunks) => {
  await using bench = await startRaw([...chunks, finish("stop")]);
  expect((await bench.reply()).message.toolCalls).toEqual([
    { id: expect.any(String), name: "a", args: { n: 1 } },
    { id: expect.any(String), name: "b", args: { n: 2 } },
  ]);
});

test("unknown fields stay out of the text and return with the message", async () => {
  const signature = { extra_content: { google: { thought_signature: "sig" } } };
  const detail = { type: "reasoning.text", index: 0 };
  const sealed = { type: "reasoning.encrypted", data: "sealed", index: 0 };
  await using bench = await startRaw([
    ": OPENROUTER PROCESSING\n\n",
    delta({ reasoning: "a", reasoning_content: "", name: "bot", reasoning_details: [{ ...detail, text: "a" }] }),
    delta({ reasoning: "b", audio: null, name: "bot", reasoning_details: [{ ...detail, text: "b" }] }),
    delta({ reasoning: null, reasoning_details: [{ ...detail, signature: "s" }, sealed] }),
    call({ id: "call_0123456789abcdef", ...signature }, "read", "{}"),
    finish("tool_calls"),
  ]);
  const { message } = await bench.reply();
  await bench.reply({ messages: [user("hi"), message, result(message.toolCalls[0]!.id, "ok")] });
  expect(bench.server.requests[1]!.body.messages).toContainEqual({
    role: "assistant",
    content: null,
    name: "bot",
    reasoning: "ab",
    reasoning_content: "",
    reasoning_details: [{ ...detail, text: "ab", signature: "s" }, sealed],
    tool_calls: [
      { id: "call_0123456789abcdef", type: "function", function: { name: "read", arguments: "{}" }, ...signature },
    ],
  });
});

test.each([
  ["deepseek-chat", '"reasoning_content":""'],
  ["gemini-3-pro", '"thought_signature":"skip_thought_signature_validator"'],
])("%s gets the field that it demands on another model's calls", async (id, field) => {
  await using bench = await startBench("openai-completions");
  const messages = [user("hi"), assistant("", "c1"), result("c1", "ok")];
  await bench.reply({ model: bench.model({ id }), messages });
  await bench.reply({ messages });
  expect(bench.server.requests.map((request) => request.rawBody.includes(field))).toEqual([true, false]);
});

test("DeepSeek's cached tokens and OpenRouter's charge are read, and the operator's price outranks the charge", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, prompt_cache_hit_tokens: 60, cost: 0.25 };
  await using bench = await startRaw([finish("stop"), { choices: [], usage }]);
  const known = await bench.reply({ model: bench.model({ id: "gpt-4o" }) });
  expect(known.usage).toEqual({ input: 40, output: 5, cacheRead: 60, cacheWrite: 0, usd: 0.25 });
  expect((await bench.reply({ model: bench.model({ cost: { input: 1, output: 2 } }) })).usage.usd).toBe(0.00011);
});

test.each([
  ["billing", [{ error: { code: 402, message: "No credits" } }]],
  ["overflow", [{ error: { code: 400, message: "Provider error", metadata: { raw: "prompt is too long" } } }]],
  ["rate", [{ choices: [{ finish_reason: "error", error: { code: 429, message: "Busy" } }] }]],
  ["transient", [delta({ content: "a" }), finish("error")]],
  ["transient", [delta({ content: "a" }), "data: [DONE]\n\n"]],
  ["transient", ["data: {broken\n\n"]],
  ["auth", ['{"error":{"code":401,"message":"No key"}}']],
])("%s inside a 200: %j", async (kind, raw) => {
  await using bench = await startRaw(raw);
  expect((await bench.failure()).kind).toBe(kind);
});

test("a refusal is shown as the answer", async () => {
  await using bench = await startRaw([delta({ refusal: "I cannot." }), finish("stop")]);
  expect(await bench.reply()).toMatchObject({ stop: "refusal", message: { text: "I cannot." } });
});

test("content that comes as parts shows only its text", async () => {
  await using bench = await startRaw([
    delta({
      content: [
        { type: "thinking", text: "hm" },
        { type: "text", text: "ok" },
      ],
    }),
    finish("stop"),
  ]);
  expect((await bench.reply()).message.text).toBe("ok");
});

test("a reasoning model gets max_completion_tokens, and an unknown one no guessed limit", async () => {
  await using bench = await startBench("openai-completions");
  await bench.reply({ model: bench.model({ id: "gpt-5" }) });
  await bench.reply();
  const limits = bench.server.requests.map(({ body }) => [body.max_tokens, body.max_completion_tokens]);
  expect(limits).toEqual([
    [undefined, 32_000],
    [undefined, undefined],
  ]);
});

test("cache fields go only to the hosts that know them", () => {
  function cacheFields(baseUrl: string) {
    const model = modelSpec({ id: "anthropic/claude-sonnet-5", provider: { baseUrl } });
    const prompt = {
      model,
      facts: describeModel(model),
      system: "",
      messages: [],
      tools: [],
      cacheKey: "telegram:1001",
    };
    return JSON.stringify(completionsRequest(prompt)).match(/\w*cache\w*|telegram/g);
  }
  expect(cacheFields("https://api.openai.com/v1")).toEqual(["prompt_cache_key"]);
  expect(cacheFields("https://openrouter.ai/api/v1")).toEqual(["cache_control"]);
  expect(cacheFields("http://127.0.0.1:8080/v1")).toBeNull();
});
