// Whose work is whose. The same rules hold for cards, schedules, workflows, goals, teams and rounds.
import type { Audience } from "@switchyard/protocol";
import { isSameAudience, personKey } from "@switchyard/runtime";
import type { Origin } from "@switchyard/store";

/** In a group even an owner sees only the group's, because everyone there reads the answer. */
export function visibleTo(audience: Audience): (work: { origin: Origin }) => boolean {
  return ({ origin }) => audience.isOwner || isSameAudience(origin.audience, audience);
}

export function isSamePerson(one: Origin, other: Origin): boolean {
  return personKey(one.address, one.sender) === personKey(other.address, other.sender);
}
