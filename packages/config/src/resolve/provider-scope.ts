// The providers and variables that one agent can see: the shared ones, and those of its agentDir.
import { join } from "node:path";
import { conform } from "../read/conform.ts";
import type { Source } from "../read/source.ts";
import { layerVariables, overlay, readEnvFile } from "../read/variables.ts";
import { parseYaml } from "../read/yaml.ts";
import { type ModelsSection, modelsSchema, type ProviderSection } from "../schema/models.ts";
import type { Context } from "./context.ts";

/** A provider's entry in one file. */
export interface ProviderEntry {
  section: ProviderSection;
  source: Source;
}

export interface ProviderScope {
  agentId: string;
  sharedKeys: boolean;
  shared: ReadonlyMap<string, ProviderEntry>;
  own: ReadonlyMap<string, ProviderEntry>;
  ownVariables: ReadonlyMap<string, string>;
  ownEnvFile: string;
  ownModelsFile: string;
}

export function listProviders(models: ModelsSection | undefined, source: Source): Map<string, ProviderEntry> {
  const entries = new Map<string, ProviderEntry>();
  for (const [name, section] of Object.entries(models?.providers ?? {})) {
    const id = name.trim().toLowerCase();
    if (entries.has(id) || id.includes("/")) {
      const remedy = "Give it an id without a slash that no other provider has, in any letter case.";
      source.error(source.pathOf(section), "This id cannot tell the provider apart.", remedy);
    } else {
      entries.set(id, { section, source });
    }
  }
  return entries;
}

export function readAgentDir(
  agentDir: string,
  context: Context,
): Pick<ProviderScope, "own" | "ownVariables" | "ownEnvFile" | "ownModelsFile"> {
  const ownEnvFile = join(agentDir, ".env");
  const ownModelsFile = join(agentDir, "models.yaml");
  const ownVariables = layerVariables(readEnvFile(context.open(ownEnvFile)));

  const source = context.open(ownModelsFile);
  const text = source.readText();
  const content = text === undefined ? undefined : parseYaml(text, source);
  if (content === null) source.error([], "The file is empty.", "Add providers to it, or delete it.");
  const models = content
    ? conform(modelsSchema, content, {
        source,
        variables: overlay(ownVariables, context.variables),
        envFile: ownEnvFile,
        insertions: context.insertions,
      })
    : undefined;
  return { own: listProviders(models, source), ownVariables, ownEnvFile, ownModelsFile };
}
