import { expect, test } from "vitest";
import { type ModelServer, startModelServer } from "./server.ts";

function post(server: ModelServer, path: string, body: object) {
  return fetch(`${server.url}/v1/${path}`, {
    method: "POST",
    body: JSON.stringify({ model: "m", stream: true, ...body }),
  });
}

const hi = { role: "user", content: "hi" };
const call = { id: "c", function: { name: "read", arguments: "{}" } };
const used = (id: string) => [
  hi,
  { role: "assistant", content: [{ type: "tool_use", id, name: "read", input: {} }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: id }] },
];
const staleThinking = { role: "assistant", content: [{ type: "thinking", signature: "signed:other" }] };

test.each([
  ["chat/completions", "without a result", { messages: [hi, { role: "assistant", tool_calls: [call] }, hi] }],
  ["chat/completions", "no preceding call", { messages: [hi, { role: "tool", tool_call_id: "c", content: "x" }] }],
  ["chat/completions", "'tools' cannot be an empty", { messages: [hi], tools: [] }],
  ["chat/completions", "lone surrogate", { messages: [{ role: "user", content: "\ud83d" }] }],
  ["responses", "not persisted", { input: [hi, { type: "reasoning", id: "rs" }] }],
  ["responses", "following item", { input: [hi, { type: "reasoning", id: "rs", encrypted_content: "x" }, hi] }],
  ["messages", "max_tokens", { messages: [hi] }],
  ["messages", "non-whitespace", { max_tokens: 1, messages: [{ role: "user", content: " " }] }],
  ["messages", "invalid tool call id", { max_tokens: 1, messages: used("a:0"), tools: [{ name: "read" }] }],
  ["messages", "must define 'tools'", { max_tokens: 1, messages: used("a") }],
  ["messages", "invalid signature", { max_tokens: 1, messages: [hi, staleThinking, hi] }],
])("%s refuses with %j", async (path, complaint, body) => {
  await using server = await startModelServer();
  const response = await post(server, path, body);
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(complaint)]);
  expect([server.requests, server.refusals]).toEqual([[], [expect.stringContaining(complaint)]]);
});

test("audio is refused under a name that the real API does not know", async () => {
  await using server = await startModelServer();
  const body = new FormData();
  body.set("model", "m");
  body.set("file", new Blob(["OggS"]), "voice.oga");
  expect((await fetch(`${server.url}/v1/audio/transcriptions`, { method: "POST", body })).status).toBe(400);
  expect([server.transcriptions, server.refusals]).toEqual([[], ["unsupported file format: voice.oga"]]);
});

test("a script that throws fails the test when the server closes", async () => {
  const server = await startModelServer(() => Promise.reject(new Error("unexpected request")));
  expect((await post(server, "chat/completions", { messages: [hi] })).status).toBe(400);
  await expect(server.close()).rejects.toThrow("unexpected request");
});

test("a paced stream arrives whole", async () => {
  await using server = await startModelServer(() => ({ raw: [": one\n\n", { type: "two" }], paceMs: 1 }));
  const response = await post(server, "responses", { input: [hi] });
  expect(await response.text()).toBe(': one\n\nevent: two\ndata: {"type":"two"}\n\n');
});
