// One provider as one agent sees it. This is where it is decided which keys an agent may use.
import type { ModelApi, ProviderSpec } from "@switchyard/protocol";
import { howToSet, reportUnset } from "../read/variables.ts";
import { HEADER_VALUE, isHttpUrl, URL_REMEDY } from "../schema/fields.ts";
import { SECRET_HEADER } from "../secrets/names.ts";
import { BUILT_IN_PROVIDERS, DEMO_PROVIDER } from "./built-in-providers.ts";
import type { Context } from "./context.ts";
import { entriesOf, type Field, listFields, type ProviderFields, readFields } from "./provider-fields.ts";
import type { ProviderScope } from "./provider-scope.ts";

const DEFAULT_TIMEOUT_SECONDS = 120;

interface Obstacle {
  message: string;
  remedy: string;
}

export interface ResolvedProvider {
  spec: ProviderSpec;
  /** Why the agent cannot use it. */
  obstacle?: Obstacle;
}

export function resolveProvider(id: string, scope: ProviderScope, context: Context): ResolvedProvider {
  const sections = entriesOf(id, scope).map((entry) => entry.section);
  const api = sections.findLast((section) => section.api)?.api ?? defaultApi(id);
  const timeoutSeconds = sections.findLast((each) => each.timeoutSeconds)?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  if (api === "demo") return { spec: { id, api, baseUrl: "", headers: {}, timeoutSeconds } };

  const fields = readFields(id, scope, context);
  checkFields(id, fields, context);
  if (!fields.baseUrl) reportMissingAddress(id, scope);

  const baseUrl = cleanBaseUrl(fields.baseUrl, api);
  const sharedBaseUrl = cleanBaseUrl(readFields(id, withoutAgentDir(scope), context).baseUrl, api);
  const mayShare = scope.sharedKeys && baseUrl === sharedBaseUrl;
  const withheld = mayShare ? [] : secretsOf(fields).filter((secret) => !secret.isOwn);
  const granted = listFields(fields).filter((field) => !withheld.includes(field));
  for (const { source, path, unset } of granted) {
    // A built-in provider's missing key is no fault of the file's. It only makes the provider unavailable.
    if (path.length > 0) reportUnset(source, path, unset, context.envFile);
  }

  const { apiKey: key } = fields;
  const obstacle = findObstacle(id, key, withheld, scope, context);
  const headers = [...fields.headers.values()].filter((header) => granted.includes(header));
  const spec: ProviderSpec = {
    id,
    api,
    baseUrl,
    apiKey: key && !obstacle && !meansNoKey(key) ? key.text : undefined,
    headers: Object.fromEntries(headers.map(({ name, text }) => [name, text])),
    timeoutSeconds,
    unavailable: obstacle && `${obstacle.message} ${obstacle.remedy}`,
  };
  return { spec, obstacle };
}

/** Whether the agent has all that it takes to call the provider. */
export function isUsable(id: string, scope: ProviderScope, context: Context): boolean {
  if (id === DEMO_PROVIDER) return true;
  const fields = readFields(id, scope, context);
  const isComplete =
    isHttpUrl(fields.baseUrl?.text ?? "") && listFields(fields).every(({ unset }) => unset.length === 0);
  return isComplete && !resolveProvider(id, scope, context).obstacle;
}

/** Checks the providers that no agent uses too, and collects their secrets. */
export function checkProviders(scopes: ProviderScope[], context: Context): void {
  function check(id: string, scope: ProviderScope, envFile: string, isExcused: (name: string) => boolean): void {
    const fields = readFields(id, scope, context);
    checkFields(id, fields, context);
    for (const { source, path, unset } of listFields(fields)) {
      const missing = unset.filter((name) => !isExcused(name));
      if (path.length > 0) reportUnset(source, path, missing, envFile);
    }
  }

  // A shared entry may refer to a variable that only some agents' own .env files define.
  const agentVariables = new Set(scopes.flatMap((scope) => [...scope.ownVariables.keys()]));
  for (const scope of scopes.slice(0, 1).map(withoutAgentDir)) {
    for (const id of scope.shared.keys()) check(id, scope, context.envFile, (name) => agentVariables.has(name));
  }
  for (const scope of scopes) {
    for (const id of scope.own.keys()) check(id, { ...scope, shared: new Map() }, scope.ownEnvFile, () => false);
    // `/model` can choose a shared provider that the agent's own variables give another key.
    if (scope.ownVariables.size === 0) continue;
    for (const id of scope.shared.keys()) checkFields(id, readFields(id, scope, context), context);
  }
  for (const variables of [context.variables, ...scopes.map((scope) => scope.ownVariables)]) {
    for (const { keyVariable } of BUILT_IN_PROVIDERS) context.secrets.add(variables.get(keyVariable)?.trim() ?? "");
  }
}

function checkFields(id: string, fields: ProviderFields, context: Context): void {
  const { baseUrl } = fields;
  if (baseUrl?.unset.length === 0 && !isHttpUrl(baseUrl.text)) {
    const subject = baseUrl.references.join(" and ") || "This";
    baseUrl.source.error(baseUrl.path, `${subject} gives no usable address for ${id}.`, URL_REMEDY);
  }
  for (const field of listFields(fields)) {
    if (field === baseUrl || HEADER_VALUE.test(field.text)) continue;
    const message = `A key or header of ${id} holds a line break or a character outside ASCII.`;
    field.source.error(field.path, message, "Copy it again, without anything around it.");
  }
  for (const secret of secretsOf(fields)) {
    if (secret.unset.length === 0) context.secrets.add(secret.text);
  }
}

function reportMissingAddress(id: string, scope: ProviderScope): void {
  const [entry] = entriesOf(id, scope);
  entry?.source.error([...entry.source.pathOf(entry.section), "baseUrl"], "The provider has no address.", URL_REMEDY);
}

function defaultApi(id: string): ModelApi {
  if (id === DEMO_PROVIDER) return "demo";
  return BUILT_IN_PROVIDERS.find((provider) => provider.id === id)?.api ?? "openai-completions";
}

function withoutAgentDir(scope: ProviderScope): ProviderScope {
  return { ...scope, own: new Map(), ownVariables: new Map() };
}

function cleanBaseUrl(field: Field | undefined, api: ModelApi): string {
  const url = field?.text.replace(/\/+$/, "") ?? "";
  return api === "anthropic-messages" ? url.replace(/\/v1$/, "") : url;
}

function meansNoKey(key: Field): boolean {
  return key.unset.length === 0 && /^(none)?$/i.test(key.text);
}

/** The key first, then each header that comes from a variable or is named like a credential. */
function secretsOf({ apiKey, headers }: ProviderFields): Field[] {
  const secret = [...headers.values()].filter(
    ({ name, references }) => references.length > 0 || SECRET_HEADER.test(name),
  );
  return apiKey && !meansNoKey(apiKey) ? [apiKey, ...secret] : secret;
}

function findObstacle(
  id: string,
  key: Field | undefined,
  withheld: Field[],
  scope: ProviderScope,
  context: Context,
): Obstacle | undefined {
  // An agent that brings its own key, or says that it needs none, simply goes without the shared headers.
  const [lacking] = key?.isOwn ? [] : withheld;
  if (lacking) {
    const why = scope.sharedKeys ? "its agentDir gives the provider another address" : "it has sharedKeys: false";
    const [variable] = lacking.references;
    const inModelsFile = `providers.${id}.apiKey in ${scope.ownModelsFile} (none, if the server needs no key)`;
    return {
      message: `The shared key for ${id} is withheld from the agent "${scope.agentId}", because ${why}.`,
      remedy: variable ? `Set ${variable} in ${scope.ownEnvFile}, or ${inModelsFile}.` : `Set ${inModelsFile}.`,
    };
  }
  const [unset] = key?.path.length === 0 ? key.unset : [];
  if (!unset) return undefined;
  return {
    message: `The provider ${id} has no key, because ${unset} is not set.`,
    remedy: howToSet(unset, context.envFile),
  };
}
