// The credentials of model providers, from each place where some version of OpenClaw has kept them.
import { join } from "node:path";
import { parseJson, type Section, sectionsAt, textAt, valueAt } from "../tree.ts";
import type { SourceHome } from "./home.ts";

export interface AuthProfile {
  id: string;
  provider: string;
  /** Text or a secret reference. Absent for a subscription's login. */
  key: unknown;
}

export function agentDatabase(agentDir: string): string {
  return join(agentDir, "openclaw-agent.sqlite");
}

export function sharedProfiles(source: SourceHome): AuthProfile[] {
  const [row] = source.stateRows("config_machine_state", { state_key: "authProfiles.store" });
  const logins = sectionsAt(source.json(source.path("credentials", "oauth.json")));
  return [
    ...profilesIn(parseJson(row?.value_json)),
    ...profilesIn(source.json(source.path("agent", "auth-profiles.json"))),
    ...logins.map(([provider]) => ({ id: `${provider}:default`, provider, key: undefined })),
  ];
}

/** Before there was a shared store, every agent fell back on the profiles of the one called main. */
export function hasSharedStore(source: SourceHome): boolean {
  const [row] = source.stateRows("config_machine_state", { state_key: "auth.sharedStore" });
  return textAt(parseJson(row?.value_json), "location") === "state-db";
}

export function agentProfiles(source: SourceHome, agentDir: string): AuthProfile[] {
  const stored = source.rows(agentDatabase(agentDir), "auth_profile_store").map((row) => parseJson(row.store_json));
  const files = ["auth-profiles.json", "auth.json"].map((name) => source.json(join(agentDir, name)));
  const all = [...stored, ...files].flatMap(profilesIn);
  return all.filter((profile, index) => all.findIndex(({ id }) => id === profile.id) === index);
}

/** The oldest files have one entry for each provider, at the top. */
function profilesIn(store: unknown): AuthProfile[] {
  const entries = valueAt(store, "profiles") === undefined ? sectionsAt(store) : sectionsAt(store, "profiles");
  return entries.map(([name, profile]) => ({
    id: name.includes(":") ? name : `${name}:default`,
    provider: (textAt(profile, "provider") ?? name.replace(/:.*/, "")).toLowerCase(),
    key: keyOf(profile),
  }));
}

function keyOf(profile: Section): unknown {
  const isKey = (textAt(profile, "type") ?? textAt(profile, "mode") ?? "api_key") === "api_key";
  return isKey ? (profile.keyRef ?? profile.key ?? profile.apiKey) : undefined;
}
