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
import { OPERATOR } from "./inbox/audience.ts";
import { approvePairing, revokePairing, takePairingRequest } from "./inbox/pairing.ts";
import { cancelRun } from "./runs/cancel.ts";
import { agentNamed, type Turns } from "./runs/turns.ts";
import type { Services } from "./services.ts";

export type MethodHandlers<Names extends MethodName> = {
  [Name in Names]: (params: MethodParams<Name>) => Promise<MethodResult<Name>>;
};

export type RuntimeMethods = MethodHandlers<Exclude<MethodName, "connect" | "status">>;

export function runtimeMethods(services: Services, turns: Turns): RuntimeMethods {
  const { store, config } = services;
  return {
    async "chat.send"({ text, images, ...name }) {
      const { agentId, sessionKey, address } = operatorConversation(services, name);
      const origin = { address, sessionKey, sender: { id: OPERATOR.id, name: "the operator" }, audience: OPERATOR };
      const turn = { agentId, origin, text, images, sentAt: store.now() };
      return { runId: await store.transaction((tx) => turns.start(tx, turn)), agentId, sessionKey };
    },
    async "chat.history"({ limit, ...name }) {
      const { agentId, sessionKey, address } = operatorConversation(services, name);
      const sent = await store.read.outbox.sentTo(address, limit);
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
    "pairing.list": () => store.read.pairing.requests(),
    "pairing.approve": ({ channel, code }) => store.transaction((tx) => approvePairing(tx, config(), channel, code)),
    "pairing.reject": ({ channel, code }) => store.transaction((tx) => takePairingRequest(tx, channel, code)),
    "pairing.approved": () => store.read.pairing.paired(),
    "pairing.revoke": async ({ channel, senderId }) => ({
      revoked: await store.transaction((tx) => revokePairing(tx, channel, senderId)),
    }),
  };
}

function operatorConversation(
  services: Services,
  name: { agentId?: string; session: string },
): { agentId: string; sessionKey: string; address: Address } {
  const agentId = agentNamed(services, name.agentId ? normalizeId(name.agentId) : services.config().defaultAgentId).id;
  const sessionKey = `agent:${agentId}:${ADMIN_CHANNEL}:direct:${name.session.toLowerCase()}`;
  return { agentId, sessionKey, address: { channel: ADMIN_CHANNEL, accountId: DEFAULT_ACCOUNT, chatId: sessionKey } };
}
