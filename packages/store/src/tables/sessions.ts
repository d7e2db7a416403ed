import type {
  Audience,
  ContextState,
  Message,
  QueueMode,
  Summary,
  ThinkLevel,
  TranscriptEntry,
  Withheld,
} from "@switchyard/protocol";
import type { Selectable, Updateable } from "kysely";
import { Table, type TableContext } from "../database.ts";
import { only } from "../prepared.ts";
import type { Schema } from "../schema.ts";
import { ENTRY_COLUMNS, insertMessage, selectEntries, selectSession, upsertSession } from "./session-queries.ts";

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
  context: ContextState;
}

/** One agent's sessions and transcripts. Messages are only appended. */
export class AgentSessions extends Table {
  readonly #agentId: string;

  constructor(context: TableContext, agentId: string) {
    super(context);
    this.#agentId = agentId;
  }

  /** Creates the session, or marks it active. It belongs to the audience that opened it. */
  async open(
    session: Omit<Session, "agentId" | "activeAt" | "choices" | "context">,
    audience: Audience,
  ): Promise<void> {
    await upsertSession(this.db, {
      key: session.key,
      agent_id: this.#agentId,
      audience: audienceKey(audience),
      private_to: memoryKeeper(audience),
      label: session.label,
      parent_key: session.parentKey,
      root_key: session.rootKey,
      active_at: this.context.now(),
    });
  }

  async find(key: string): Promise<Session | undefined> {
    const [row] = await selectSession(this.db, { agentId: this.#agentId, key });
    return row && toSession(row);
  }

  /** False once anyone whose memory lies elsewhere has spoken in the conversation. */
  async isPrivateTo(key: string, audience: Audience): Promise<boolean> {
    const query = this.db.selectFrom("sessions").select("private_to").where("agent_id", "=", this.#agentId);
    return (await query.where("key", "=", key).executeTakeFirst())?.private_to === memoryKeeper(audience);
  }

  choose(key: string, choices: SessionChoices): Promise<void> {
    return this.#update(key, { choices: JSON.stringify(choices) });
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
    return (await query.orderBy("active_at", "desc").orderBy("key").limit(limit).execute()).map(toSession);
  }

  async append(sessionKey: string, runId: string, message: Message, at = this.context.now()): Promise<TranscriptEntry> {
    const { id } = only(
      await insertMessage(this.db, {
        agent_id: this.#agentId,
        session_key: sessionKey,
        run_id: runId,
        at,
        body: JSON.stringify(message),
      }),
    );
    return { id, runId, message, withheld: null };
  }

  /** The part of the transcript that the model still sees, oldest first. `keptIds` lie before its start. */
  async window(sessionKey: string, keptIds: readonly number[] = []): Promise<TranscriptEntry[]> {
    const session = { agentId: this.#agentId, key: sessionKey };
    const kept = keptIds.length > 0 ? await selectEntries(this.db, { ...session, ids: keptIds }) : [];
    return [...kept, ...(await selectEntries(this.db, session))].map(toEntry);
  }

  /** What one run was given to read, oldest first. */
  async inputsOf(sessionKey: string, runId: string): Promise<Message[]> {
    const query = this.db.selectFrom("messages").select("body").where("agent_id", "=", this.#agentId);
    const rows = await query.where("session_key", "=", sessionKey).where("run_id", "=", runId).orderBy("id").execute();
    return rows.map((row) => JSON.parse(row.body) as Message).filter(({ role }) => role === "user");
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

  saveContext(sessionKey: string, context: ContextState): Promise<void> {
    return this.#update(sessionKey, { context: JSON.stringify(context) });
  }

  /** Starts the window where the summary ends, and marks that place in the transcript. */
  async saveSummary(sessionKey: string, context: ContextState & { summary: Summary }): Promise<void> {
    const { before, text } = context.summary;
    await this.#update(sessionKey, { context_from: before, context: JSON.stringify(context) });
    await this.db
      .updateTable("messages")
      .set({ summary: text })
      .where("agent_id", "=", this.#agentId)
      .where("session_key", "=", sessionKey)
      .where("id", "=", before - 1)
      .execute();
  }

  /** The model sees nothing of what came before, not even its summary. The transcript keeps it. */
  async startAfresh(sessionKey: string): Promise<void> {
    const [last] = await this.last(sessionKey, 1);
    if (last) await this.#update(sessionKey, { context_from: last.id + 1, context: "{}", private_to: null });
  }

  async withhold(entryId: number, withheld: Withheld): Promise<void> {
    await this.db
      .updateTable("messages")
      .set({ withheld })
      .where("agent_id", "=", this.#agentId)
      .where("id", "=", entryId)
      .execute();
  }

  async #update(key: string, changes: Updateable<Schema["sessions"]>): Promise<void> {
    await this.db
      .updateTable("sessions")
      .set(changes)
      .where("agent_id", "=", this.#agentId)
      .where("key", "=", key)
      .execute();
  }
}

/** Owners share one memory. */
function memoryKeeper(audience: Audience): string {
  return audience.isOwner ? "owner" : audienceKey(audience);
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
    context: JSON.parse(row.context) as ContextState,
  };
}

function toEntry(row: Pick<Selectable<Schema["messages"]>, (typeof ENTRY_COLUMNS)[number]>): TranscriptEntry {
  return { id: row.id, runId: row.run_id, message: JSON.parse(row.body) as Message, withheld: row.withheld };
}
