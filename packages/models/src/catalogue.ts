// What is known of a model: the operator's values, else the catalogue's, else safe defaults.
import type { ModelSpec, Price } from "@switchyard/protocol";

export interface ModelFacts {
  /** Absent when nobody knows it. */
  contextWindow: number | undefined;
  /** The most that one reply may take. */
  maxTokens: number;
  reasoning: boolean;
  acceptsImages: boolean;
  cost?: Price;
}

type Entry = Pick<ModelSpec, "contextWindow" | "maxTokens" | "reasoning" | "cost">;

const DEFAULT_MAX_TOKENS = 8192;
/** Less than most of these models can write, because providers reserve quota and credit for the whole limit. */
const AMPLE_MAX_TOKENS = 32_000;

function claude(contextWindow: number, input: number, output: number): Entry {
  const cost = { input, output, cacheRead: input / 10, cacheWrite: input * 1.25 };
  return { contextWindow, maxTokens: AMPLE_MAX_TOKENS, reasoning: true, cost };
}

/** Some of these accept longer prompts, at a higher price. */
function gpt5(input: number, output: number): Entry {
  const cost = { input, output, cacheRead: input / 10 };
  return { contextWindow: 272_000, maxTokens: AMPLE_MAX_TOKENS, reasoning: true, cost };
}

function gpt4(contextWindow: number, cost: Price): Entry {
  return { contextWindow, maxTokens: 16_384, reasoning: false, cost };
}

/** Keyed as `catalogueKey` writes an id. */
const CATALOGUE: ReadonlyMap<string, Entry> = new Map([
  ["claude-fable-5-1", claude(1_000_000, 10, 50)],
  ["claude-fable-5", claude(1_000_000, 10, 50)],
  ["claude-opus-5-5", claude(1_000_000, 4, 20)],
  ["claude-opus-5", claude(1_000_000, 5, 25)],
  ["claude-opus-4-6", claude(1_000_000, 5, 25)],
  ["claude-opus-4-5", claude(200_000, 5, 25)],
  ["claude-sonnet-5-6", claude(1_000_000, 2, 10)],
  ["claude-sonnet-5-5", claude(1_000_000, 2, 10)],
  ["claude-sonnet-5", claude(1_000_000, 2, 10)],
  ["claude-sonnet-4-6", claude(1_000_000, 3, 15)],
  ["claude-haiku-4-5", claude(200_000, 1, 5)],
  ["gpt-5-6-sol", gpt5(5, 30)],
  ["gpt-5-6-terra", gpt5(2, 12)],
  ["gpt-5-6-luna", gpt5(0.2, 1.2)],
  ["gpt-5-4", gpt5(2.5, 15)],
  ["gpt-5-4-mini", gpt5(0.75, 4.5)],
  ["gpt-5-2", gpt5(1.75, 14)],
  ["gpt-5-1", gpt5(1.25, 10)],
  ["gpt-5", gpt5(1.25, 10)],
  ["gpt-5-mini", gpt5(0.25, 2)],
  ["gpt-4-1", gpt4(1_000_000, { input: 2, output: 8, cacheRead: 0.5 })],
  ["gpt-4-1-mini", gpt4(1_000_000, { input: 0.4, output: 1.6, cacheRead: 0.1 })],
  ["gpt-4o", gpt4(128_000, { input: 2.5, output: 10, cacheRead: 1.25 })],
  ["gpt-4o-mini", gpt4(128_000, { input: 0.15, output: 0.6, cacheRead: 0.075 })],
]);

/** One model has several spellings: OpenRouter adds the vendor and writes dots, and snapshots add a date. */
export function catalogueKey(id: string): string {
  return id
    .replace(/^(anthropic|openai)\//, "")
    .replace(/-\d{4}-?\d\d-?\d\d$/, "")
    .replaceAll(".", "-");
}

export function describeModel(spec: ModelSpec): ModelFacts {
  const known = CATALOGUE.get(catalogueKey(spec.id));
  const contextWindow = spec.contextWindow ?? known?.contextWindow;
  const roomForReply = Math.ceil((contextWindow ?? Infinity) / 4);
  return {
    contextWindow,
    maxTokens: spec.maxTokens ?? Math.min(known?.maxTokens ?? DEFAULT_MAX_TOKENS, roomForReply),
    reasoning: spec.reasoning ?? known?.reasoning ?? false,
    acceptsImages: spec.input?.includes("image") ?? true,
    cost: spec.cost ?? known?.cost,
  };
}

/** True also of a model that nobody has described. */
export function mayReason(spec: ModelSpec): boolean {
  return spec.reasoning ?? CATALOGUE.get(catalogueKey(spec.id))?.reasoning ?? true;
}

/** Whether `maxTokens` is known rather than guessed. A guess above a server's own limit would be refused. */
export function hasKnownOutputLimit(spec: ModelSpec): boolean {
  return spec.maxTokens !== undefined || CATALOGUE.has(catalogueKey(spec.id));
}
