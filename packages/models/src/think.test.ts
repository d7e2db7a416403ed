import type { ThinkLevel } from "@switchyard/protocol";
import { expect, test } from "vitest";
import type { ModelFailure } from "./call.ts";
import { APIS, startBench } from "./model.fixture.ts";

const asksToThink = ({ rawBody }: { rawBody: string }) => /"(reasoning_effort|reasoning|thinking)":/.test(rawBody);

test.each<[string, ThinkLevel, string]>([
  ["qwen3", "high", "high"],
  ["qwen3", "minimal", "minimal"],
  ["openai/gpt-5.6-terra", "off", "none"],
  ["gpt-5.6-terra", "minimal", "low"],
  ["gpt-5-mini-2025-08-07", "off", "minimal"],
  ["o4-mini", "off", "low"],
])("%s at %s gets the effort %s on both OpenAI APIs", async (id, think, effort) => {
  await using bench = await startBench("openai-completions");
  await bench.reply({ model: bench.model({ id }), think });
  await bench.reply({ model: bench.model({ id, provider: { api: "openai-responses" } }), think });
  expect(bench.server.requests).toMatchObject([
    { body: { reasoning_effort: effort } },
    { body: { reasoning: { effort } } },
  ]);
});

test.each<[string, ThinkLevel, number | undefined, object | undefined, string?]>([
  ["claude-sonnet-5-6", "high", undefined, { type: "adaptive" }, "high"],
  ["claude-opus-4-6", "minimal", undefined, { type: "adaptive" }, "low"],
  ["claude-sonnet-5-6", "off", undefined, { type: "disabled" }],
  ["claude-haiku-4-5-20251001", "medium", undefined, { type: "enabled", budget_tokens: 8192 }],
  ["claude-sonnet-4-20250514", "low", undefined, { type: "enabled", budget_tokens: 2048 }],
  ["claude-haiku-4-5", "high", 4000, { type: "enabled", budget_tokens: 2000 }],
  ["claude-haiku-4-5", "high", 1000, undefined],
])("%s at %s, limited to %s tokens, gets %j", async (id, think, maxTokens, thinking, effort) => {
  await using bench = await startBench("anthropic-messages");
  await bench.reply({ model: bench.model({ id }), think, maxTokens });
  const { body } = bench.server.requests[0]!;
  expect([body.thinking, body.output_config]).toEqual([thinking, effort && { effort }]);
});

test.each(APIS)("%s sends nothing without a level, or to a model that does not reason", async (api) => {
  await using bench = await startBench(api);
  await bench.reply({ model: bench.model({ reasoning: true }) });
  await bench.reply({ model: bench.model({ reasoning: false }), think: "high" });
  await bench.reply({ model: bench.model({ id: "gpt-4o" }), think: "high" });
  expect(bench.server.requests.map(asksToThink)).toEqual([false, false, false]);
});

test.each(APIS)("%s answers without the level when it is refused, ahead of any fallback", async (api) => {
  const refusal = { error: { status: 400, message: "Extra inputs are not permitted" } };
  await using bench = await startBench(api, (request) => (asksToThink(request) ? refusal : "Hello"));
  const failures: ModelFailure[] = [];
  const fallbacks = [bench.model({ id: "other" })];
  const reply = await bench.reply({ think: "low", fallbacks, onFailure: (failure) => failures.push(failure) });
  expect([reply.model.id, reply.message.text]).toEqual(["m", "Hello"]);
  expect(failures).toMatchObject([{ kind: "rejected" }]);
  expect(bench.models.troubled()).toEqual([]);
});

test.each([
  [400, "no", [true, false]],
  [401, "no", [true]],
  [500, "no", [true, true, true]],
  [500, "unknown reasoning_effort", [true, false, false, false]],
])("a lasting %i %j gets bounded tries", async (status, message, tries) => {
  await using bench = await startBench("openai-completions", () => ({ error: { status, message } }));
  await bench.failure({ think: "low" });
  expect(bench.server.requests.map(asksToThink)).toEqual(tries);
});
