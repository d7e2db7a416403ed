// Says how hard to think in the terms that each generation of models takes.
import type { Anthropic } from "@anthropic-ai/sdk";
import type { ThinkLevel } from "@switchyard/protocol";
import type { OpenAI } from "openai";
import type { Prompt } from "../adapter.ts";
import { catalogueKey } from "../catalogue.ts";

const LEAST_BUDGET = 1024;
const BUDGETS: Record<Exclude<ThinkLevel, "off">, number> = {
  minimal: LEAST_BUDGET,
  low: 2048,
  medium: 8192,
  high: 16_384,
};

/** From 4.6 on, Claude takes an effort. Older ones, and other makers' models behind its API, take a budget. */
const ADAPTIVE_CLAUDE = /claude-[a-z]+-(4-[6-9]|[5-9])\b/;

/** OpenAI's generations differ in their lowest efforts, and refuse one that they lack. */
export function reasoningEffort({ model, think }: Prompt): OpenAI.ReasoningEffort | undefined {
  if (think !== "off" && think !== "minimal") return think;
  const key = catalogueKey(model.id);
  if (/^o\d\b/.test(key)) return "low";
  if (/^gpt-5(-mini|-nano)?$/.test(key)) return "minimal";
  if (think === "off") return "none";
  return /^gpt-5-\d/.test(key) ? "low" : "minimal";
}

export function anthropicThinking(
  { model, think }: Prompt,
  maxTokens: number,
): Pick<Anthropic.MessageCreateParams, "thinking" | "output_config"> {
  if (think === undefined) return {};
  if (think === "off") return { thinking: { type: "disabled" } };
  if (ADAPTIVE_CLAUDE.test(catalogueKey(model.id))) {
    return { thinking: { type: "adaptive" }, output_config: { effort: think === "minimal" ? "low" : think } };
  }
  // Thinking counts against the output limit, so half of that is kept for the answer.
  const budget = Math.min(BUDGETS[think], Math.floor(maxTokens / 2));
  return budget < LEAST_BUDGET ? {} : { thinking: { type: "enabled", budget_tokens: budget } };
}
