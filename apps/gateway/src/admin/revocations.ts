// A browser's session is a signed claim that no table lists, so the store remembers those that were ended early.
import type { Store } from "@switchyard/store";
import { type Credentials, SESSION_LIFE_MS } from "./credentials.ts";

const SCOPE = "revoked-sessions";

/** Every node hears the event, and hangs up on the session's connections. */
export function revokeSession(store: Store, id: string): Promise<void> {
  return store.transaction(async ({ marks, events }) => {
    const now = store.now();
    const expired = [...(await marks.list(SCOPE, ""))].filter(([, until]) => Number(until) < now);
    await marks.set(SCOPE, Object.fromEntries(expired.map(([old]) => [old, null])));
    await marks.set(SCOPE, { [id]: String(now + SESSION_LIFE_MS) });
    await events.append({ event: "signin.revoked", payload: { id } });
  });
}

/** Call before a session is admitted: it may have been revoked before this process began. */
export async function recallRevocation(store: Store, credentials: Credentials, id: string): Promise<void> {
  if (await store.read.marks.get(SCOPE, id)) credentials.revoke(id);
}
