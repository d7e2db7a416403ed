// The rules of groups, guilds, channels and topics.
import type { PlaceRules } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import { formatPath, type Path, type Source } from "../../read/source.ts";
import type { PlaceSection } from "../../schema/channels.ts";
import { resolveAgentId, type Roster } from "../roster.ts";
import { resolveSenders } from "../senders.ts";
import type { PlaceKind } from "./platform.ts";

export interface PlaceScope {
  channel: string;
  roster: Roster;
  source: Source;
}

export function resolvePlaces(
  sections: Record<string, PlaceSection> | undefined,
  kind: PlaceKind,
  scope: PlaceScope,
): Map<string, PlaceRules> {
  const { source } = scope;
  const places = new Map<string, PlaceRules>();
  for (const [written, section] of Object.entries(sections ?? {})) {
    const key = kind.normalize(written.trim());
    const path = source.pathOf(section);
    if (places.has(key)) source.error(path, "This place is already listed in another spelling.", "Merge the two.");
    if (key !== ANY && kind.id && !kind.id.shape.test(key)) {
      source.warn(path, "This is not such an id, so it matches nothing.", kind.id.remedy);
    }
    places.set(key, resolvePlace(section, kind, scope));
  }
  const wildcard = places.get(ANY);
  return wildcard ? new Map([...places].map(([key, place]) => [key, inherit(place, wildcard)])) : places;
}

function resolvePlace(section: PlaceSection, { inner: layer }: PlaceKind, scope: PlaceScope): PlaceRules {
  const path = scope.source.pathOf(section);
  const inner = layer ? resolvePlaces(section[layer.key], layer.kind, scope) : new Map<string, PlaceRules>();
  return {
    setting: formatPath(path),
    enabled: section.enabled ?? section.allow,
    requireMention: section.requireMention,
    senders: resolvePlaceSenders(section, path, scope),
    systemPrompt: section.systemPrompt?.trim(),
    agentId: section.agentId && resolveAgentId(section.agentId, [...path, "agentId"], scope.roster, scope.source),
    inner,
    listedIn: layer?.refusesUnlisted && inner.size > 0 ? formatPath([...path, layer.key]) : undefined,
  };
}

function inherit(place: PlaceRules, wildcard: PlaceRules): PlaceRules {
  const { inner, listedIn } = place.inner.size > 0 ? place : wildcard;
  const isSwitchedOffByWildcard = place.enabled === undefined && wildcard.enabled === false;
  return {
    // A refusal has to name the entry that says so.
    setting: isSwitchedOffByWildcard ? wildcard.setting : place.setting,
    enabled: place.enabled ?? wildcard.enabled,
    requireMention: place.requireMention ?? wildcard.requireMention,
    senders: place.senders ?? wildcard.senders,
    systemPrompt: place.systemPrompt ?? wildcard.systemPrompt,
    agentId: place.agentId ?? wildcard.agentId,
    inner,
    listedIn,
  };
}

function resolvePlaceSenders(section: PlaceSection, at: Path, { channel, source }: PlaceScope): PlaceRules["senders"] {
  const key = section.users ? "users" : "allowFrom";
  const written = section[key];
  if (!written) return undefined;
  const path = [...at, key];
  if (written.length === 0) {
    source.warn(path, "The list is empty, so nobody may talk here.", "Add user ids, or remove the key.");
  }
  return { ids: resolveSenders(channel, written, path, source), setting: formatPath(path) };
}
