// API keys, from auth profiles to variables. A key that was one agent's own stays its own.
import { type AuthProfile, agentProfiles, hasSharedStore, sharedProfiles } from "../source/auth-profiles.ts";
import type { SourceHome } from "../source/home.ts";
import { ensureSection, type Section, sectionAt, sectionsAt, take, textAt, textsAt } from "../tree.ts";
import { BUILT_IN, keyVariableOf } from "./providers.ts";
import type { SourceAgent } from "./roster.ts";
import type { Secrets } from "./secrets.ts";

const LOGIN_STAYS = "A subscription's login cannot move. Give the provider an API key in .env.";

/** For each agent that has some, its keys by provider. */
export type OwnKeys = Map<string, Map<string, string>>;

export function settleKeys(settings: Section, agents: SourceAgent[], source: SourceHome, secrets: Secrets): OwnKeys {
  const { findings } = source;
  const auth = take(settings, "auth");
  const providers = sectionAt(settings, "models", "providers");
  const declared = new Map(sectionsAt(providers).map(([id, section]) => [id.toLowerCase(), section]));
  const named = new Set([...declared.values()].map((provider) => textAt(provider, "apiKey")));
  const seen = new Set<string>();

  /** Switchyard has one key for each provider: the first in OpenClaw's order that can be read. */
  function chooseKeys(profiles: AuthProfile[], whose: string): Map<string, string> {
    const rank = ({ id, provider }: AuthProfile): number => {
      const order = textsAt(auth, "order", provider);
      if (named.has(id)) return -1;
      return order.includes(id) ? order.indexOf(id) : order.length;
    };
    const keys = new Map<string, string>();
    for (const { id, provider, key } of profiles.toSorted((one, other) => rank(one) - rank(other))) {
      seen.add(id);
      const subject = `the auth profile ${id}${whose}`;
      if (key === undefined) findings.leave(subject, LOGIN_STAYS);
      else if (keys.has(provider)) findings.leave(subject, "Switchyard uses one key for each provider.");
      else if (!BUILT_IN.includes(provider) && !declared.has(provider)) {
        findings.leave(subject, "No model uses it here.");
      } else {
        const value = secrets.reveal(key, subject);
        if (value) keys.set(provider, value);
      }
    }
    return keys;
  }

  const lender = hasSharedStore(source) ? undefined : source.path("agents", "main", "agent");
  const lenderDir = lender && (agents.find(({ id }) => id === "main")?.agentDir ?? lender);
  const shared = chooseKeys([...sharedProfiles(source), ...(lenderDir ? agentProfiles(source, lenderDir) : [])], "");
  const own: OwnKeys = new Map();
  for (const { id, agentDir } of agents.filter((agent) => agent.agentDir !== lenderDir)) {
    const keys = chooseKeys(agentProfiles(source, agentDir), ` of the agent ${id}`);
    if (keys.size > 0) own.set(id, keys);
  }
  for (const [id, profile] of sectionsAt(auth, "profiles").filter(([name]) => !seen.has(name))) {
    findings.leave(
      `the auth profile ${id}`,
      profile.mode === "api_key" ? "Its key is not in this folder." : LOGIN_STAYS,
    );
  }

  for (const id of new Set([...declared.keys(), ...shared.keys()])) {
    const variable = keyVariableOf(id);
    const provider = declared.get(id) ?? ensureSection(providers, id);
    const written = textAt(provider, "apiKey") ?? "";
    // In place of a key, OpenClaw also takes the id of a profile or the name of a variable.
    if (seen.has(written)) take(provider, "apiKey");
    if (/^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(written)) provider.apiKey = `\${${written}}`;
    if (shared.has(id) && provider.apiKey !== undefined) {
      findings.leave(`the auth profile of ${id}`, `The key under models.providers.${id} is used in its place.`);
    }
    if (shared.has(id)) provider.apiKey ??= secrets.lift(variable, shared.get(id));
    if (secrets.defined.has(variable)) provider.apiKey ??= `\${${variable}}`;
  }
  return own;
}
