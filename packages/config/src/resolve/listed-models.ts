// The models that `/model` may choose from.
import type { ModelChain, ModelSpec } from "@switchyard/protocol";
import type { Source } from "../read/source.ts";
import type { AgentsSection } from "../schema/agents.ts";
import type { Context } from "./context.ts";
import { knownProviders, resolveModel, splitReference } from "./models.ts";
import type { ProviderScope } from "./provider-scope.ts";
import { isUsable } from "./providers.ts";

/** The keys of `agents.defaults.models`. Undefined if there are none. */
export function resolveMenu(
  { defaults }: AgentsSection,
  scopes: ProviderScope[],
  source: Source,
): string[] | undefined {
  const entries = Object.entries(defaults?.models ?? {});
  if (entries.length === 0) return undefined;
  const known = new Set(scopes.flatMap(knownProviders));
  for (const [ref, section] of entries) {
    const { providerId, id } = splitReference(ref);
    if (id && known.has(providerId)) continue;
    const remedy = "Write provider/model, with a provider that is built in or declared under models.providers.";
    source.warn(source.pathOf(section), "No provider has this model, so /model does not offer it.", remedy);
  }
  return entries.map(([ref]) => ref);
}

/** Worked out when first asked for, because most agents never are. */
export function lazyModelList(
  { models, transcriber }: { models: ModelChain; transcriber?: ModelSpec },
  menu: string[] | undefined,
  scope: ProviderScope,
  context: Context,
): () => ModelSpec[] {
  function listModels(): ModelSpec[] {
    const listed = new Map(models.map((model) => [model.ref, model]));
    for (const ref of menu ?? modelsOfProviders(scope)) {
      const { providerId, id } = splitReference(ref);
      if (!id || !isUsable(providerId, scope, context)) continue;
      const model = resolveModel({ ref, path: [] }, scope, context);
      if (!listed.has(model.ref) && (menu || model.ref !== transcriber?.ref)) listed.set(model.ref, model);
    }
    return [...listed.values()];
  }

  let list: ModelSpec[] | undefined;
  return () => (list ??= listModels());
}

function modelsOfProviders({ shared, own }: ProviderScope): string[] {
  return [...shared, ...own].flatMap(([id, { section }]) => (section.models ?? []).map((model) => `${id}/${model.id}`));
}
