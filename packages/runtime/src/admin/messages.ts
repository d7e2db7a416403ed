// What came in, what could not go out, and who is let in.
import type { MethodHandlers, MethodParams, MethodResult } from "@switchyard/protocol";
import type { Tables } from "@switchyard/store";
import { approvePairing, revokePairing, takePairingRequest } from "../inbox/pairing.ts";
import { dismissDelivery, retryDelivery } from "../outbox/post.ts";
import type { Services } from "../services.ts";
import { pageOf } from "./page.ts";

export type MessageMethods = MethodHandlers<
  | "messages.list"
  | `deliveries.${"list" | "retry" | "dismiss"}`
  | `pairing.${"list" | "approve" | "reject" | "approved" | "revoke"}`
>;

const MAX_DELIVERIES_SHOWN = 10;

export function messageMethods({ store, config, announce }: Services): MessageMethods {
  const changeDelivery = async (id: number, change: typeof retryDelivery): Promise<{ id: number }> => {
    await store.transaction((tx) => change(tx, id));
    announce({ event: "delivery.changed", payload: { deliveryId: id } });
    return { id };
  };
  return {
    "messages.list": (filter) => listMessages(store.read, filter),
    "deliveries.list": (page) => store.read.outbox.withStatus(["pending", "sending", "failed", "in_doubt"], page),
    "deliveries.retry": ({ id }) => changeDelivery(id, retryDelivery),
    "deliveries.dismiss": ({ id }) => changeDelivery(id, dismissDelivery),
    "pairing.list": async (page) => pageOf(await store.read.pairing.requests(), page),
    "pairing.approve": ({ channel, code }) => store.transaction((tx) => approvePairing(tx, config(), channel, code)),
    "pairing.reject": ({ channel, code }) => store.transaction((tx) => takePairingRequest(tx, channel, code)),
    "pairing.approved": async (page) => pageOf(await store.read.pairing.paired(), page),
    "pairing.revoke": async ({ channel, senderId }) => ({
      revoked: await store.transaction((tx) => revokePairing(tx, channel, senderId)),
    }),
  };
}

async function listMessages(
  tables: Tables,
  filter: MethodParams<"messages.list">,
): Promise<MethodResult<"messages.list">> {
  const entries = await tables.inbox.list({ ...filter, channel: filter.channel?.trim().toLowerCase() });
  return Promise.all(
    entries.map(async (entry) => {
      const run = entry.runId === null ? undefined : await tables.runs.find(entry.runId);
      const sent = run
        ? await tables.outbox.sentTo(run.origin.address, { runId: run.id, limit: MAX_DELIVERIES_SHOWN })
        : [];
      return { ...entry, run: run ?? null, deliveries: sent.reverse() };
    }),
  );
}
