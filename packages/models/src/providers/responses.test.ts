import { expect, test } from "vitest";
import { result, startBench, user } from "../model.fixture.ts";

test("nothing is stored, and encrypted reasoning returns ahead of its call", async () => {
  await using bench = await startBench("openai-responses", () => ({ reasoning: "hm", calls: [{ name: "read" }] }));
  const model = bench.model({ reasoning: true });
  const { message } = await bench.reply({ model });
  await bench.reply({ model, messages: [user("hi"), message, result(message.toolCalls[0]!.id, "ok")] });
  expect(bench.server.requests[1]!.body).toMatchObject({
    store: false,
    tools: [{ name: "read", strict: false }],
    input: [
      { role: "user" },
      { type: "reasoning", encrypted_content: expect.stringMatching(/^sealed/) },
      { type: "function_call" },
      { type: "function_call_output" },
    ],
  });
});

test("reasoning that is not encrypted cannot return, and is not kept", async () => {
  await using bench = await startBench("openai-responses", () => ({ reasoning: "hm", text: "ok" }));
  expect((await bench.reply()).message.replay).toBeUndefined();
});

test("a call that the limit cuts before it is done is still reported", async () => {
  const raw = [
    {
      type: "response.output_item.added",
      output_index: 0,
      item: { type: "function_call", call_id: "c", name: "read" },
    },
    { type: "response.function_call_arguments.delta", output_index: 0, delta: '{"pa' },
    { type: "response.incomplete", response: { status: "incomplete" } },
  ];
  await using bench = await startBench("openai-responses", () => ({ raw }));
  expect((await bench.reply()).message.toolCalls).toMatchObject([
    { name: "read", defect: expect.stringContaining("limit") },
  ]);
});

test("two messages in one reply stay apart, and the phase returns", async () => {
  const raw = ["commentary", "final_answer"].flatMap((phase) => [
    { type: "response.output_item.added", item: { type: "message" } },
    { type: "response.output_text.delta", delta: phase },
    { type: "response.output_item.done", item: { type: "message", phase } },
  ]);
  await using bench = await startBench("openai-responses", () => ({
    raw: [...raw, { type: "response.completed", response: {} }],
  }));
  const { message } = await bench.reply();
  await bench.reply({ messages: [user("hi"), message, user("more")] });
  expect(bench.server.requests[1]!.body.input).toMatchObject([
    {},
    { content: "commentary\n\nfinal_answer", phase: "final_answer" },
    {},
  ]);
});

test("an error event is classified", async () => {
  const raw = [{ type: "error", code: "context_length_exceeded", message: "Too long" }];
  await using bench = await startBench("openai-responses", () => ({ raw }));
  expect((await bench.failure()).kind).toBe("overflow");
});
