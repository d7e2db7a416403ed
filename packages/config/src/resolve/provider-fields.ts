// A provider's address, key and headers for one agent: each with its value, and with whose it is.
import type { Path, Source } from "../read/source.ts";
import { expand } from "../read/variables.ts";
import { HEADER_NAME } from "../schema/fields.ts";
import { BUILT_IN_PROVIDERS } from "./built-in-providers.ts";
import type { Context } from "./context.ts";
import type { ProviderEntry, ProviderScope } from "./provider-scope.ts";

export interface Field {
  text: string;
  source: Source;
  /** Empty for a field of a built-in provider, which no file spells out. */
  path: Path;
  /** The variables that it refers to. */
  references: string[];
  unset: string[];
  /** It comes from the agentDir, and not from the main file or the shared variables. */
  isOwn: boolean;
}

export interface ProviderFields {
  baseUrl?: Field;
  apiKey?: Field;
  /** By name in lower case, so that an agent's header replaces a shared one however it is spelled. */
  headers: Map<string, Field & { name: string }>;
}

/** The shared entry, then the agent's own, which overrides it. */
export function entriesOf(id: string, scope: ProviderScope): ProviderEntry[] {
  return [scope.shared.get(id), scope.own.get(id)].filter((entry) => entry !== undefined);
}

export function readFields(id: string, scope: ProviderScope, context: Context): ProviderFields {
  const lookUp = (name: string): string | undefined => scope.ownVariables.get(name) ?? context.variables.get(name);
  function field(template: string, source: Source, path: Path): Field {
    const { text, used, unset } = expand(template, lookUp);
    const references = [...used, ...unset];
    const isOwn =
      references.length > 0 ? references.every((name) => scope.ownVariables.has(name)) : source !== context.source;
    return { text: text.trim(), source, path, references, unset, isOwn };
  }

  const fields: ProviderFields = { headers: new Map() };
  const builtIn = BUILT_IN_PROVIDERS.find((provider) => provider.id === id);
  if (builtIn) {
    const { baseUrl, baseUrlVariable, keyVariable } = builtIn;
    fields.baseUrl = field(lookUp(baseUrlVariable) ? `\${${baseUrlVariable}}` : baseUrl, context.source, []);
    fields.apiKey = field(`\${${keyVariable}}`, context.source, []);
  }

  for (const { section, source } of entriesOf(id, scope)) {
    for (const key of ["baseUrl", "apiKey"] as const) {
      const template = section[key];
      if (template !== undefined) fields[key] = field(template, source, [...source.pathOf(section), key]);
    }
    for (const [name, template] of Object.entries(section.headers ?? {})) {
      const path = [...source.pathOf(section), "headers", name];
      if (HEADER_NAME.test(name)) fields.headers.set(name.toLowerCase(), { name, ...field(template, source, path) });
      else source.error(path, "This is not a header name.", "Use letters, digits and dashes.");
    }
  }
  return fields;
}

export function listFields({ baseUrl, apiKey, headers }: ProviderFields): Field[] {
  return [baseUrl, apiKey, ...headers.values()].filter((field) => field !== undefined);
}
