// A model as the configuration describes it, and what a call to it uses.

export const MODEL_APIS = ["openai-completions", "openai-responses", "anthropic-messages", "demo"] as const;
export type ModelApi = (typeof MODEL_APIS)[number];

export interface ProviderSpec {
  id: string;
  api: ModelApi;
  /** Includes `/v1` for the OpenAI APIs and leaves it out for Anthropic's. Empty for `demo`. */
  baseUrl: string;
  /** Absent for a server that needs none. */
  apiKey?: string;
  headers: Record<string, string>;
  /** How long the provider may stay silent, before or within a stream. */
  timeoutSeconds: number;
  /** Why this agent cannot use the provider, with the remedy: a key that is missing or withheld. */
  unavailable?: string;
}

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** What the operator left out is looked up in the catalogue of well-known models. */
export interface ModelSpec {
  /** `provider/model` */
  ref: string;
  id: string;
  provider: ProviderSpec;
  contextWindow?: number;
  maxTokens?: number;
  reasoning?: boolean;
  input?: ("text" | "image")[];
  cost?: Price;
}

/** The models to try, in order. */
export type ModelChain = readonly [primary: ModelSpec, ...fallbacks: ModelSpec[]];

/** The token counts do not overlap: `input` excludes what was read from or written to the cache. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Absent when the model has no price. */
  usd?: number;
}
