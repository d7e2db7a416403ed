// One provider as one agent sees it. This is where it is decided which keys an agent may use.
import type { ModelApi, ProviderSpec } from "@switchyard/protocol";
import type { Path, Source } from "../read/source.ts";
import { expand, howToSet, reportUnset } from "../read/variables.ts";
import { isHttpUrl, URL_REMEDY } from "../schema/fields.ts";
import { BUILT_IN_PROVIDERS, type BuiltInProvider, DEMO_PROVIDER } from "./built-in-providers.ts";
import type { Context } from "./context.ts";
import type { ProviderEntry, ProviderScope } from "./provider-scope.ts";

const DEFAULT_TIMEOUT_SECONDS = 120;
const SECRET_HEADER = /auth|key|token|secret|cookie|password|credential|signature/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;

export interface ResolvedProvider {
  spec: ProviderSpec;
  /** Why the agent cannot use it. */
  obstacle?: { message: string; remedy: string };
}

/** A text field as written, and where. */
interface Field {
  template: string;
  source: Source;
  path: Path;
}

interface Value extends Field {
  text: string;
  unset: string[];
  hasReferences: boolean;
  /** It owes nothing to the main file's text or to the shared variables. */
  isOwn: boolean;
}

/** Reports what is wrong with the provider's entries, except for unset variables where `isUsed` is false. */
export function resolveProvider(id: string, scope: ProviderScope, context: Context, isUsed: boolean): ResolvedProvider {
  const builtIn = BUILT_IN_PROVIDERS.find((provider) => provider.id === id);
  const entries = [scope.own.get(id), scope.shared.get(id)].filter((entry) => entry !== undefined);
  const setting = <Key extends "api" | "timeoutSeconds">(key: Key): ProviderEntry["section"][Key] | undefined =>
    entries.find((entry) => entry.section[key] !== undefined)?.section[key];

  const api = setting("api") ?? builtIn?.api ?? (id === DEMO_PROVIDER ? "demo" : "openai-completions");
  const timeoutSeconds = setting("timeoutSeconds") ?? DEFAULT_TIMEOUT_SECONDS;
  const spec: ProviderSpec = { id, api, baseUrl: "", headers: {}, timeoutSeconds };
  if (api === "demo") return { spec };

  const evaluate = (field: Field): Value => evaluateField(field, scope, context);
  const address = evaluate(addressField(entries, builtIn, scope, context));
  spec.baseUrl = cleanBaseUrl(address.text, api);
  if (address.unset.length > 0) {
    if (isUsed) reportUnset(address.source, address.path, address.unset, context.envFile);
  } else if (!isHttpUrl(address.text)) {
    const what = address.path.length > 0 ? "The provider" : `${builtIn?.baseUrlVariable}`;
    address.source.error(address.path, `${what} has no usable address.`, URL_REMEDY);
  }

  const isMoved = spec.baseUrl !== cleanBaseUrl(sharedAddress(scope.shared.get(id), builtIn, context), api);
  const mayShare = scope.sharedKeys && !isMoved;
  const withheld: Value[] = [];

  /** The value, if the agent may have it. */
  function admit(value: Value, isSecret: boolean): string | undefined {
    if (isSecret && value.unset.length === 0) context.secrets.add(value.text);
    if (isSecret && !mayShare && !value.isOwn) {
      withheld.push(value);
      return undefined;
    }
    if (isUsed && value.path.length > 0) reportUnset(value.source, value.path, value.unset, context.envFile);
    if (!HEADER_VALUE.test(value.text)) {
      const message = `A key or header of ${id} holds a line break or a character outside ASCII.`;
      value.source.error(value.path, message, "Copy it again, without anything around it.");
    }
    return value.unset.length > 0 ? undefined : value.text;
  }

  const keyField = findField(entries, "apiKey") ?? (builtIn && implied(`\${${builtIn.keyVariable}}`, context));
  const key = keyField && evaluate(keyField);
  const needsKey = key !== undefined && (key.unset.length > 0 || !/^(none)?$/i.test(key.text));
  if (needsKey) spec.apiKey = admit(key, true);

  for (const [name, field] of headerFields(entries)) {
    const value = evaluate(field);
    const text = admit(value, value.hasReferences || SECRET_HEADER.test(name));
    if (text !== undefined) spec.headers[name] = text;
  }

  let obstacle: ResolvedProvider["obstacle"];
  if (spec.apiKey === undefined && withheld[0]) {
    obstacle = describeWithheld(id, withheld[0], scope);
  } else if (key?.unset[0]) {
    const message = `The provider ${id} has no key, because ${key.unset[0]} is not set.`;
    obstacle = { message, remedy: howToSet(key.unset[0], context.envFile) };
  }
  if (obstacle) spec.unavailable = `${obstacle.message} ${obstacle.remedy}`;
  return { spec, obstacle };
}

function evaluateField(field: Field, scope: ProviderScope, context: Context): Value {
  const { ownVariables } = scope;
  const { text, used, unset } = expand(field.template, (name) => ownVariables.get(name) ?? context.variables.get(name));
  const references = [...used, ...unset];
  const hasReferences = references.length > 0;
  const isOwn = hasReferences ? references.every((name) => ownVariables.has(name)) : field.source !== context.source;
  return { ...field, text: text.trim(), unset, hasReferences, isOwn };
}

/** From the first entry that sets it. */
function findField(entries: ProviderEntry[], key: "baseUrl" | "apiKey"): Field | undefined {
  for (const { section, source } of entries) {
    const template = section[key];
    if (template !== undefined) return { template, source, path: [...source.pathOf(section), key] };
  }
  return undefined;
}

/** A field of a built-in provider, which no file spells out. */
function implied(template: string, context: Context): Field {
  return { template, source: context.source, path: [] };
}

function addressField(
  entries: ProviderEntry[],
  builtIn: BuiltInProvider | undefined,
  scope: ProviderScope,
  context: Context,
): Field {
  const written = findField(entries, "baseUrl");
  if (written) return written;
  if (builtIn) {
    const isOverridden =
      scope.ownVariables.has(builtIn.baseUrlVariable) || context.variables.has(builtIn.baseUrlVariable);
    return implied(isOverridden ? `\${${builtIn.baseUrlVariable}}` : builtIn.baseUrl, context);
  }
  const { section, source } = entries[0] ?? { section: {}, source: context.source };
  return { template: "", source, path: [...source.pathOf(section), "baseUrl"] };
}

/** The one address that the shared keys are meant for. */
function sharedAddress(
  entry: ProviderEntry | undefined,
  builtIn: BuiltInProvider | undefined,
  { variables }: Context,
): string {
  const written = entry?.section.baseUrl;
  if (written !== undefined) return expand(written, (name) => variables.get(name)).text;
  return builtIn ? (variables.get(builtIn.baseUrlVariable) ?? builtIn.baseUrl) : "";
}

function cleanBaseUrl(address: string, api: ModelApi): string {
  const url = address.trim().replace(/\/+$/, "");
  return api === "anthropic-messages" ? url.replace(/\/v1$/, "") : url;
}

/** The agent's own headers replace shared ones of the same name, in any letter case. */
function headerFields(entries: ProviderEntry[]): [name: string, field: Field][] {
  const fields = new Map<string, [string, Field]>();
  for (const { section, source } of entries.toReversed()) {
    for (const [name, template] of Object.entries(section.headers ?? {})) {
      const path = [...source.pathOf(section), "headers", name];
      if (HEADER_NAME.test(name)) fields.set(name.toLowerCase(), [name, { template, source, path }]);
      else source.error(path, "This is not a header name.", "Use letters, digits and dashes.");
    }
  }
  return [...fields.values()];
}

function describeWithheld(id: string, secret: Field, scope: ProviderScope): ResolvedProvider["obstacle"] {
  const why = scope.sharedKeys ? "its agentDir gives the provider another address" : "it has sharedKeys: false";
  const [variable] = expand(secret.template, () => undefined).unset;
  const inModelsFile = `providers.${id}.apiKey in ${scope.ownModelsFile} (none, if the server needs no key)`;
  return {
    message: `The shared key for ${id} is withheld from the agent "${scope.agentId}", because ${why}.`,
    remedy: variable ? `Set ${variable} in ${scope.ownEnvFile}, or ${inModelsFile}.` : `Set ${inModelsFile}.`,
  };
}
