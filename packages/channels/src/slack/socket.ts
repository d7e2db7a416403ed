// Socket Mode. The SDK's own reconnecting is off: it ends in an unhandled rejection, and it hides the gaps.
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { SocketModeClient } from "@slack/socket-mode";
import { type Dispatcher, getGlobalDispatcher } from "undici";
import * as z from "zod";
import { ChannelError } from "../channel.ts";
import { clientOptions, SILENT } from "./api.ts";
import type { Context } from "./context.ts";
import { NETWORK_REMEDY, receiveError } from "./failures.ts";
import type { Receive } from "./receiver.ts";

export interface SocketHandlers {
  receive: Receive;
  /** Runs for the life of each socket, and rejects once its signal aborts. */
  whileConnected(signal: AbortSignal): Promise<void>;
  /** A socket has closed, so events may be missed. */
  onGap(): void;
}

const noticeSchema = z.object({
  type: z.enum(["hello", "disconnect"]),
  reason: z.string().optional(),
  num_connections: z.number().optional(),
});

/** Slack replaces every socket after a few hours. */
const REFRESH = Symbol("refresh");
const LOST = `The socket to Slack closed or stopped answering. ${NETWORK_REMEDY}`;

/** Rejects with the reason why the last socket closed. */
export async function keepSocket(
  context: Context,
  appToken: string,
  handlers: SocketHandlers,
  signal: AbortSignal,
): Promise<never> {
  for (let isFirst = true; ; isFirst = false) {
    signal.throwIfAborted();
    const openedAt = Date.now();
    const life = new AbortController();
    const end = (): void => life.abort(signal.reason);
    signal.addEventListener("abort", end);
    await runSocket(context, appToken, handlers, life, isFirst);
    signal.removeEventListener("abort", end);
    handlers.onGap();
    if (life.signal.reason !== REFRESH) throw life.signal.reason;
    // A server that asks for a refresh at once must not make us spin.
    await sleep(Math.max(0, openedAt + context.timing.retryMs - Date.now()), undefined, { signal });
  }
}

/** Resolves once the socket is closed. The cause is the reason with which `life` was aborted. */
async function runSocket(
  { connection, ports, timing }: Context,
  appToken: string,
  handlers: SocketHandlers,
  life: AbortController,
  isFirst: boolean,
): Promise<void> {
  const streams: Duplex[] = [];
  const client = new SocketModeClient({
    appToken,
    logger: SILENT,
    autoReconnectEnabled: false,
    clientPingTimeout: timing.pongMs,
    clientOptions: clientOptions(connection, life.signal),
    dispatcher: sharedDispatcher(streams),
  });

  client.on("slack_event", ({ body, ack }: { body: unknown; ack: () => Promise<void> }) => {
    // The receiver reports a failed commit itself, and Slack repeats what was not acknowledged.
    handlers
      .receive(body)
      .then(() => ack())
      .catch(() => {});
  });
  client.on("disconnected", () => life.abort(new ChannelError(LOST)));
  onNotice(client, ({ type, reason, num_connections: sockets = 1 }) => {
    if (type === "disconnect") life.abort(disconnectCause(reason));
    else if (isFirst && sockets > 1) {
      ports.warn(
        `Slack counts ${sockets} sockets for this app, and shares the messages among them. If another program uses this appToken, stop it.`,
      );
    }
  });

  const closed = new Promise<void>((resolve) => {
    life.signal.addEventListener("abort", () => queueMicrotask(() => resolve(client.disconnect())));
  });
  const late = new ChannelError(`Slack did not open a socket in time. ${NETWORK_REMEDY}`);
  const greeting = setTimeout(() => life.abort(late), timing.answerMs);
  try {
    await client.start().catch((error: unknown) => {
      throw receiveError(error, "appToken");
    });
    clearTimeout(greeting);
    life.signal.throwIfAborted();
    await handlers.whileConnected(life.signal);
  } catch (error) {
    life.abort(error);
  }
  clearTimeout(greeting);
  await closed;
  for (const stream of streams) stream.destroy();
}

/** The SDK keeps Slack's notices to itself, and would reject, unhandled, on a frame that it does not expect. */
function onNotice(client: SocketModeClient, handle: (notice: z.infer<typeof noticeSchema>) => void): void {
  const readers: ((...frame: unknown[]) => unknown)[] = client.listeners("ws_message");
  client.removeAllListeners("ws_message");
  client.on("ws_message", (...frame: unknown[]) => {
    const read = async (): Promise<void> => {
      const notice = noticeSchema.safeParse(JSON.parse(String(frame[0]))).data;
      if (notice) handle(notice);
      await Promise.all(readers.map((reader) => reader(...frame)));
    };
    // Such a frame holds no message.
    read().catch(() => {});
  });
}

function disconnectCause(reason: string | undefined): ChannelError | typeof REFRESH {
  if (reason === "warning" || reason === "refresh_requested") return REFRESH;
  if (reason !== "link_disabled") return new ChannelError(LOST);
  return new ChannelError("Socket Mode was turned off for this app. Turn it on again on the app's Socket Mode page.");
}

/**
 * The dispatcher behind fetch follows the proxy, and spares us a second HTTP parser. The SDK cannot cut a hung
 * connection that it made, so they are collected in `streams`.
 */
function sharedDispatcher(streams: Duplex[]): Pick<Dispatcher, "dispatch"> {
  return {
    dispatch(options, handler) {
      // Which of the two is called depends on the dispatcher's version, and so on Node's.
      const onUpgrade = handler.onUpgrade?.bind(handler);
      const onRequestUpgrade = handler.onRequestUpgrade?.bind(handler);
      handler.onUpgrade = (status, headers, stream) => {
        streams.push(stream);
        onUpgrade?.(status, headers, stream);
      };
      handler.onRequestUpgrade = (controller, status, headers, stream) => {
        streams.push(stream);
        onRequestUpgrade?.(controller, status, headers, stream);
      };
      return getGlobalDispatcher().dispatch(options, handler);
    },
  };
}
