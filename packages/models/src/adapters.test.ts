import type { Message } from "@switchyard/protocol";
import { eventually, gate } from "@switchyard/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { APIS, assistant, KEY, READ, result, startBench, user } from "./model.fixture.ts";

const IMAGE = { type: "image", mediaType: "image/png", base64: "AAAA" } as const;

afterEach(() => vi.unstubAllEnvs());

describe.each(APIS)("%s: replies", (api) => {
  test("text is shown while it streams, and reasoning never is", async () => {
    const held = gate();
    await using bench = await startBench(api, () => ({
      reasoning: "hmm",
      text: ["<thi", "nk>no</think>\nPlat", held.opened, "form 4"],
    }));
    const shown: string[] = [];
    const pending = bench.reply({ onText: (text) => shown.push(text) });
    await eventually("the first piece", () => shown.length);
    held.open();

    expect(await pending).toMatchObject({ stop: "end", message: { text: "Platform 4", toolCalls: [] } });
    expect(shown).toEqual(["Plat", "Platform 4"]);
    expect(bench.server.requests[0]).toMatchObject({
      api,
      model: "m",
      apiKey: KEY,
      system: "Be brief.",
      tools: ["read"],
    });
  });

  test("tool calls make the round trip", async () => {
    const calls = [
      { name: "read", args: { path: "é" } },
      { name: "read", rawArgs: "" },
    ];
    await using bench = await startBench(
      api,
      (request) => request.lastToolResult ?? { reasoning: "so", text: "Looking.", calls },
    );
    const { message } = await bench.reply();
    expect(message.toolCalls.map(({ args, defect }) => [args, defect])).toEqual([
      [{ path: "é" }, undefined],
      [{}, undefined],
    ]);

    const results = message.toolCalls.map((call, index) => result(call.id, `r${index}`));
    expect((await bench.reply({ messages: [user("hi"), message, ...results] })).message.text).toBe("r1");
    expect(bench.server.requests[1]!.messages[1]).toMatchObject({ text: "Looking.", toolCalls: message.toolCalls });
  });

  test.each([
    ["length", '{"path":"a', /output limit/],
    ["length", '{"path":"a"}', /output limit/],
    ["refusal", '{"path":"a"}', /content filter/],
    ["end", "{path: a}", /valid JSON/],
    ["end", "[1]", /valid JSON/],
  ] as const)("a call that stops with %s and reads %s must not run", async (stop, rawArgs, defect) => {
    await using bench = await startBench(api, () => ({ stop, calls: [{ name: "read", rawArgs }] }));
    const reply = await bench.reply();
    expect(reply.stop).toBe(stop);
    expect(reply.message.toolCalls).toEqual([
      { id: expect.any(String), name: "read", args: {}, defect: expect.stringMatching(defect) },
    ]);
  });

  test("a call id is replaced when it may repeat one from before a summary", async () => {
    const id = "call_earlier_0123456789";
    await using bench = await startBench(api, () => ({ calls: [{ id, name: "read" }] }));
    const { message } = await bench.reply({ isAbridged: true });
    expect(message.toolCalls).toMatchObject([{ id: expect.stringMatching(/^\w{9}$/), name: "read" }]);
  });

  test("missing, repeated, counted and odd call ids are replaced", async () => {
    const [earlier, fresh] = ["call_earlier_0123456789", "call_fresh_0123456789"];
    const given = [fresh, fresh, earlier, "", "call_0", "functions.read:0123456789"];
    await using bench = await startBench(api, () => ({ calls: given.map((id) => ({ id, name: "read" })) }));
    const { message } = await bench.reply({ messages: [user("hi"), assistant("", earlier), result(earlier, "ok")] });
    const [kept, ...replaced] = message.toolCalls.map((call) => call.id);
    expect(kept).toBe(fresh);
    expect(new Set(replaced.filter((id) => /^[a-z\d]{9}$/i.test(id))).size).toBe(5);
  });

  test("an empty reply is returned as it is", async () => {
    await using bench = await startBench(api, () => ({}));
    expect((await bench.reply()).message).toEqual({ role: "assistant", text: "", toolCalls: [] });
    expect(bench.server.requests).toHaveLength(1);
  });

  test("cached tokens are counted and priced apart", async () => {
    const usage = { input: 1000, output: 100, cacheRead: 10_000, cacheWrite: 2000 };
    await using bench = await startBench(api, () => ({ text: "ok", usage }));
    const model = bench.model({ cost: { input: 3, output: 15, cacheRead: 0.5, cacheWrite: 4 } });
    expect((await bench.reply({ model })).usage).toEqual({ ...usage, usd: 0.0175 });
    expect((await bench.reply()).usage).toEqual(usage);
  });

  test("usage is estimated when the server sends none", async () => {
    await using bench = await startBench(api, () => ({ text: "x".repeat(400), usage: false }));
    const { usage } = await bench.reply({ system: "", tools: [], messages: [user("y".repeat(4000))] });
    expect(usage).toEqual({ input: 1001, output: 100, cacheRead: 0, cacheWrite: 0 });
  });
});

describe.each(APIS)("%s: requests", (api) => {
  const odd = { id: "functions.read:0", name: "no such.tool", args: { "k\ud83d": "\ud83d" } };
  const histories: Record<string, Message[]> = {
    "consecutive user messages": [user("a"), user("b")],
    "a user message right after results": [
      user("a"),
      assistant("", "c1", "c2"),
      result("c1", "x"),
      result("c2", "y"),
      user("b"),
    ],
    "empty texts": [user(" "), assistant(""), user(""), assistant(" \n", "c1"), result("c1", "")],
    "assistant messages in a row and at the end": [user("a"), assistant("b"), assistant("c")],
    "odd ids and names": [user("a"), { role: "assistant", text: "\udc00", toolCalls: [odd] }, result(odd.id, "\ud83d")],
    "an image of an unknown type": [{ role: "user", content: [{ ...IMAGE, mediaType: "image/heic" }] }],
  };

  test.each(Object.keys(histories))("a history with %s is accepted, with tools and without", async (name) => {
    await using bench = await startBench(api);
    const messages = structuredClone(histories[name]!);
    await bench.reply({ messages, tools: [{ ...READ, name: "other" }] });
    await bench.reply({ messages, tools: [], system: "" });
    expect(bench.server.requests.map((request) => request.tools)).toEqual([["other"], []]);
    expect(messages).toEqual(histories[name]);
  });

  test("only lone surrogates are changed", async () => {
    await using bench = await startBench(api);
    await bench.reply({ messages: [user("🚂 \\ud83d \\\ud83d"), user("again")] });
    expect(bench.server.requests[0]!.lastUserText).toMatch(/^🚂 \\ud83d \\\uFFFD\n+again$/);
  });

  test("images reach a model that takes them, and others get a placeholder", async () => {
    await using bench = await startBench(api);
    const messages: Message[] = [
      { role: "user", content: [IMAGE] },
      assistant("", "c1", "c2"),
      { role: "tool", callId: "c1", name: "read", content: [{ ...IMAGE, base64: "BBBB" }], isError: false },
      result("c2", "text"),
    ];
    await bench.reply({ messages });
    await bench.reply({ messages, model: bench.model({ input: ["text"] }) });
    const images = bench.server.requests.map((request) => request.messages.flatMap((message) => message.images));
    expect(images.map((list) => list.map((image) => image.base64))).toEqual([["AAAA", "BBBB"], []]);
    expect(bench.server.requests[1]!.text.match(/does not take images/g)).toHaveLength(2);
  });

  test("a longer conversation repeats the earlier request byte for byte", async () => {
    await using bench = await startBench(api, () => ({ reasoning: "hmm", text: "ok" }));
    const messages = [user("[09:00] one")];
    for (const text of ["[09:01] two", "[09:02] three", ""]) {
      messages.push((await bench.reply({ messages, model: bench.model({ reasoning: true }) })).message, user(text));
    }
    const [, second, third] = bench.server.requests.map(({ body: { messages: sent, input, ...rest } }) =>
      JSON.stringify([rest, sent ?? input]).replaceAll(',"cache_control":{"type":"ephemeral"}', ""),
    );
    const prefix = second!.slice(0, -"]]".length);
    expect(third!.slice(0, prefix.length)).toBe(prefix);
  });

  test("reasoning returns to the model that made it, and to no other", async () => {
    await using bench = await startBench(api, () => ({ reasoning: "private thought", text: "ok" }));
    const model = bench.model({ reasoning: true });
    const { message } = await bench.reply({ model });
    const messages = [user("hi"), JSON.parse(JSON.stringify(message)), user("more")];
    const otherApis = APIS.filter((other) => other !== api).map((other) => bench.model({ provider: { api: other } }));
    for (const next of [
      model,
      bench.model({ id: "sibling" }),
      bench.model({ provider: { id: "other" } }),
      ...otherApis,
    ]) {
      await bench.reply({ model: next, messages });
    }
    const replayed = bench.server.requests.slice(1).map((request) => request.rawBody.includes("private thought"));
    expect(replayed).toEqual([true, false, false, false, false]);
  });

  test("nothing comes from the environment, and a server needs no key", async () => {
    const names = ["API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "BASE_URL"];
    for (const vendor of ["OPENAI", "ANTHROPIC"]) {
      for (const name of names) vi.stubEnv(`${vendor}_${name}`, "leaked");
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, "x-custom: leaked");
    }
    await using bench = await startBench(api);
    await bench.reply({ model: bench.model({ provider: { apiKey: undefined, headers: { "X-Team": "ops" } } }) });
    await bench.reply({
      model: bench.model({ provider: { apiKey: undefined, headers: { Authorization: "Bearer own" } } }),
    });
    await bench.reply();
    expect(bench.server.requests.map((request) => request.apiKey)).toEqual([undefined, "own", KEY]);
    expect(bench.server.requests[0]!.headers["x-team"]).toBe("ops");
    expect(JSON.stringify(bench.server.requests)).not.toContain("leaked");
  });

  test("a request lowers the output limit and cannot raise it", async () => {
    await using bench = await startBench(api);
    for (const maxTokens of [100, 9000]) await bench.reply({ model: bench.model({ maxTokens: 500 }), maxTokens });
    expect(bench.server.requests.map(({ body }) => body.max_tokens ?? body.max_output_tokens)).toEqual([100, 500]);
  });
});

describe.each(APIS)("%s: streams that go wrong", (api) => {
  test.each(["cut", "reset", { status: 529 }] as const)("%o discards the attempt and its calls", async (interrupt) => {
    await using bench = await startBench(api, () =>
      bench.server.requests.length === 1 ? { text: "Half", calls: [{ name: "read" }], interrupt } : "Whole",
    );
    const seen: string[] = [];
    const reply = await bench.reply({ onText: (text) => seen.push(text), onFailure: ({ kind }) => seen.push(kind) });
    expect(reply.message).toMatchObject({ text: "Whole", toolCalls: [] });
    expect(seen.slice(-2)).toEqual(["transient", "Whole"]);
  });

  test("an error inside the stream is classified like any other", async () => {
    await using bench = await startBench(api, () => ({ text: "a", interrupt: { status: 429, message: "Slow down" } }));
    expect(await bench.failure()).toMatchObject({ kind: "rate", message: expect.stringContaining("Slow down") });
  });

  test.each([
    ["before the stream", () => gate().opened.then(() => "never")],
    ["within the stream", () => ({ text: "Half", interrupt: "stall" }) as const],
  ])("silence %s times out, and is tried once more", async (_when, script) => {
    await using bench = await startBench(api, script);
    const kinds: string[] = [];
    const model = bench.model({ provider: { timeoutSeconds: 0.1 } });
    const failure = await bench.failure({ model, onFailure: ({ kind }) => kinds.push(kind) });
    expect(kinds).toEqual(["timeout", "timeout"]);
    expect(failure.message).toContain("models.providers.local.timeoutSeconds");
  });

  test("a cancel rejects with its reason, hangs up, and blames no model", async () => {
    await using bench = await startBench(api, () => ({ text: "Half", interrupt: "stall" }));
    const cancel = new AbortController();
    const reason = new Error("stopped");
    await expect(bench.call({ signal: cancel.signal, onText: () => cancel.abort(reason) })).rejects.toBe(reason);
    await eventually("the hang-up", () => bench.server.requests[0]!.aborted);
    expect(bench.models.troubled()).toEqual([]);
  });

  test("an endless answer is cut off, and not retried", async () => {
    function* endless() {
      for (;;) yield "x".repeat(20_000);
    }
    await using bench = await startBench(api, () => ({ text: endless() }));
    expect((await bench.failure()).message).toContain("too large a reply");
    await eventually("the hang-up", () => bench.server.requests[0]!.aborted);
    expect(bench.server.requests).toHaveLength(1);
  });

  test("a web page in place of a stream points at baseUrl", async () => {
    await using bench = await startBench(api, () => ({ raw: "<!doctype html><p>Welcome</p>" }));
    expect(await bench.failure()).toMatchObject({ kind: "missing", message: expect.stringContaining("baseUrl") });
  });
});
