import type { MethodResult } from "@switchyard/protocol";
import type { Store, SweepPlace } from "@switchyard/store";
import type { Services } from "../services.ts";
import { pruneMedia } from "./media.ts";

/** Removes what retention no longer keeps. Other work commits between its batches. */
export async function sweep(
  services: Pick<Services, "config" | "store">,
  writer: Pick<Store, "transaction">,
  signal?: AbortSignal,
): Promise<MethodResult<"store.prune">> {
  const rows: Record<string, number> = {};
  let place: SweepPlace | undefined;
  do {
    signal?.throwIfAborted();
    const from = place;
    const { removed, next } = await writer.transaction((tx) => tx.upkeep.prune(services.config().retention, from));
    for (const [table, count] of Object.entries(removed)) rows[table] = (rows[table] ?? 0) + count;
    place = next;
  } while (place);
  return { rows, media: await pruneMedia(services) };
}
