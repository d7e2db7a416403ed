import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type ConfigEdit,
  eventually,
  gate,
  type ScriptedReply,
  type SeenRequest,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { answer, call, never, PIXEL_PNG, put, said } from "./scripts.ts";

const APIS = ["openai-completions", "openai-responses", "anthropic-messages"] as const;

const provider =
  (settings: Record<string, unknown>): ConfigEdit =>
  (config) =>
    Object.assign(config.models.providers.stub, settings);

const withFallback: ConfigEdit = (config) => {
  config.models.providers.stub.models.push({ id: "spare" });
  config.agents.defaults.model = { primary: "stub/m", fallbacks: ["stub/spare"] };
};

async function exchange(yard: Yard, ...texts: string[]) {
  const ada = yard.user(1);
  const before = ada.received().length;
  for (const text of texts) ada.says(text);
  await yard.idle();
  return ada.received().slice(before);
}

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

describe("failing models", () => {
  test.each([429, 503, 401])(
    "after a %i the fallback answers visibly, and the primary returns unaided",
    async (status) => {
      await using yard = await startYard({
        config: withFallback,
        script: ({ model }) => (model === "m" ? { error: { status } } : `from ${model}`),
      });

      expect(await exchange(yard, "one")).toEqual(["from spare"]);
      expect(yard.model.requests.map(({ model, messages }) => [model, messages.length])).toEqual([
        ["m", 1],
        ["spare", 1],
      ]);
      expect(yard.events).toContainEqual(expect.objectContaining({ event: "model.failed" }));
      expect(yard.log()).toContain("stub/m");

      yard.model.script = ({ model }) => `from ${model}`;
      await eventually("the cool-down to end", async () => (await yard.call("status", {})).troubledModels.length === 0);
      expect(await exchange(yard, "two")).toEqual(["from m"]);
    },
  );

  test("when every one fails the person is told why, and the next message is answered", async () => {
    await using yard = await startYard({
      config: withFallback,
      script: ({ model }) => ({ error: model === "m" ? { status: 402, message: "No credit" } : { status: 503 } }),
    });

    expect(await exchange(yard, "one")).toEqual([expect.stringMatching(/stub\/m: .*No credit[^]*stub\/spare: .*503/)]);
    yard.model.script = answer;
    expect(await exchange(yard, "two")).toEqual(["re: two"]);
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

describe("what a provider refuses", () => {
  const refusal = { error: { status: 400, message: "Invalid content" } };
  const leftOut = expect.stringMatching(/leaving it out[^]*Invalid content/);

  test("an earlier message leaves later requests, and the rest of the conversation stays", async () => {
    await using yard = await startYard({ script: () => "noted" });
    await exchange(yard, "first", "poison", "third");
    yard.model.script = (request) => (request.text.includes("poison") ? refusal : answer(request));

    expect(await exchange(yard, "fourth")).toEqual([leftOut, "re: fourth"]);
    await yard.restart();
    const before = yard.model.requests.length;
    expect(await exchange(yard, "fifth")).toEqual(["re: fifth"]);
    expect(yard.model.requests.slice(before)).toMatchObject([
      { text: expect.stringMatching(/first[^]*third[^]*fourth/) },
    ]);
  });

  test("an image leaves them, and the words beside it stay", async () => {
    await using yard = await startYard({
      script: (request) => (request.messages.some(({ images }) => images.length > 0) ? refusal : answer(request)),
    });
    const image = { type: "image" as const, mediaType: "image/png", base64: PIXEL_PNG.toString("base64") };
    await yard.call("chat.send", { text: "what is this?", images: [image] });
    await yard.idle();

    const { messages } = await yard.call("chat.history", {});
    expect(messages.map(({ text }) => text)).toEqual([leftOut, expect.stringContaining("re: what is this?")]);
  });

  test("a refused question fails alone", async () => {
    await using yard = await startYard({
      script: (request) => (request.text.includes("poison") ? refusal : answer(request)),
    });

    expect(await exchange(yard, "poison", "next")).toEqual([leftOut, expect.stringContaining("refused"), "re: next"]);
  });

  test.each<[string, (request: SeenRequest, count: number) => boolean, string | RegExp]>([
    ["passes", (_, count) => count === 1, "re: one"],
    ["is about a setting", (request) => !request.text.includes("Reply with OK"), /no model could answer/],
  ])("a refusal that %s blames no message", async (_, refuses, shown) => {
    await using yard = await startYard();
    yard.model.script = (request) => (refuses(request, yard.model.requests.length) ? refusal : answer(request));
    expect(await exchange(yard, "one")).toEqual([expect.stringMatching(shown)]);

    yard.model.script = (request) => request.text;
    expect(await exchange(yard, "two")).toEqual([expect.stringMatching(/one[^]*two/)]);
  });

  test.each([400, 413])("a fallback's %i takes nothing out of the primary's conversation", async (status) => {
    await using yard = await startYard({ config: withFallback, script: () => "noted" });
    await exchange(yard, "first");
    yard.model.script = (request) => {
      if (request.model === "m") return { error: { status: 503 } };
      return request.text.includes("first") ? { error: { status } } : "noted";
    };
    await exchange(yard, "second");

    yard.model.script = (request) => request.text;
    expect(await exchange(yard, "third")).toEqual([expect.stringMatching(/first[^]*second[^]*third/)]);
  });

  test("when it refuses everything, no message is blamed", async () => {
    await using yard = await startYard({ script: () => refusal });
    expect(await exchange(yard, "one")).toEqual([expect.stringMatching(/no model could answer[^]*Invalid content/)]);

    yard.model.script = (request) => request.text;
    expect(await exchange(yard, "two")).toEqual([expect.stringMatching(/one[^]*two/)]);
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
