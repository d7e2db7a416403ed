import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Listener } from "../channel.ts";
import { Backfill, type Receiving } from "./backfill.ts";
import type { Context } from "./context.ts";
import { Cursors } from "./cursors.ts";
import { receiveError } from "./failures.ts";
import { Translator } from "./inbound.ts";
import { Receiver } from "./receiver.ts";

export async function listen(context: Context, listener: Listener, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  // The first failure of any part aborts it, and is its reason.
  const stop = new AbortController();
  // Every look-up in flight listens to it.
  setMaxListeners(0, stop.signal);
  const abort = (): void => stop.abort();
  signal.addEventListener("abort", abort);
  try {
    await receive(context, listener, stop);
  } catch (error) {
    stop.abort(error);
  } finally {
    signal.removeEventListener("abort", abort);
  }
  if (!signal.aborted) throw stop.signal.reason;
}

/** Ends only by failing or by being stopped. */
async function receive(context: Context, listener: Listener, stop: AbortController): Promise<void> {
  const { signal } = stop;
  const { events } = context.connection;
  const self = await context.directory.identify(signal).catch((error: unknown) => {
    throw receiveError(error);
  });
  const cursors = await Cursors.load(context.ports.marks);
  const receiving = { ...context, listener, cursors, translator: new Translator(context, self, signal) };
  const receiver = new Receiver(receiving, stop);
  const whileConnected = (connected: AbortSignal): Promise<void> => {
    listener.receiving(self.name);
    return keepCaughtUp(receiving, receiver, connected, (error) => stop.abort(error));
  };

  try {
    if (events.mode === "http") {
      const { webhookHandler } = await import("./webhook.ts");
      signal.throwIfAborted();
      listener.serve(events.path, webhookHandler(events.signingSecret, receiver.receive, context.ports));
      await whileConnected(signal);
    } else {
      const { keepSocket } = await import("./socket.ts");
      const onGap = (): void => cursors.freeze();
      await keepSocket(context, events.appToken, { receive: receiver.receive, whileConnected, onGap }, signal);
    }
  } catch (error) {
    stop.abort(error);
  }
  await receiver.idle();
}

async function keepCaughtUp(
  context: Receiving,
  receiver: Receiver,
  signal: AbortSignal,
  fail: (error: unknown) => void,
): Promise<never> {
  for (;;) {
    const backfill = new Backfill(context, signal, fail);
    await receiver.giveWayTo(backfill.begin());
    await backfill.finish();
    await sleep(context.timing.catchUpEveryMs, undefined, { signal });
  }
}
