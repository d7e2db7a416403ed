// Which private hosts an agent may fetch, and where it searches.
import type { FetchSettings, SearchSettings } from "@switchyard/protocol";
import type { Path, Source } from "../read/source.ts";
import { expand, howToSet } from "../read/variables.ts";
import { URL_REMEDY } from "../schema/fields.ts";
import type { FetchSection, SearchSection } from "../schema/web.ts";
import type { Context } from "./context.ts";
import { type Levels, locate, settingOf } from "./levels.ts";
import type { ProviderScope } from "./provider-scope.ts";
import { fillIn } from "./tool-values.ts";

const BRAVE_URL = "https://api.search.brave.com";
const BRAVE_KEY = "BRAVE_API_KEY";
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[^\s/:@*?#\\]+)(:\d{1,5})?$/i;

export function resolveFetch(levels: Levels<FetchSection>, source: Source): FetchSettings {
  const { value: hosts = [], path = [] } = locate(levels, "allowHosts", source) ?? {};
  return {
    enabled: settingOf(levels, "enabled") ?? true,
    timeoutSeconds: settingOf(levels, "timeoutSeconds") ?? 30,
    allowHosts: hosts.flatMap((host, index) => readHost(host, [...path, index], source) ?? []),
  };
}

/** Spelled as in a parsed address, which is what it is compared with. */
function readHost(written: string, path: Path, source: Source): string | undefined {
  const [, host, port = ""] = HOST_AND_PORT.exec(written) ?? [];
  if (host && URL.canParse(`http://${written}`)) return new URL(`http://${host}`).hostname + port;
  const remedy = "Write it without a scheme, path or *, such as wiki.lan, 10.0.0.5:8080 or [fd00::5].";
  source.error(path, "This is not a host with an optional port.", remedy);
  return undefined;
}

export function resolveSearch(
  shared: SearchSection | undefined,
  own: SearchSection | undefined,
  scope: ProviderScope,
  context: Context,
): SearchSettings | undefined {
  const { source } = context;
  if (settingOf([shared, own], "enabled") === false) return undefined;

  const sharedProvider = providerOf(shared) ?? "brave";
  const provider = providerOf(own) ?? sharedProvider;
  // The key and address of one provider are not used for another.
  const inherited = provider === sharedProvider ? shared : undefined;
  const levels = [inherited, own];
  const baseUrl = settingOf(levels, "baseUrl")?.replace(/\/+$/, "");
  const maxResults = settingOf([shared, own], "maxResults") ?? 5;
  const section = own ?? shared;
  const path = section ? source.pathOf(section) : [];

  if (provider === "searxng") {
    if (baseUrl) return { provider, baseUrl, maxResults };
    source.error([...path, "baseUrl"], "SearXNG needs its server's address.", URL_REMEDY);
  } else if (provider === "brave") {
    const apiKey = findBraveKey(inherited, own, scope, context);
    if (apiKey) return { provider, apiKey, baseUrl: baseUrl ?? BRAVE_URL, maxResults };
    if (section) warnOfMissingKey(path, scope, context);
  } else {
    const message = `Switchyard cannot search with ${provider}, so web_search is off.`;
    source.warn(locate(levels, "provider", source)?.path ?? path, message, "Use brave or searxng.");
  }
  return undefined;
}

function providerOf({ provider, apiKey, baseUrl }: SearchSection = {}): SearchSection["provider"] {
  if (provider) return provider;
  if (apiKey) return "brave";
  return baseUrl ? "searxng" : undefined;
}

/** As with a model's key, the agent's own comes first, and `sharedKeys: false` withholds the shared one. */
function findBraveKey(
  shared: SearchSection | undefined,
  own: SearchSection | undefined,
  scope: ProviderScope,
  context: Context,
): string | undefined {
  const { source, variables, secrets } = context;
  const written = locate([shared, own], "apiKey", source);
  const template = written?.value ?? `\${${BRAVE_KEY}}`;
  const fromAgentDir = expand(template, (name) => scope.ownVariables.get(name));
  const isOwn = own?.apiKey !== undefined || (fromAgentDir.used.length > 0 && fromAgentDir.unset.length === 0);
  if (!isOwn && !scope.sharedKeys) return undefined;

  const unwritten = scope.ownVariables.get(BRAVE_KEY) ?? variables.get(BRAVE_KEY) ?? "";
  const key = (written ? fillIn(template, written.path, scope, context) : unwritten).trim();
  secrets.add(key);
  return key;
}

function warnOfMissingKey(path: Path, scope: ProviderScope, { source, envFile }: Context): void {
  const message = scope.sharedKeys
    ? "Brave has no key, so web_search is off."
    : `The agent "${scope.agentId}" has sharedKeys: false and no key of its own for Brave, so its web_search is off.`;
  source.warn(path, message, howToSet(BRAVE_KEY, scope.sharedKeys ? envFile : scope.ownEnvFile));
}
