// Finds out from the history whether a send whose answer was lost has arrived.
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "./context.ts";
import { CLOCK_MARGIN_MS } from "./cursors.ts";
import { isOurs } from "./directory.ts";
import { classify } from "./failures.ts";
import { type Call, pagesOf } from "./history.ts";
import { type SlackMessage, tsAt } from "./wire.ts";

const MAX_PAGES = 10;

export interface Destination {
  channel: string;
  thread?: string;
}

export type Verdict = { kind: "arrived"; ts: string } | { kind: "absent" } | { kind: "undecided" };

/** Rejects where asking again later is better than a marked copy now. */
export async function settle(
  { api, directory, ports, timing }: Context,
  doubt: Destination & { since: number; matches: (message: SlackMessage) => boolean },
  signal: AbortSignal,
): Promise<Verdict> {
  await sleep(timing.settleMs, undefined, { signal });
  const call: Call = (request) => api.call(signal, request);
  const stretch = { channel: doubt.channel, thread: doubt.thread, oldest: tsAt(doubt.since - CLOCK_MARGIN_MS) };
  try {
    const self = await directory.self(signal);
    let pages = 0;
    for await (const page of pagesOf(call, stretch)) {
      const found = page.find((message) => isOurs(message, self) && doubt.matches(message));
      if (found) return { kind: "arrived", ts: found.ts };
      if (++pages === MAX_PAGES) return { kind: "undecided" };
    }
    return { kind: "absent" };
  } catch (error) {
    const { kind, reason } = classify(error);
    if (signal.aborted || kind === "rateLimited" || kind === "unreached") throw error;
    ports.warn(`Could not find out whether a message arrived, so it is sent again with a mark. ${reason}`);
    return { kind: "undecided" };
  }
}
