import { serve } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { APIS, KEY, startBench } from "./model.fixture.ts";

const [COMPLETIONS, RESPONSES, ANTHROPIC] = APIS;

test.each([
  ["overflow", COMPLETIONS, { status: 400, code: "context_length_exceeded" }],
  ["overflow", COMPLETIONS, { status: 400, body: { error: { type: "exceed_context_size_error", message: "no" } } }],
  ["overflow", COMPLETIONS, { status: 400, body: { object: "error", message: "The maximum context length is 4096" } }],
  [
    "overflow",
    COMPLETIONS,
    { status: 400, body: [{ error: { code: 400, message: "The input token count exceeds" } }] },
  ],
  ["overflow", ANTHROPIC, { status: 400, message: "prompt is too long: 210000 tokens" }],
  ["overflow", RESPONSES, { status: 413, body: "<html>Too large</html>" }],
  ["billing", COMPLETIONS, { status: 402 }],
  ["billing", RESPONSES, { status: 429, code: "insufficient_quota" }],
  ["billing", ANTHROPIC, { status: 400, message: "Your credit balance is too low" }],
  ["billing", ANTHROPIC, { status: 400, message: "You have reached your specified API usage limits" }],
  ["billing", ANTHROPIC, { status: 429 }],
  ["rate", ANTHROPIC, { status: 429, headers: { "retry-after": "1" } }],
  ["rate", COMPLETIONS, { status: 429, message: "Quota exceeded for input token count per minute" }],
  ["transient", COMPLETIONS, { status: 408 }],
  ["transient", COMPLETIONS, { status: 502, body: "" }],
  ["transient", ANTHROPIC, { status: 529 }],
  ["auth", COMPLETIONS, { status: 401 }],
  ["auth", ANTHROPIC, { status: 403 }],
  ["auth", COMPLETIONS, { status: 400, body: [{ error: { message: "API key not valid" } }] }],
  ["rejected", COMPLETIONS, { status: 403, message: "This model requires moderation. Your input was flagged" }],
  ["rejected", COMPLETIONS, { status: 404, message: "No endpoints found that support image input" }],
  ["rejected", ANTHROPIC, { status: 400, message: "Could not process image" }],
  ["missing", RESPONSES, { status: 404 }],
  ["missing", COMPLETIONS, { status: 500, message: "tools param requires --jinja flag" }],
  ["missing", COMPLETIONS, { status: 400, message: "auto tool choice requires --enable-auto-tool-choice" }],
] as const)("%s: %s %j", async (kind, api, error) => {
  await using bench = await startBench(api, () => ({ error }));
  expect((await bench.failure()).kind).toBe(kind);
  expect(bench.server.requests).toHaveLength(kind === "rate" || kind === "transient" ? 3 : 1);
});

test.each(APIS)("%s: the message has the cause, the provider's words and the remedy, but no secret", async (api) => {
  await using bench = await startBench(api, () => ({ error: { status: 401, message: `Bad ${KEY}\nor proxy-pass` } }));
  const model = bench.model({ provider: { headers: { "x-proxy": "Bearer proxy-pass" } } });
  expect((await bench.failure({ model })).message).toBe(
    'local/m did not accept the API key (401 Bad *** or ***). Check the key of the provider "local".',
  );
});

test("a key that cannot be sent is reported without quoting it", async () => {
  await using bench = await startBench(COMPLETIONS);
  const failure = await bench.failure({ model: bench.model({ provider: { apiKey: "sk-one\ntwo" } }) });
  expect(failure).toMatchObject({ kind: "auth", message: expect.stringContaining("line break") });
  expect(failure.message).not.toContain("sk-one");
});

test.each(APIS)("%s: a server that is down is named as such", async (api) => {
  await using bench = await startBench(api);
  const gone = await serve(() => {});
  await gone.close();
  const failure = await bench.failure({ model: bench.model({ provider: { baseUrl: gone.url } }) });
  expect(failure).toMatchObject({
    kind: "transient",
    message: expect.stringMatching(/reached .*ECONNREFUSED.*baseUrl/),
  });
});
