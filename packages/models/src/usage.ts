// What a reply used and cost. Budgets depend on it, so a server that reports nothing gets an estimate.
import type { Message, ModelSpec, Price, Usage } from "@switchyard/protocol";
import type { Draft, Prompt } from "./adapter.ts";
import type { ModelRequest } from "./call.ts";
import { describeModel } from "./catalogue.ts";

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1500;

function tokensOfText(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function tokensOfMessage(message: Message): number {
  if (message.role === "assistant") return tokensOfText(message.text + JSON.stringify(message.toolCalls));
  return sum(message.content.map((part) => (part.type === "text" ? tokensOfText(part.text) : TOKENS_PER_IMAGE)));
}

export function estimateInput({ system, tools, messages }: ModelRequest): number {
  return tokensOfText(system + JSON.stringify(tools)) + sum(messages.map(tokensOfMessage));
}

function estimate(prompt: Prompt, text: string, { calls }: Draft): Usage {
  return {
    input: estimateInput(prompt),
    output: tokensOfText(text + calls.map((call) => call.name + call.json).join("")),
    cacheRead: 0,
    cacheWrite: 0,
  };
}

function dollars(usage: Usage, price: Price, isAnthropic: boolean): number {
  // Other providers' discounts vary, so their cached tokens count in full unless the price says otherwise.
  const cacheRead = price.cacheRead ?? price.input * (isAnthropic ? 0.1 : 1);
  const cacheWrite = price.cacheWrite ?? price.input * (isAnthropic ? 1.25 : 1);
  const uncached = usage.input * price.input + usage.output * price.output;
  return (uncached + usage.cacheRead * cacheRead + usage.cacheWrite * cacheWrite) / 1_000_000;
}

/** The model's price if all of the input is written to the cache, where that costs extra. */
export function dearestPrice(model: ModelSpec): Price | undefined {
  const { cost } = describeModel(model);
  if (!cost) return undefined;
  const million = { input: 0, output: 0, cacheRead: 0, cacheWrite: 1_000_000 };
  return { ...cost, input: Math.max(cost.input, dollars(million, cost, model.provider.api === "anthropic-messages")) };
}

export function settleUsage(prompt: Prompt, text: string, draft: Draft): Usage {
  const reported = draft.usage;
  const isCounted = reported && reported.input + reported.cacheRead + reported.cacheWrite > 0;
  const usage = isCounted ? reported : estimate(prompt, text, draft);
  const { model, facts } = prompt;
  // The operator's price comes first, then the provider's own bill, then the catalogue.
  const price = usage.usd === undefined ? facts.cost : model.cost;
  return price ? { ...usage, usd: dollars(usage, price, model.provider.api === "anthropic-messages") } : usage;
}
