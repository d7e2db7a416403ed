import type { Audience } from "@switchyard/protocol";

type AudienceName = Pick<Audience, "kind" | "id">;

/** Several people can share a session, by `dmScope: main`, so the session alone does not say whose work it is. */
export function isSameAudience(one: AudienceName, other: AudienceName): boolean {
  return one.kind === other.kind && one.id === other.id;
}
