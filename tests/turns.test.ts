import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ConfigEdit, eventually, gate, type ScriptedReply, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { PIXEL_PNG, put } from "./home.fixture.ts";
import { answer, call, never, said } from "./scripts.ts";
import { exchange, provider } from "./turns.fixture.ts";

const APIS = ["openai-completions", "openai-responses", "anthropic-messages"] as const;

const drafts = (yard: Yard) => yard.events.flatMap((sent) => (sent.event === "chat.delta" ? sent.payload.text : []));

describe.each(APIS)("over %s", (api) => {
  const config: ConfigEdit = (edited, yard) => provider({ api, baseUrl: yard.model.baseUrl(api) })(edited, yard);

  test("a turn writes a file, looks at an image and is priced", async () => {
    const usage = { input: 1000, output: 100 };
    const steps = [call("write", { path: "a/note", content: "hi" }), call("read", { path: "pixel.png" })];
    await using yard = await startYard({
      config(edited, itself) {
        config(edited, itself);
        edited.models.providers.stub.models = [{ id: "m", cost: { input: 3, output: 15 } }];
      },
      script: ({ toolResults, messages }) => ({
        usage,
        reasoning: "hmm",
        ...(steps[toolResults.length] ?? { text: `${messages.flatMap((message) => message.images).length} image` }),
      }),
    });
    put(yard.workspace(), "pixel.png", PIXEL_PNG);

    expect(await exchange(yard, "go")).toEqual(["1 image"]);
    expect(readFileSync(join(yard.workspace(), "a/note"), "utf8")).toBe("hi");
    expect((await yard.call("status", {})).usage).toEqual({ calls: 3, tokens: 3300, usd: expect.closeTo(0.0135, 6) });
  });

  test("the prompt, the tools and the earlier history are byte for byte the same, also after a restart", async () => {
    await using yard = await startYard({
      config,
      script: (request) =>
        request.lastToolResult ? { reasoning: "hmm", text: "ok" } : call("read", { path: "SOUL.md" }),
    });
    await exchange(yard, "one");
    await yard.restart();
    const from = { id: 1, is_bot: false, first_name: "Renamed" };
    yard.user(1).sends({ text: "two", from, date: Math.floor(Date.now() / 1000) + 90_000 });
    await yard.idle();

    // Anthropic's cache marker moves to the end of each request, and is no part of the cached content.
    const bodies = yard.model.requests.map(({ rawBody }) =>
      JSON.parse(rawBody.replaceAll(/,"cache_control":{[^}]*}/g, "")),
    );
    const parts = bodies.map(({ messages, input, ...rest }) => ({
      rest: JSON.stringify(rest),
      history: JSON.stringify(messages ?? input).slice(0, -1),
    }));
    expect(parts).toHaveLength(4);
    for (const [index, part] of parts.slice(1).entries()) {
      expect(part.rest).toBe(parts[index]!.rest);
      expect(part.history.slice(0, parts[index]!.history.length)).toBe(parts[index]!.history);
    }
  });
});

describe("a stream", () => {
  test("that goes silent is tried again, without doubled text", async () => {
    await using yard = await startYard({ config: provider({ timeoutSeconds: 2 }) });
    yard.model.script = () =>
      yard.model.requests.length === 1 ? { text: "The ans", interrupt: "stall" } : "The answer";

    expect(await exchange(yard, "go")).toEqual(["The answer"]);
    expect(yard.model.requests.map((request) => request.aborted)).toEqual([true, false]);
  });

  test("that only reasons for longer than the timeout is making progress, and its reasoning stays unseen", async () => {
    await using yard = await startYard({
      config: provider({ timeoutSeconds: 2 }),
      script: () => ({
        reasoning: Array(50).fill("private "),
        text: ["<think>private</think>", "Yes, sure."],
        paceMs: 50,
      }),
    });

    expect(await exchange(yard, "go")).toEqual(["Yes, sure."]);
    expect(drafts(yard).join("")).toBe("Yes, sure.");
    expect(yard.model.requests).toHaveLength(1);
  });
});

describe("a call cut off by the output limit", () => {
  const cutOff: ScriptedReply = {
    calls: [{ name: "write", rawArgs: '{"path":"note","content":"hal' }],
    stop: "length",
  };

  test("does not run, and the model may try again", async () => {
    const steps = [cutOff, call("write", { path: "other", content: "whole" }), { text: "done" }];
    await using yard = await startYard({ script: ({ toolResults }) => steps[toolResults.length]! });

    expect(await exchange(yard, "go")).toEqual(["done"]);
    expect(yard.model.requests[1]?.lastToolResult).toMatch(/cut off/i);
    expect(["note", "other"].map((name) => existsSync(join(yard.workspace(), name)))).toEqual([false, true]);
  });

  test("three times in a row ends the turn with a notice", async () => {
    await using yard = await startYard({ script: () => cutOff });

    expect(await exchange(yard, "go")).toEqual([expect.stringContaining("cut off")]);
    expect(yard.model.requests).toHaveLength(3);
  });
});

describe("an empty reply", () => {
  test.each<[string, ScriptedReply]>([
    ["nothing", { text: " " }],
    ["a marker", { text: ["NO_", "REP", "LY"] }],
    ["reasoning alone", { reasoning: "private" }],
  ])("of %s earns one retry, then a notice", async (_, reply) => {
    await using yard = await startYard({ script: () => reply });

    expect(await exchange(yard, "go")).toEqual([expect.stringContaining("empty answer")]);
    expect(yard.model.requests.map((request) => request.messages.length)).toEqual([1, 1]);
    expect(drafts(yard)).toEqual([]);
  });

  test("after a spawn is no failure: what came with the call is the answer", async () => {
    await using yard = await startYard({
      script: (request) => {
        if (said(request) !== "go") return answer(request);
        return request.lastToolResult ? "" : { text: "On it.", ...call("sessions_spawn", { task: "count" }) };
      },
    });

    expect(await exchange(yard, "go")).toEqual(["On it.", "re: re: count"]);
  });

  test("is forgotten when the retry answers", async () => {
    await using yard = await startYard();
    yard.model.script = () => (yard.model.requests.length === 1 ? "" : "Here it is. NO_REPLY");

    expect(await exchange(yard, "go")).toEqual(["Here it is."]);
  });
});

describe("limits", () => {
  test("a model that calls tools forever stops at the step limit, across a restart", async () => {
    await using yard = await startYard({ config: (config) => (config.agents.defaults.budget = { run: { steps: 6 } }) });
    yard.model.script = () => (yard.model.requests.length === 3 ? never : call("nonsense"));
    yard.user(1).says("go");
    await eventually("three steps", () => yard.model.requests.length === 3);
    await yard.crash();
    await yard.start();

    expect(await yard.user(1).sees("budget")).toContain("6 steps");
    expect(yard.model.requests).toHaveLength(6);
  });

  test("a turn that hangs ends at its deadline and frees the session", async () => {
    await using yard = await startYard({
      config: (config) => (config.agents.defaults.timeoutSeconds = 3),
      script: (request) => (said(request) === "hang" ? never : answer(request)),
    });

    expect(await exchange(yard, "hang", "next")).toEqual([expect.stringContaining("timed out"), "re: next"]);
  });

  test("one message that is too long fails alone, and costs the conversation nothing", async () => {
    await using yard = await startYard({
      script: (request) =>
        request.rawBody.length > 32_000 ? { error: { status: 400, code: "context_length_exceeded" } } : "noted",
    });
    expect((await exchange(yard, "first", "x".repeat(40_000))).at(-1)).toContain("too long");

    await exchange(yard, "third");
    expect(yard.model.requests.at(-1)?.text).toMatch(/first[^]*third/);
  });

  test("no more turns run at once than maxConcurrent", async () => {
    const held = gate();
    await using yard = await startYard({
      config: (config) => (config.agents.defaults.maxConcurrent = 2),
      script: () => held.opened.then(() => "ok"),
    });
    for (const id of [1, 2, 3]) yard.user(id).says("hello");
    await eventually("two turns", () => yard.model.requests.length === 2 && yard.bot.updates.unconfirmed.length === 0);
    expect((await yard.call("status", {})).runs).toEqual({ queued: 1, running: 2, waiting: 0 });

    held.open();
    await yard.idle();
    expect(yard.model.requests).toHaveLength(3);
  });
});
