import type { WebClient } from "@slack/web-api";
import { DAY_MS } from "@switchyard/protocol";
import { readMessages, type SlackMessage, tsAt } from "./wire.ts";

export const PAGE_SIZE = 200;

export type Call = <Result>(request: (web: WebClient) => Promise<Result>) => Promise<Result>;

export interface Stretch {
  channel: string;
  thread?: string;
  oldest: string;
}

/** A conversation's pages come newest first, and omit replies. A thread's come oldest first, and include its root. */
export async function* pagesOf(call: Call, { channel, thread, oldest }: Stretch): AsyncGenerator<SlackMessage[]> {
  // Given `oldest` alone, Slack may page from the old end.
  const latest = tsAt(Date.now() + DAY_MS);
  let cursor: string | undefined;
  do {
    const query = { channel, oldest, latest, cursor, limit: PAGE_SIZE, include_all_metadata: true };
    const page = await call<{ messages?: unknown[]; response_metadata?: { next_cursor?: string } }>((web) =>
      thread === undefined ? web.conversations.history(query) : web.conversations.replies({ ...query, ts: thread }),
    );
    yield readMessages(page.messages);
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}
