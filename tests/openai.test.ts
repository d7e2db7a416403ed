// OpenAI's own client, talking to agents.
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { eventually, gate, startYard, type Yard } from "@switchyard/testkit";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { PIXEL_PNG, withAgents } from "./home.fixture.ts";
import { answer, asked, call, never, said } from "./scripts.ts";

const clientOf = (yard: Yard, apiKey = yard.gateway.token) => new OpenAI({ baseURL: `${yard.gateway.url}/v1`, apiKey });

const question = (content: string) => ({ model: "switchyard", messages: [{ role: "user" as const, content }] });

const ask = async (yard: Yard, request: OpenAI.ChatCompletionCreateParamsNonStreaming) =>
  (await clientOf(yard).chat.completions.create(request)).choices[0]!.message.content;

const statusesOf = async (yard: Yard) => (await yard.call("runs.list", {})).map((run) => run.status);

describe("models", () => {
  test("each agent is a model, and two names mean the default one", async () => {
    await using yard = await startYard({ config: withAgents({ ops: {} }), script: ({ model }) => `I run on ${model}` });
    const { models } = clientOf(yard);

    expect((await models.list()).data.map(({ id }) => id)).toEqual(["switchyard/main", "switchyard/ops"]);
    expect(await models.retrieve("switchyard/ops")).toMatchObject({ id: "switchyard/ops", object: "model" });
    await expect(models.retrieve("gpt-5")).rejects.toMatchObject({ status: 404, code: "model_not_found" });
    expect(await ask(yard, { ...question("Hi"), model: "switchyard/ops" })).toBe("I run on ops");
    expect(await ask(yard, { ...question("Hi"), model: "switchyard/default" })).toBe("I run on m");
    expect(await ask(yard, question("Hi"))).toBe("I run on m");
  });
});

describe("a whole answer", () => {
  test("earlier messages and an image reach the model, and the next request starts afresh", async () => {
    await using yard = await startYard({
      script: () => ({ text: "A dot.", usage: { input: 100, output: 7 } }),
      config: (config) => (config.models.providers.stub.models[0]!.input = ["text", "image"]),
    });
    const base64 = PIXEL_PNG.toString("base64");

    const completion = await clientOf(yard).chat.completions.create({
      model: "switchyard/main",
      temperature: 0,
      tools: [{ type: "function", function: { name: "client_tool" } }],
      messages: [
        { role: "developer", content: "Be brief." },
        { role: "user", content: "I am Ada." },
        { role: "assistant", content: "Hello, Ada." },
        {
          role: "user",
          content: [
            { type: "text", text: "What is this?" },
            { type: "image_url", image_url: { url: `data:image/png;base64,${base64}` } },
          ],
        },
      ],
    });
    await ask(yard, question("Who am I?"));

    expect(completion).toMatchObject({
      object: "chat.completion",
      choices: [{ message: { role: "assistant", content: "A dot." }, finish_reason: "stop" }],
      usage: { prompt_tokens: 100, completion_tokens: 7, total_tokens: 107 },
    });
    const [first, second] = yard.model.requests;
    expect(first!.system + first!.text).toMatch(/Be brief\..*I am Ada\..*Hello, Ada\..*What is this\?/s);
    expect(first!.messages.at(-1)!.images).toEqual([{ mediaType: "image/png", base64 }]);
    expect(first!.tools).not.toContain("client_tool");
    expect(second!.text).not.toContain("Ada");
  });

  test("a user keeps a session of their own, and each of their requests gets its own answer", async () => {
    await using yard = await startYard({ script: answer, config: (config) => (config.messages = {}) });
    const from = (user: string, text: string) => ask(yard, { ...question(text), user });

    const answers = await Promise.all(["one", "two", "three"].map((text) => from("ada@example.com", text)));
    const resent = [...question("resent").messages, ...question("four").messages];
    await ask(yard, { model: "switchyard", user: "ada@example.com", messages: resent });
    await from("Ada@example.com", "five");

    expect(answers).toEqual(["re: one", "re: two", "re: three"]);
    const [fourth, fifth] = yard.model.requests.slice(3);
    expect(fourth!.text).toContain("re: two");
    expect(fourth!.text).not.toContain("resent");
    expect(fifth!.messages).toHaveLength(1);
  });
});

describe("a stream", () => {
  test("text arrives while it is written, and usage comes last", async () => {
    const firstSeen = gate();
    await using yard = await startYard({
      script: () => ({
        text: ["The train leaves from", firstSeen.opened, " platform 4."],
        usage: { input: 50, output: 5 },
      }),
    });

    const stream = clientOf(yard).chat.completions.stream({
      ...question("Where?"),
      stream_options: { include_usage: true },
    });
    stream.on("content", (_piece, soFar) => soFar && firstSeen.open());

    expect(await stream.finalChatCompletion()).toMatchObject({
      choices: [{ message: { content: "The train leaves from platform 4." }, finish_reason: "stop" }],
      usage: { total_tokens: 55 },
    });
  });

  test("a second attempt doubles nothing, and words before a tool call stay apart", async () => {
    await using yard = await startYard();
    yard.model.script = () => {
      const attempt = yard.model.requests.length;
      if (attempt === 1) return { text: "Let me look.", ...call("read", { path: "AGENTS.md" }) };
      return attempt === 2
        ? { text: "It leaves from", interrupt: "cut" }
        : { text: ["It leaves", " from platform 4."] };
    };

    const content = await clientOf(yard).chat.completions.stream(question("Where?")).finalContent();

    expect(content).toBe("Let me look.\n\nIt leaves from platform 4.");
  });
});

describe("when it goes wrong", () => {
  test("a failed run is an error, which the client does not repeat", async () => {
    await using yard = await startYard({ script: () => ({ error: { status: 400, message: "No such train" } }) });
    const failure = { code: "run_failed", message: expect.stringContaining("No such train") };

    await expect(ask(yard, question("Hi"))).rejects.toMatchObject({ status: 502, ...failure });
    const stream = await clientOf(yard).chat.completions.create({ ...question("Hi"), stream: true });
    await expect(async () => {
      for await (const chunk of stream) expect(chunk.choices[0]!.finish_reason).toBeNull();
    }).rejects.toMatchObject(failure);
    expect(await statusesOf(yard)).toEqual(["failed", "failed"]);
  });

  test.each([false, true])("a client that hangs up cancels its run (stream: %s)", async (stream) => {
    await using yard = await startYard({ script: () => ({ text: [never] }) });
    const leave = new AbortController();
    const asking = clientOf(yard).chat.completions.create({ ...question("Hi"), stream }, { signal: leave.signal });
    const left = asking.catch(() => {});
    const request = await asked(yard, (seen) => said(seen) === "Hi");

    leave.abort();
    await left;

    await eventually("the model's call to end", () => request.aborted);
    await yard.idle();
    expect(await statusesOf(yard)).toEqual(["cancelled"]);
  });

  test("a request that cannot be served names its field, and starts no run", async () => {
    await using yard = await startYard();
    const linked = [{ type: "image_url", image_url: { url: `${yard.model.url}/picture.png` } }];
    const cases: [object, string][] = [
      [{ messages: [] }, "messages"],
      [{ messages: [{ role: "assistant", content: "Hi" }] }, "messages"],
      [{ messages: [{ role: "tool", content: "4", tool_call_id: "1" }] }, "messages[0].role"],
      [{ messages: [{ role: "user", content: linked }] }, "messages[0].content"],
      [question(" "), "messages[0].content"],
      [{ ...question("x".repeat(200_001)), stream: true }, "messages"],
      [{ tool_choice: "required" }, "tool_choice"],
      [{ n: 2 }, "n"],
    ];

    for (const [fields, param] of cases) {
      const refusal = { status: 400, type: "invalid_request_error", param };
      await expect(ask(yard, { ...question("Hi"), ...fields })).rejects.toMatchObject(refusal);
    }
    await expect(ask(yard, { ...question("Hi"), model: "switchyard/nobody" })).rejects.toMatchObject({ status: 404 });
    expect(await statusesOf(yard)).toEqual([]);
  });

  test("the token and the size are checked before any body is sent", async () => {
    const readToken = "read-only-token-for-the-tests";
    await using yard = await startYard({ config: (config) => (config.gateway.auth = { readToken }) });
    async function statusWithoutBody(token: string, length: number) {
      const headers = { authorization: `Bearer ${token}`, "content-length": length };
      const request = httpRequest(`${yard.gateway.url}/v1/chat/completions`, { method: "POST", headers });
      request.flushHeaders();
      const [response] = await once(request, "response");
      request.destroy();
      return response.statusCode;
    }

    expect(await statusWithoutBody("wrong", 100)).toBe(401);
    expect(await statusWithoutBody(readToken, 100)).toBe(403);
    expect(await statusWithoutBody(yard.gateway.token, 16 * 1024 * 1024 + 1)).toBe(413);
    await expect(clientOf(yard, "wrong").models.list()).rejects.toMatchObject({ code: "invalid_api_key" });
    expect((await clientOf(yard, readToken).models.list()).data).toHaveLength(1);
  });
});
