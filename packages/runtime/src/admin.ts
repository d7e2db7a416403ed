// The admin methods that concern conversations, runs, deliveries and pairing.
import {
  ADMIN_CHANNEL,
  type Address,
  DEFAULT_ACCOUNT,
  type MethodName,
  type MethodParams,
  type MethodResult,
  RequestError,
} from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Tables } from "@switchyard/store";
import { approvePairing, revokePairing, takePairingRequest } from "./inbox/pairing.ts";
import { OPERATOR } from "./inbox/speaker.ts";
import { retryDelivery } from "./outbox/post.ts";
import { cancelRun } from "./runs/cancel.ts";
import { framed } from "./runs/framing.ts";
import { agentNamed, type Turns } from "./runs/turns.ts";
import type { Services } from "./services.ts";

const MAX_DELIVERIES_SHOWN = 10;

export type MethodHandlers<Names extends MethodName> = {
  [Name in Names]: (params: MethodParams<Name>) => Promise<MethodResult<Name>>;
};

export type RuntimeMethods = MethodHandlers<Exclude<MethodName, "connect" | "status">>;

export function runtimeMethods(services: Services, turns: Turns): RuntimeMethods {
  const { store, config, redact } = services;
  return {
    async "chat.send"({ text, images, ...name }) {
      const { agentId, sessionKey, address } = operatorConversation(services, name);
      const origin = {
        address,
        sessionKey,
        sender: { id: OPERATOR.id, name: "the operator" },
        places: [],
        audience: OPERATOR,
      };
      const agent = agentNamed(config(), agentId);
      const masked = redact(text);
      const input = framed(`${turns.clock.format(store.now(), agent.timeZone)}, from the operator`, masked, images);
      const { runId } = await store.transaction((tx) => turns.take(tx, { agent, origin, input, label: masked }));
      return { runId, agentId, sessionKey };
    },
    async "chat.history"({ limit, ...name }) {
      const { agentId, sessionKey, address } = operatorConversation(services, name);
      const sent = await store.read.outbox.sentTo(address, { limit });
      return { agentId, sessionKey, messages: sent.reverse().map(({ text, createdAt }) => ({ text, at: createdAt })) };
    },
    "runs.list": (filter) => store.read.runs.list(filter),
    "runs.cancel": ({ id }) =>
      store.transaction(async (tx) => {
        const run = await tx.runs.find(id);
        if (!run) throw new RequestError("not_found", `There is no run "${id}". runs.list shows the runs.`);
        return { cancelled: await cancelRun(tx, run, "the operator cancelled it.", { config: config() }) };
      }),
    "deliveries.list": ({ limit }) => store.read.outbox.withStatus(["pending", "sending", "failed", "in_doubt"], limit),
    async "deliveries.retry"({ id }) {
      await store.transaction((tx) => retryDelivery(tx, id));
      return { id };
    },
    "messages.list": (filter) => listMessages(store.read, filter),
    "pairing.list": () => store.read.pairing.requests(),
    "pairing.approve": ({ channel, code }) => store.transaction((tx) => approvePairing(tx, config(), channel, code)),
    "pairing.reject": ({ channel, code }) => store.transaction((tx) => takePairingRequest(tx, channel, code)),
    "pairing.approved": () => store.read.pairing.paired(),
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

function operatorConversation(
  services: Services,
  name: { agentId?: string; session: string },
): { agentId: string; sessionKey: string; address: Address } {
  const agentId = agentNamed(
    services.config(),
    name.agentId ? normalizeId(name.agentId) : services.config().defaultAgentId,
  ).id;
  const sessionKey = `agent:${agentId}:${ADMIN_CHANNEL}:direct:${name.session.toLowerCase()}`;
  return { agentId, sessionKey, address: { channel: ADMIN_CHANNEL, accountId: DEFAULT_ACCOUNT, chatId: sessionKey } };
}
