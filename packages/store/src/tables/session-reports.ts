// Every agent's sessions, for the operator alone. Agents reach theirs through `AgentSessions`.
import type { Message } from "@switchyard/protocol";
import { type Selectable, sql } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";
import { contains } from "./like.ts";

export interface SessionReport {
  key: string;
  agentId: string;
  label: string;
  parentKey: string | null;
  activeAt: number;
  /** The last message, or the last that matches the search. */
  sample: Message | undefined;
}

export interface StoredMessage {
  id: number;
  runId: string;
  at: number;
  isWithheld: boolean;
  summary: string | undefined;
  message: Message;
}

export class SessionReports extends Table {
  /** The most lately active first. */
  async list(filter: { agentId?: string; search?: string; offset: number; limit: number }): Promise<SessionReport[]> {
    const { agentId, search, offset, limit } = filter;
    let query = this.db
      .selectFrom("sessions")
      .select(["key", "agent_id as agentId", "label", "parent_key as parentKey", "active_at as activeAt"]);
    if (agentId) query = query.where("agent_id", "=", agentId);
    if (search) {
      query = query.where((eb) => {
        const said = eb
          .selectFrom("messages")
          .select("id")
          .whereRef("session_key", "=", "sessions.key")
          .where(mentions(search));
        return eb.or([contains("key", search), contains("label", search), eb.exists(said)]);
      });
    }
    const sessions = await query.orderBy("active_at", "desc").orderBy("key").limit(limit).offset(offset).execute();

    const reports: SessionReport[] = [];
    for (const session of sessions) {
      const [match] = search ? await this.messages({ sessionKey: session.key, search, limit: 1 }) : [];
      const [last] = match ? [match] : await this.messages({ sessionKey: session.key, limit: 1 });
      reports.push({ ...session, sample: last?.message });
    }
    return reports;
  }

  /** Newest first. */
  async messages(filter: {
    sessionKey: string;
    runId?: string;
    search?: string;
    before?: number;
    limit: number;
  }): Promise<StoredMessage[]> {
    const { sessionKey, runId, search, before, limit } = filter;
    let query = this.db.selectFrom("messages").selectAll().where("session_key", "=", sessionKey);
    if (runId) query = query.where("run_id", "=", runId);
    if (search) query = query.where(mentions(search));
    if (before !== undefined) query = query.where("id", "<", before);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toMessage);
  }

  /** The messages after an id, oldest first. The one that crosses the size in bytes is the last. */
  async page(
    sessionKey: string,
    after: number,
    size: { messages: number; bytes: number },
  ): Promise<{ messages: StoredMessage[]; hasMore: boolean }> {
    const rest = this.db.selectFrom("messages").where("session_key", "=", sessionKey).where("id", ">", after);
    const measured = rest.select(sql<number>`octet_length(body)`.as("bytes"));
    const sizes = await measured
      .orderBy("id")
      .limit(size.messages + 1)
      .execute();
    let count = 0;
    for (let bytes = 0; count < Math.min(sizes.length, size.messages) && bytes < size.bytes; count++) {
      bytes += sizes[count]?.bytes ?? 0;
    }
    const rows = await rest.selectAll().orderBy("id").limit(count).execute();
    return { messages: rows.map(toMessage), hasMore: count < sizes.length };
  }

  async agentOf(sessionKey: string): Promise<string | undefined> {
    const query = this.db.selectFrom("sessions").select("agent_id").where("key", "=", sessionKey);
    return (await query.executeTakeFirst())?.agent_id;
  }
}

function toMessage({ id, run_id, at, withheld, summary, body }: Selectable<Schema["messages"]>): StoredMessage {
  return {
    id,
    runId: run_id,
    at,
    isWithheld: withheld !== null,
    summary: summary ?? undefined,
    message: JSON.parse(body) as Message,
  };
}

/** A message is stored as JSON, so the words are looked for as JSON spells them, from where its text begins. */
function mentions(words: string): ReturnType<typeof contains> {
  return contains("body", '"text":"', JSON.stringify(words).slice(1, -1));
}
