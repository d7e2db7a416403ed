// Where a conversation stands with its harness. Stored, so that it can go on after a restart.
import type { Tables, Transaction } from "@switchyard/store";
import type { Work } from "./work.ts";

const SCOPE = "harness";

export interface Bookmark {
  identity: string;
  sessionId: string;
  /** The last entry of the transcript that was sent in a prompt. */
  sentUpTo: number;
  /** What the harness last gave as the cost of the whole session. */
  usd?: number;
}

/** A session serves one harness, folder and window of the transcript. `/new` moves the start of that window. */
export function identityOf({ harness, cwd, journal }: Work): string {
  return JSON.stringify([harness.name, cwd, journal.history[0]?.id]);
}

export async function readBookmark(tables: Tables, { journal }: Work): Promise<Bookmark | undefined> {
  const stored = await tables.marks.get(SCOPE, journal.run.sessionKey);
  return stored === undefined ? undefined : (JSON.parse(stored) as Bookmark);
}

export function saveBookmark(tx: Transaction, { journal }: Work, bookmark: Bookmark): Promise<void> {
  return tx.marks.set(SCOPE, { [journal.run.sessionKey]: JSON.stringify(bookmark) });
}
