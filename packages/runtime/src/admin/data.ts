// What the store holds: its size, retention, export and erasure. None of the work is loaded until it is asked for.
import { errorMessage, type MethodHandlers, RequestError } from "@switchyard/protocol";
import type { Services } from "../services.ts";

export type DataMethods = MethodHandlers<
  "store.usage" | "store.prune" | "sessions.export" | "people.preview" | "people.erase"
>;

export function dataMethods(services: Services): DataMethods {
  const { store, config } = services;
  return {
    async "store.usage"() {
      const { countOf, mediaFiles } = await import("../data/media.ts");
      const media = countOf(await mediaFiles(config()));
      return { ...(await store.space.measure()), tables: await store.read.upkeep.tables(), media };
    },
    async "store.prune"({ compact }) {
      const removed = await (await import("../data/sweep.ts")).sweep(services, store);
      if (compact) await store.space.compact().catch(refuseCompacting);
      return removed;
    },
    "sessions.export": async (params) => (await import("../data/export.ts")).exportSession(services, params),
    "people.preview": async ({ person }) => (await import("../data/erasure.ts")).previewErasure(services, person),
    "people.erase": async ({ person }) => (await import("../data/erasure.ts")).erasePerson(services, person),
  };
}

function refuseCompacting(error: unknown): never {
  const remedy = "It needs free room of twice the store's size, and no backup under way.";
  throw new RequestError("unavailable", `The store is pruned, but not compacted: ${errorMessage(error)}. ${remedy}`);
}
