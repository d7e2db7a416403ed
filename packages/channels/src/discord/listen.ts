// One call of `listen` is one session of Discord's gateway.
import { type APIGatewayBotInfo, GatewayDispatchEvents, type GatewayDispatchPayload, Routes } from "discord.js";
import { receiveError } from "./failures.ts";
import { checkIdentifyBudget, spendIdentify } from "./identify-budget.ts";
import { Receiver, type ReceiverParts } from "./receiver.ts";
import { runSession } from "./session.ts";

type Parts = Pick<ReceiverParts, "api" | "connection" | "ports" | "timing" | "listener">;

export async function listen(parts: Parts, stop: AbortSignal): Promise<void> {
  if (stop.aborted) return;
  const { api, connection, ports, timing } = parts;
  const startedAt = Date.now();
  const ended = new AbortController();
  const { signal } = ended;
  const fail = (error: unknown): void => ended.abort(error);
  let receiver: Receiver | undefined;

  function onEvent(event: GatewayDispatchPayload): void {
    if (event.t !== GatewayDispatchEvents.Ready) receiver?.take(event);
    else receiver = new Receiver({ ...parts, startedAt, signal, fail }, event.d);
  }

  stop.addEventListener("abort", fail);
  try {
    const gateway = await api
      .call<APIGatewayBotInfo>("get", Routes.gatewayBot(), { signal })
      .catch((error: unknown) => {
        throw receiveError(error);
      });
    await checkIdentifyBudget(ports.marks, gateway);
    const beforeIdentify = (): Promise<void> => spendIdentify(ports.marks).catch(fail);
    await runSession({ token: connection.token, gateway, proxy: ports.proxy, timing, beforeIdentify, onEvent }, signal);
  } catch (error) {
    fail(error);
  }
  stop.removeEventListener("abort", fail);
  await receiver?.stopped();
  if (!stop.aborted) signal.throwIfAborted();
}
