// Adds bindings to the configuration and removes them.
import { RequestError } from "@switchyard/protocol";
import { ANY, type Binding, normalizeAccountId, normalizeChannel, normalizeId } from "@switchyard/routing";
import type { Edit } from "./change.ts";
import type { Draft } from "./draft.ts";
import { listOf, valueAt } from "./written.ts";

type Match = Binding["match"];

/** Returns its position. One that the file has already is not added again. */
export function addBinding(draft: Draft, agentId: string, match: Match): number {
  const binding = { agentId: normalizeId(agentId) || agentId, match };
  const known = writtenBindings(draft).findIndex((each) => identityOf(each) === identityOf(binding));
  return known >= 0 ? known : draft.append(["bindings"], binding);
}

export interface RemovedBinding {
  index: number;
  binding: unknown;
}

/** If the edit has to be redone after someone else's, it removes the same bindings, wherever they stand by then. */
export function bindingsRemoverAt(positions: number[]): Edit<RemovedBinding[]> {
  let chosen: string[] | undefined;
  return (draft) => {
    const identities = writtenBindings(draft).map(identityOf);
    chosen ??= positions.map((position) => identities[position] ?? noBindingAt(position, identities.length));
    const indexes = chosen.map((identity, nth) => {
      const position = positions[nth] ?? 0;
      return identities[position] === identity ? position : identities.indexOf(identity);
    });
    return remove(draft, (_, index) => indexes.includes(index));
  };
}

/** Those with exactly this match. */
export function removeBindings(draft: Draft, match: Match): RemovedBinding[] {
  const wanted = matchIdentityOf({ match });
  const removed = remove(draft, (binding) => matchIdentityOf(binding) === wanted);
  if (removed.length > 0) return removed;
  throw new RequestError("not_found", "No binding has exactly this match. `switchyard bindings list` shows them.");
}

function remove(draft: Draft, isChosen: (binding: unknown, index: number) => boolean): RemovedBinding[] {
  const removed = writtenBindings(draft).flatMap((binding, index) =>
    isChosen(binding, index) ? { index, binding } : [],
  );
  draft.remove(removed.map(({ index }) => ["bindings", index]));
  return removed;
}

function noBindingAt(position: number, count: number): never {
  const message = `There is no bindings[${position}]: the file has ${count}, counted from 0. \`switchyard bindings list\` shows them.`;
  throw new RequestError("not_found", message);
}

function writtenBindings(draft: Draft): unknown[] {
  return listOf(draft.get(["bindings"]));
}

function identityOf(binding: unknown): string {
  return `${normalizeId(textOf(valueAt(binding, ["agentId"])))} ${matchIdentityOf(binding)}`;
}

function matchIdentityOf(binding: unknown): string {
  const field = (...path: string[]): string => textOf(valueAt(binding, ["match", ...path]));
  return JSON.stringify([
    normalizeChannel(field("channel")),
    field("accountId") === ANY ? ANY : normalizeAccountId(field("accountId")),
    field("peer", "kind").replace(/^dm$/, "direct"),
    field("peer", "id"),
    field("guildId"),
    field("teamId"),
    listOf(valueAt(binding, ["match", "roles"]))
      .map(textOf)
      .sort(),
  ]);
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}
