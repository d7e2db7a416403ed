import type { Audience, Message, RunKind } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";
import type { Origin } from "./run-terms.ts";
import { Terms } from "./terms.ts";

/** A message, with what the run that stored it says of it. */
export interface SpokenMessage {
  id: number;
  agentId: string;
  audience: Audience;
  sessionKey: string;
  /** Both are null once the run has expired. */
  runKind: RunKind | null;
  rootId: string | null;
  at: number;
  message: Message;
}

/** The index of the transcripts. A message belongs to the audience of its run, since people can share a session. */
export class MessageIndex extends Table {
  termsOf(agentId: string, { kind, id }: Audience): Terms {
    return new Terms(this.context, "message_terms", JSON.stringify([agentId, kind, id]));
  }

  async lastId(): Promise<number> {
    const query = this.db.selectFrom("messages").select("id").orderBy("id", "desc").limit(1);
    return (await query.executeTakeFirst())?.id ?? 0;
  }

  /** The newest messages with ids from `first` to `last`, measured without being loaded. */
  sizes(first: number, last: number, limit: number): Promise<{ id: number; bytes: number }[]> {
    return this.db
      .selectFrom("messages")
      .select(["id", sql<number>`octet_length(body)`.as("bytes")])
      .where("id", ">=", first)
      .where("id", "<=", last)
      .orderBy("id", "desc")
      .limit(limit)
      .execute();
  }

  /** Leaves out what a provider refused, since it would refuse that in a search result too. */
  async between(first: number, last: number): Promise<SpokenMessage[]> {
    const rows = await this.db
      .selectFrom("messages")
      .leftJoin("runs", "runs.id", "messages.run_id")
      .select(["messages.id", "messages.agent_id as agentId", "messages.session_key as sessionKey", "at", "body"])
      .select(["runs.kind as runKind", "runs.root_id as rootId", "runs.origin", "messages.audience"])
      .where("messages.id", ">=", first)
      .where("messages.id", "<=", last)
      .where("withheld", "is distinct from", "all")
      .orderBy("messages.id")
      .execute();
    return rows.flatMap(({ body, origin, audience: signed, ...row }) => {
      const audience = origin ? (JSON.parse(origin) as Origin).audience : signed && (JSON.parse(signed) as Audience);
      return audience ? { ...row, audience, message: JSON.parse(body) as Message } : [];
    });
  }
}
