// One session of Discord's gateway, over as many sockets as it takes. Discord replays what a resumed session missed.
// Anything else ends the session, and the next one begins with a backfill.
import { DefaultWebSocketManagerOptions, type SessionInfo, WebSocketShardEvents } from "@discordjs/ws";
import { errorMessage, type ProxySettings } from "@switchyard/protocol";
import {
  type APIGatewayBotInfo,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  GatewayIntentBits,
} from "discord.js";
import { ChannelError } from "../channel.ts";
import { finalCloseError, NETWORK_REMEDY } from "./failures.ts";
import { type Ending, SingleUseShard } from "./socket.ts";
import type { Timing } from "./timing.ts";
import { openTunnel, type Tunnel } from "./tunnel.ts";

const INTENTS =
  GatewayIntentBits.Guilds |
  GatewayIntentBits.GuildMessages |
  GatewayIntentBits.DirectMessages |
  GatewayIntentBits.MessageContent;
/** More than these in a minute are not routine, and are left to the gateway's backoff. */
const MAX_RESUMES_A_MINUTE = 5;

export interface SessionOptions {
  token: string;
  gateway: APIGatewayBotInfo;
  proxy: ProxySettings;
  timing: Timing;
  /** Must not reject. */
  beforeIdentify(): Promise<void>;
  onEvent(event: GatewayDispatchPayload): void;
}

interface Outcome extends Ending {
  wasReady: boolean;
  /** The first thing that went wrong, if the socket said. */
  trouble: string | undefined;
}

/** Resolves when aborted, and otherwise rejects. Either way nothing is left open. */
export async function runSession(options: SessionOptions, signal: AbortSignal): Promise<void> {
  const tunnel = await openTunnel(options.proxy);
  const state: { session: SessionInfo | null } = { session: null };
  let resumes: number[] = [];
  try {
    while (!signal.aborted) {
      const isResuming = state.session !== null;
      const outcome = await runSocket(options, state, tunnel, signal);
      if (signal.aborted) return;
      const failure = failureOf(outcome, isResuming);
      if (failure) throw failure;
      resumes = [...resumes.filter((at) => at > Date.now() - 60_000), Date.now()];
      if (resumes.length > MAX_RESUMES_A_MINUTE) {
        throw new ChannelError(`The connection to Discord keeps dropping. ${NETWORK_REMEDY}`);
      }
    }
  } finally {
    await tunnel.close();
  }
}

async function runSocket(
  options: SessionOptions,
  state: { session: SessionInfo | null },
  tunnel: Tunnel,
  signal: AbortSignal,
): Promise<Outcome> {
  const { token, gateway, timing } = options;
  const url = tunnel.addressOf(state.session?.resumeURL ?? gateway.url);
  const shard = new SingleUseShard(
    {
      options: {
        ...DefaultWebSocketManagerOptions,
        token,
        intents: INTENTS,
        shardCount: 1,
        gatewayInformation: { ...gateway, url },
        // One deadline, below, covers all three.
        handshakeTimeout: null,
        helloTimeout: null,
        readyTimeout: null,
      },
      retrieveSessionInfo: () => state.session && { ...state.session, resumeURL: url },
      updateSessionInfo(_shardId, session) {
        if (session) state.session = { ...(state.session ?? session), sequence: session.sequence };
      },
      waitForIdentify: () => options.beforeIdentify(),
    },
    0,
  );

  let wasReady = false;
  let trouble: string | undefined;
  const close = (): void => void shard.destroy();
  const deadline = setTimeout(
    () => {
      trouble = "no answer in time";
      close();
    },
    state.session ? timing.resumeMs : timing.connectMs,
  );
  const onReady = (): void => {
    wasReady = true;
    clearTimeout(deadline);
  };
  shard.on(WebSocketShardEvents.Resumed, onReady);
  shard.on(WebSocketShardEvents.Error, ({ error }) => {
    trouble ??= errorMessage(error);
  });
  // The SDK reports READY later than the events that came in the same packet, so those are held until then.
  const early: GatewayDispatchPayload[] = [];
  let hasBegun = state.session !== null;
  shard.on(WebSocketShardEvents.Dispatch, ({ data }) => {
    const event = data as GatewayDispatchPayload;
    if (hasBegun) return options.onEvent(event);
    if (event.t !== GatewayDispatchEvents.Ready) return void early.push(event);
    hasBegun = true;
    onReady();
    for (const held of [event, ...early.splice(0)]) options.onEvent(held);
  });

  signal.addEventListener("abort", close);
  try {
    return { ...(await shard.run()), wasReady, trouble };
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", close);
  }
}

/** Undefined if the session should be resumed. */
function failureOf(outcome: Outcome, isResuming: boolean): ChannelError | undefined {
  const { code, canResume, isHung, wasReady, trouble } = outcome;
  const final = code === undefined ? undefined : finalCloseError(code);
  if (final) return final;
  if (isHung) return new ChannelError(`Discord stopped answering heartbeats. ${NETWORK_REMEDY}`);

  const detail = trouble ?? (code === undefined ? "the session was refused" : `closed with ${code}`);
  if (!wasReady) {
    const what = isResuming ? "The connection to Discord was lost and not resumed" : "Discord's socket did not open";
    return new ChannelError(`${what} (${detail}). ${NETWORK_REMEDY}`);
  }
  if (canResume && code !== GatewayCloseCodes.SessionTimedOut) return undefined;
  return new ChannelError(`Discord ended the session (${detail}). A new one fetches what was missed.`);
}
