import type { ModelApi, ModelSpec } from "@switchyard/protocol";
import { type ModelServer, startModelServer } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { tryModel } from "./probe.ts";

const KEY = "a-key-for-the-probe";
const PATIENT_MS = 20_000;

function modelAt(server: ModelServer, api: ModelApi = "openai-completions", id = "m"): ModelSpec {
  const provider = { id: "p", api, baseUrl: server.baseUrl(api), apiKey: KEY, headers: {}, timeoutSeconds: 60 };
  return { ref: `p/${id}`, id, provider };
}

test.each([
  ["openai-completions", "max_tokens"],
  ["openai-responses", "max_output_tokens"],
  ["anthropic-messages", "max_tokens"],
] as const)("%s gets one small request, also for a model that reasons", async (api, limit) => {
  await using server = await startModelServer();
  expect((await tryModel({ ...modelAt(server, api), reasoning: true }, "chat", PATIENT_MS)).level).toBe("ok");
  expect(server.requests.map(({ body }) => body[limit] ?? body.max_completion_tokens)).toEqual([16]);
});

test.each([
  [401, `Wrong key ${KEY}`, "error", /did not accept the API key \(401 Wrong key \*\*\*\)/],
  [404, "No such model", "error", /was not found/],
  [400, "Invalid model", "error", /rejected the request/],
  [400, "m does not support tools", "error", /not set up for tool calls/],
  [400, "max_tokens or model output limit was reached", "ok", /Answers/],
  [429, "Slow down", "warning", /rate limit/],
  [500, "Oops", "error", /server error/],
])("%i %s is not tried again", async (status, message, level, says) => {
  await using server = await startModelServer(() => ({ error: { status, message } }));
  expect(await tryModel(modelAt(server), "chat", PATIENT_MS)).toMatchObject({
    level,
    message: expect.stringMatching(says),
  });
  expect(server.requests).toHaveLength(1);
});

test("a silent server is given up on", async () => {
  await using server = await startModelServer(() => new Promise(() => {}));
  expect(await tryModel(modelAt(server), "chat", 50)).toMatchObject({ message: "It did not answer within 0.05 s." });
});

test("embeddings and transcription are tried at their own endpoints", async () => {
  await using server = await startModelServer();
  expect((await tryModel(modelAt(server), "embeddings", PATIENT_MS)).level).toBe("error");
  server.embed = () => [[1, 0]];
  expect((await tryModel(modelAt(server), "embeddings", PATIENT_MS)).level).toBe("ok");
  expect((await tryModel(modelAt(server), "transcription", PATIENT_MS)).level).toBe("ok");
  expect([server.transcriptions.length, server.requests.length]).toEqual([1, 0]);
});
