// From `provider/model` references to the models that an agent calls.
import type { ModelChain, ModelSpec } from "@switchyard/protocol";
import { nearest, suggest } from "../diagnostics.ts";
import type { Path } from "../read/source.ts";
import type { ModelChoice } from "../schema/models.ts";
import { BUILT_IN_PROVIDERS, DEMO_MODEL, DEMO_PROVIDER, detectModel } from "./built-in-providers.ts";
import type { Context } from "./context.ts";
import type { ProviderScope } from "./provider-scope.ts";
import { resolveProvider } from "./providers.ts";

/** A `model` key, which may be absent, and where it would be. */
export interface ChoiceAt {
  choice: ModelChoice | undefined;
  path: Path;
}

export interface Reference {
  ref: string;
  path: Path;
}

/** The first choice that is set gives the whole chain. If it has only fallbacks, the later ones give its primary. */
export function resolveChain(choices: ChoiceAt[], scope: ProviderScope, context: Context): ModelChain {
  const primary = choices.map(primaryOf).find((reference) => reference !== undefined) ?? detectPrimary(scope, context);
  const chosen = choices.find(({ choice }) => choice !== undefined);
  const fallbacks = chosen ? fallbacksOf(chosen) : [];
  return [resolveModel(primary, scope, context), ...fallbacks.map((each) => resolveModel(each, scope, context))];
}

function primaryOf({ choice, path }: ChoiceAt): Reference | undefined {
  if (typeof choice === "string") return { ref: choice, path };
  return choice?.primary === undefined ? undefined : { ref: choice.primary, path: [...path, "primary"] };
}

function fallbacksOf({ choice, path }: ChoiceAt): Reference[] {
  const refs = typeof choice === "object" ? (choice.fallbacks ?? []) : [];
  return refs.map((ref, index) => ({ ref, path: [...path, "fallbacks", index] }));
}

function detectPrimary(scope: ProviderScope, { source, variables }: Context): Reference {
  const path = ["agents", "defaults", "model"];
  const ownModel = detectModel((name) => scope.ownVariables.has(name));
  const ref = ownModel === DEMO_MODEL ? detectModel((name) => variables.has(name)) : ownModel;
  if (ref === DEMO_MODEL && scope.shared.size + scope.own.size > 0) {
    const message = "Providers are declared, but no model is chosen, so the scripted demo answers.";
    source.warn(path, message, "Set this key to provider/model.");
  }
  return { ref, path };
}

/** `id` is empty if there is no slash. */
export function splitReference(ref: string): { providerId: string; id: string } {
  const [provider = "", ...rest] = (ref.toLowerCase() === DEMO_PROVIDER ? DEMO_MODEL : ref).split("/");
  return { providerId: provider.trim().toLowerCase(), id: rest.join("/").trim() };
}

export function knownProviders(scope: ProviderScope): string[] {
  const builtIn = [...BUILT_IN_PROVIDERS.map((provider) => provider.id), DEMO_PROVIDER];
  return [...new Set([...scope.own.keys(), ...scope.shared.keys(), ...builtIn])];
}

/** Whether the model's provider has none of OpenAI's further endpoints, such as those for embeddings and speech. */
export function isChatOnly({ provider }: ModelSpec, { ref }: Reference): boolean {
  // Another provider is the stand-in for an unknown one, which has been reported.
  if (provider.id !== splitReference(ref).providerId) return false;
  return provider.api === "anthropic-messages" || provider.api === "demo";
}

export function resolveModel({ ref, path }: Reference, scope: ProviderScope, context: Context): ModelSpec {
  const { source } = context;
  const { providerId, id } = splitReference(ref);
  const known = knownProviders(scope);
  if (!id || !known.includes(providerId)) {
    const remedy = `${suggest(providerId, known)} Other providers are declared under models.providers.`;
    // As written, so that a secret which was put here by mistake is still masked.
    const [written] = ref.split("/");
    if (id) source.error(path, `There is no provider "${written}".`, remedy);
    else source.error(path, "A model is written as provider/model.", `Start it with one of: ${known.join("/, ")}/.`);
    // The load has failed. The stand-in only lets it go on to find the other errors.
    return resolveModel({ ref: DEMO_MODEL, path }, scope, context);
  }

  const { spec: provider, obstacle } = resolveProvider(providerId, scope, context);
  if (obstacle) source.warn(path, obstacle.message, obstacle.remedy);

  const listed = [scope.own, scope.shared].flatMap((entries) => entries.get(providerId)?.section.models ?? []);
  const facts = listed.find((model) => model.id === id);
  if (!facts && listed.length > 0) {
    const guess = nearest(
      id,
      listed.map((model) => model.id),
    );
    const remedy = guess ? `Did you mean "${guess}"?` : "Add it to the provider's models, with its context window.";
    source.warn(path, `The provider ${providerId} does not list "${id}". It is called all the same.`, remedy);
  }
  const { contextWindow, maxTokens, reasoning, input, cost } = facts ?? {};
  return { ref: `${providerId}/${id}`, id, provider, contextWindow, maxTokens, reasoning, input, cost };
}
