import type { Audience, Message, QueueMode, ThinkLevel, TranscriptEntry, Withheld } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table, type TableContext } from "../database.ts";
import type { Schema } from "../schema.ts";

/** What people have chosen for a conversation, with chat commands. */
export interface SessionChoices {
  model?: string;
  think?: ThinkLevel;
  queue?: QueueMode;
}

export interface Session {
  key: string;
  agentId: string;
  label: string;
  /** The session that spawned this one. */
  parentKey: string | null;
  /** The conversation at the top of those parents, or the session's own key. */
  rootKey: string;
  activeAt: number;
  choices: SessionChoices;
}

const ENTRY_COLUMNS = ["id", "run_id", "withheld", "body"] as const;

/** One agent's sessions and transcripts. Messages are only appended. */
export class AgentSessions extends Table {
  readonly #agentId: string;

  constructor(context: TableContext, agentId: string) {
    super(context);
    this.#agentId = agentId;
  }

  /** Creates the session, or marks it active. It belongs to the audience that opened it. */
  async open(session: Omit<Session, "agentId" | "activeAt" | "choices">, audience: Audience): Promise<void> {
    const now = this.context.now();
    await this.db
      .insertInto("sessions")
      .values({
        key: session.key,
        agent_id: this.#agentId,
        audience: audienceKey(audience),
        label: session.label,
        parent_key: session.parentKey,
        root_key: session.rootKey,
        active_at: now,
      })
      .onConflict((conflict) => conflict.column("key").doUpdateSet({ active_at: now }))
      .execute();
  }

  async find(key: string): Promise<Session | undefined> {
    const query = this.db.selectFrom("sessions").selectAll().where("agent_id", "=", this.#agentId);
    const row = await query.where("key", "=", key).executeTakeFirst();
    return row && toSession(row);
  }

  async choose(key: string, choices: SessionChoices): Promise<void> {
    await this.db
      .updateTable("sessions")
      .set({ choices: JSON.stringify(choices) })
      .where("agent_id", "=", this.#agentId)
      .where("key", "=", key)
      .execute();
  }

  /** An audience's sessions, the most lately active first. `under` keeps those spawned from a session. */
  async list(audience: Audience, filter: { key?: string; under?: string; limit: number }): Promise<Session[]> {
    const { key, under, limit } = filter;
    let query = this.db
      .selectFrom("sessions")
      .selectAll()
      .where("agent_id", "=", this.#agentId)
      .where("audience", "=", audienceKey(audience));
    if (key) query = query.where("key", "=", key);
    if (under) query = query.where((eb) => eb.or([eb("parent_key", "=", under), eb("root_key", "=", under)]));
    return (await query.orderBy("active_at", "desc").limit(limit).execute()).map(toSession);
  }

  async append(sessionKey: string, runId: string, message: Message): Promise<TranscriptEntry> {
    const { id } = await this.db
      .insertInto("messages")
      .values({
        agent_id: this.#agentId,
        session_key: sessionKey,
        run_id: runId,
        at: this.context.now(),
        body: JSON.stringify(message),
      })
      .returning("id")
      .executeTakeFirstOrThrow();
    return { id, runId, message, withheld: null };
  }

  /** The part of the transcript that the model still sees, oldest first. */
  async window(sessionKey: string): Promise<TranscriptEntry[]> {
    const start = this.db.selectFrom("sessions").select("context_from").where("key", "=", sessionKey);
    const rows = await this.db
      .selectFrom("messages")
      .select(ENTRY_COLUMNS)
      .where("agent_id", "=", this.#agentId)
      .where("session_key", "=", sessionKey)
      .where("id", ">=", start)
      .orderBy("id")
      .execute();
    return rows.map(toEntry);
  }

  /** The end of the transcript, oldest first. */
  async last(sessionKey: string, limit: number): Promise<TranscriptEntry[]> {
    const rows = await this.db
      .selectFrom("messages")
      .select(ENTRY_COLUMNS)
      .where("agent_id", "=", this.#agentId)
      .where("session_key", "=", sessionKey)
      .orderBy("id", "desc")
      .limit(limit)
      .execute();
    return rows.reverse().map(toEntry);
  }

  async startWindowAt(sessionKey: string, entryId: number): Promise<void> {
    await this.db
      .updateTable("sessions")
      .set({ context_from: entryId })
      .where("agent_id", "=", this.#agentId)
      .where("key", "=", sessionKey)
      .execute();
  }

  /** The model sees nothing of what came before. The transcript keeps it. */
  async startAfresh(sessionKey: string): Promise<void> {
    const [last] = await this.last(sessionKey, 1);
    if (last) await this.startWindowAt(sessionKey, last.id + 1);
  }

  async withhold(entryId: number, withheld: Withheld): Promise<void> {
    await this.db
      .updateTable("messages")
      .set({ withheld })
      .where("agent_id", "=", this.#agentId)
      .where("id", "=", entryId)
      .execute();
  }
}

function audienceKey({ kind, id }: Audience): string {
  return `${kind}:${id}`;
}

function toSession(row: Selectable<Schema["sessions"]>): Session {
  return {
    key: row.key,
    agentId: row.agent_id,
    label: row.label,
    parentKey: row.parent_key,
    rootKey: row.root_key,
    activeAt: row.active_at,
    choices: JSON.parse(row.choices) as SessionChoices,
  };
}

function toEntry(row: Pick<Selectable<Schema["messages"]>, (typeof ENTRY_COLUMNS)[number]>): TranscriptEntry {
  return { id: row.id, runId: row.run_id, message: JSON.parse(row.body) as Message, withheld: row.withheld };
}
