// Providers and model choices. OpenClaw has more of both built in, so what it left unsaid is written out.
import { MODEL_APIS } from "@switchyard/protocol";
import type { Findings } from "../report.ts";
import { ensureSection, listAt, type Section, sectionAt, sectionsAt, take, textAt, textsAt } from "../tree.ts";
import type { SourceAgent } from "./roster.ts";
import { type Secrets, variableFor } from "./secrets.ts";

export const BUILT_IN = ["anthropic", "openai", "openrouter"];

/** Providers that OpenClaw knows by name, and where they speak OpenAI's chat protocol. */
const COMPATIBLE = new Map([
  ["cerebras", "https://api.cerebras.ai/v1"],
  ["deepseek", "https://api.deepseek.com/v1"],
  ["google", "https://generativelanguage.googleapis.com/v1beta/openai"],
  ["groq", "https://api.groq.com/openai/v1"],
  ["mistral", "https://api.mistral.ai/v1"],
  ["ollama", "http://127.0.0.1:11434/v1"],
  ["together", "https://api.together.xyz/v1"],
  ["xai", "https://api.x.ai/v1"],
]);

/** Protocols that Switchyard lacks, and the path at which the same server speaks OpenAI's. */
const COMPATIBLE_PATHS = new Map([
  ["openai", ""],
  ["ollama", "/v1"],
  ["google-generative-ai", "/openai"],
]);

export function keyVariableOf(provider: string): string {
  return provider === "google" ? "GEMINI_API_KEY" : variableFor([provider, "apiKey"]);
}

export function settleModels(settings: Section, agents: SourceAgent[], secrets: Secrets, findings: Findings): void {
  const providers = ensureSection(settings, "models", "providers");
  for (const [id, provider] of sectionsAt(providers)) {
    useCompatibleProtocol(id, provider, findings);
    const api = textAt(provider, "api");
    if (api === undefined || MODEL_APIS.some((ours) => ours === api)) continue;
    take(providers, id);
    findings.leave(`models.providers.${id}`, `Switchyard does not speak the protocol ${api}.`);
  }

  const defaults = sectionAt(settings, "agents", "defaults");
  const offered = sectionAt(defaults, "models");
  const aliases = new Map(sectionsAt(offered).map(([ref, model]) => [textAt(model, "alias")?.toLowerCase(), ref]));

  /** As `provider/model`. Undefined if Switchyard cannot call it. */
  function usable(written: string): string | undefined {
    const lists = ([, provider]: [string, Section]): boolean =>
      listAt(provider, "models").some((model) => textAt(model, "id") === written);
    const bare =
      aliases.get(written.toLowerCase()) ?? `${sectionsAt(providers).find(lists)?.[0] ?? "anthropic"}/${written}`;
    // A suffix picks one of several logins.
    const ref = secrets.fillIn(written).includes("/") ? written.replace(/@[\w-]+:[^/]+$/, "") : bare;
    const id = secrets.fillIn(ref).replace(/\/.*/, "").toLowerCase();
    if (BUILT_IN.includes(id) || Object.keys(providers).some((name) => name.toLowerCase() === id)) return ref;
    if (COMPATIBLE.has(id)) {
      providers[id] = { api: "openai-completions", baseUrl: COMPATIBLE.get(id) };
      return ref;
    }
    findings.leave(`the model ${ref}`, `Switchyard has no provider ${id}. Declare it under models.providers.`);
    return undefined;
  }

  const owners = [defaults, ...agents.map(({ section }) => section)];
  for (const owner of owners.flatMap((each) => [each, sectionAt(each, "subagents")])) {
    const choice = take(owner, "model");
    const named = textAt(choice) ?? textAt(choice, "primary");
    const first = named && usable(named);
    const others = textsAt(choice, "fallbacks").flatMap((ref) => usable(ref) ?? []);
    // The first fallback stands in for a primary that is lost.
    const primary = named ? (first ?? others.shift()) : undefined;
    if (others.length > 0) owner.model = primary ? { primary, fallbacks: others } : { fallbacks: others };
    else if (primary) owner.model = primary;
  }
  for (const ref of Object.keys(offered)) {
    if (usable(ref) !== ref) take(offered, ref);
  }
}

function useCompatibleProtocol(id: string, provider: Section, findings: Findings): void {
  const path = COMPATIBLE_PATHS.get(textAt(provider, "api") ?? "");
  const written = textAt(provider, "baseUrl")?.replace(/\/+$/, "");
  if (!written && COMPATIBLE.has(id)) provider.baseUrl = COMPATIBLE.get(id);
  if (path === undefined) return;
  provider.api = "openai-completions";
  if (written && !written.endsWith(path)) provider.baseUrl = written + path;
  if (path) findings.warn(`models.providers.${id}`, "It is now called through its OpenAI-compatible endpoint.");
}
