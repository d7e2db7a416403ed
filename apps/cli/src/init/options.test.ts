import { expect, test } from "vitest";
import { channelsFrom, modelFrom, withTokenFlags } from "./options.ts";

const keys = { OPENAI_API_KEY: "open", OPENROUTER_API_KEY: " router\n" };

test.each([
  [{}, { provider: "openai", apiKey: "open" }],
  [{ model: "mini" }, { provider: "openai", id: "mini" }],
  [{ model: "openrouter/meta/llama" }, { provider: "openrouter", id: "meta/llama", apiKey: "router" }],
  [
    { provider: "OpenRouter", model: "openai/mini" },
    { provider: "openrouter", id: "openai/mini" },
  ],
  [
    { baseUrl: "http://box", model: "openai/oss:20b" },
    { provider: "custom", id: "openai/oss:20b", apiKey: undefined },
  ],
])("the flags %j choose the model", (options, expected) => {
  expect(modelFrom(options, keys, true)).toMatchObject(expected);
});

test("a key in the environment does not change the model of a configured home", () => {
  expect(modelFrom({}, keys, false)).toBeUndefined();
});

test.each([
  [{ apiKey: "whose" }, "Say whose model"],
  [{ provider: "anthropic" }, "Set ANTHROPIC_API_KEY"],
  [{ baseUrl: "http://box" }, "--model"],
  [{ provider: "openai", model: "a # b" }, "not a model's id"],
])("the flags %j are refused with a remedy", (options, message) => {
  expect(() => modelFrom(options, keys, true)).toThrow(message);
});

test("half of Slack's tokens, or an empty flag, is refused", () => {
  const half = { SLACK_BOT_TOKEN: "xoxb-1" };
  expect(() => channelsFrom({}, half, half)).toThrow("SLACK_APP_TOKEN");
  expect(() => withTokenFlags({ telegramToken: "" }, {})).toThrow("is empty");
});
