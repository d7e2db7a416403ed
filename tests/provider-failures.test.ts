import { type ConfigEdit, eventually, type SeenRequest, startYard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { PIXEL_PNG } from "./home.fixture.ts";
import { answer } from "./scripts.ts";
import { exchange } from "./turns.fixture.ts";

const withFallback: ConfigEdit = (config) => {
  config.models.providers.stub.models.push({ id: "spare" });
  config.agents.defaults.model = { primary: "stub/m", fallbacks: ["stub/spare"] };
};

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
