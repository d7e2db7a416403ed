// Work that outlasts a conversation has its maker's rights only for as long as its maker has them.
import type { Config } from "@switchyard/config";
import { OPERATOR_KEY, standingOf } from "@switchyard/runtime";
import type { Origin, Tables } from "@switchyard/store";

export async function standingObjection(
  { tx, config }: { tx: Tables; config: Config },
  origin: Origin,
): Promise<string | undefined> {
  if (origin.sender.id === OPERATOR_KEY) return undefined;
  const standing = await standingOf(tx, config, origin);
  if (!standing) return undefined;
  if (standing.admission.kind !== "admit") return "the person whose rights it has may no longer talk there.";
  if (origin.audience.isOwner && !standing.isOwner) return "it has an owner's rights, and its maker is one no longer.";
  return undefined;
}
