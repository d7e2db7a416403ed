// The model that turns voice notes into text.
import type { ModelSpec } from "@switchyard/protocol";
import type { Source } from "../read/source.ts";
import type { AudioSection, ToolsSection } from "../schema/agents.ts";
import type { Context } from "./context.ts";
import { isChatOnly, type Reference, resolveModel } from "./models.ts";
import type { ProviderScope } from "./provider-scope.ts";

/** `levels` runs from the global tool policy to the agent's. */
export function resolveTranscriber(
  levels: ToolsSection[],
  scope: ProviderScope,
  context: Context,
): ModelSpec | undefined {
  const { source } = context;
  const sections = levels.flatMap((level) => level.media?.audio ?? []);
  const switched = sections.findLast((section) => section.enabled !== undefined);
  if (switched?.enabled === false) return undefined;

  const reference = sections.flatMap((section) => referenceIn(section, source) ?? []).at(-1);
  if (!reference) {
    if (switched) {
      const remedy = "Set model beside it, such as openai/whisper-1.";
      source.warn([...source.pathOf(switched), "enabled"], "No model is chosen to transcribe voice notes.", remedy);
    }
    return undefined;
  }

  const model = resolveModel(reference, scope, context);
  if (isChatOnly(model, reference)) {
    const remedy = "Choose a provider with OpenAI's /audio/transcriptions endpoint, such as openai/whisper-1.";
    source.error(reference.path, `The provider ${model.provider.id} cannot transcribe speech.`, remedy);
  }
  return model;
}

function referenceIn(section: AudioSection, source: Source): Reference | undefined {
  const entries = section.models ?? [];
  const chosen = section.model ? undefined : entries.find(({ provider, model }) => provider && model);
  for (const entry of entries) {
    if (entry === chosen) continue;
    const message = "This entry is ignored: one model transcribes, and it needs a provider and a model.";
    source.warn(source.pathOf(entry), message, "Keep one entry that has both keys.");
  }
  if (section.model) return { ref: section.model, path: [...source.pathOf(section), "model"] };
  return chosen && { ref: `${chosen.provider}/${chosen.model}`, path: source.pathOf(chosen) };
}
