// Looks at a store's file without creating, migrating or changing it. A gateway may be using it meanwhile.
import { errorCode, errorMessage } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";
import { StoreError } from "../database.ts";
import type { PairedSender } from "../tables/pairing.ts";
import { CURRENT_FORMAT, formatOf } from "./format.ts";

const BUSY_MS = 2000;

/** What of a store's content concerns its operator. */
export interface StoreSummary {
  setAsideJobs: number;
  undelivered: number;
  paired: Omit<PairedSender, "senderName">[];
}

export type Inspection =
  | { state: "current"; summary: StoreSummary }
  | { state: "older" }
  /** Another program's, or a newer version's. The problem holds its remedy. */
  | { state: "foreign"; problem: string }
  | { state: "damaged" | "unreadable"; problem: string };

/** Reads every page, and holds up the process while it does. */
export function inspectSqlite(file: string): Inspection {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(file, { readonly: true, fileMustExist: true, timeout: BUSY_MS });
    const isOlder = formatOf(sqlite) < CURRENT_FORMAT;
    const problem = String(sqlite.pragma("quick_check(1)", { simple: true }));
    if (problem !== "ok") return { state: "damaged", problem: problem.replace(/^\*\*\*.*\n/, "") };
    return isOlder ? { state: "older" } : { state: "current", summary: summarise(sqlite) };
  } catch (error) {
    if (error instanceof StoreError) return { state: "foreign", problem: error.message };
    const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "");
    return { state: isDamaged ? "damaged" : "unreadable", problem: errorMessage(error) };
  } finally {
    sqlite?.close();
  }
}

/** Whether a store holds more than an idle gateway leaves behind. One that cannot be read may. */
export function holdsData(file: string): boolean {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(file, { readonly: true, fileMustExist: true, timeout: BUSY_MS });
    const tables = sqlite.prepare<[], string>(`select name from pragma_table_list where type = 'table'
      and name not like 'sqlite%' and name not like 'kysely%' and name not in ('marks', 'events')`);
    return tables
      .pluck()
      .all()
      .some((table) => sqlite?.prepare(`select 1 from "${table}"`).get() !== undefined);
  } catch {
    return true;
  } finally {
    sqlite?.close();
  }
}

function summarise(sqlite: Sqlite.Database): StoreSummary {
  const count = (rows: string): number => Number(sqlite.prepare(`select count(*) from ${rows}`).pluck().get());
  const senders = sqlite.prepare<[], { channel: string; accountId: string; senderId: string; isOwner: number }>(
    "select channel, account_id as accountId, sender_id as senderId, is_owner as isOwner from paired_senders",
  );
  return {
    setAsideJobs: count("jobs where state = 'dead'"),
    undelivered: count("outbox where status in ('failed', 'in_doubt')"),
    paired: senders.all().map((sender) => ({ ...sender, isOwner: sender.isOwner === 1 })),
  };
}
