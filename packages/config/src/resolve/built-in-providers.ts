// The providers that need no entry under `models.providers`.
import type { ModelApi } from "@switchyard/protocol";

export interface BuiltInProvider {
  id: string;
  api: ModelApi;
  baseUrl: string;
  baseUrlVariable: string;
  keyVariable: string;
  /** Serves when the configuration names no model. */
  defaultModel: string;
}

/** In order of preference. */
export const BUILT_IN_PROVIDERS: readonly BuiltInProvider[] = [
  {
    id: "anthropic",
    api: "anthropic-messages",
    baseUrl: "https://api.anthropic.com",
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    keyVariable: "ANTHROPIC_API_KEY",
    defaultModel: "anthropic/claude-sonnet-5-6",
  },
  {
    id: "openai",
    api: "openai-responses",
    baseUrl: "https://api.openai.com/v1",
    baseUrlVariable: "OPENAI_BASE_URL",
    keyVariable: "OPENAI_API_KEY",
    defaultModel: "openai/gpt-5.6-terra",
  },
  {
    id: "openrouter",
    api: "openai-completions",
    baseUrl: "https://openrouter.ai/api/v1",
    baseUrlVariable: "OPENROUTER_BASE_URL",
    keyVariable: "OPENROUTER_API_KEY",
    defaultModel: "openrouter/openai/gpt-5.6-terra",
  },
];

export const DEMO_PROVIDER = "demo";
export const DEMO_MODEL = "demo/scripted";

/** The default model of the first provider that has a key. */
export function detectModel(isSet: (variable: string) => boolean): string {
  return BUILT_IN_PROVIDERS.find((provider) => isSet(provider.keyVariable))?.defaultModel ?? DEMO_MODEL;
}
