import type { Approval } from "@switchyard/protocol";
import type { Selectable, SelectQueryBuilder } from "kysely";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { Schema } from "../schema.ts";
import { boundedKey } from "./bounded-key.ts";

export interface StoredApproval extends Omit<Approval, "agentId" | "channel" | "senderName"> {
  /** What in the run waits for it. Empty once it is spent, and shortened if it was very long. */
  callId: string;
  /** Where a reply to a question is expected. */
  conversation: string;
  /** The messages that show its buttons now. */
  deliveryIds: number[];
  expiryJobId: number;
}

export type NewApproval = Pick<
  StoredApproval,
  "kind" | "runId" | "callId" | "conversation" | "text" | "choices" | "stages" | "expiresAt"
>;

type Row = Selectable<Schema["approvals"]>;

const selectPending = prepared((db, { runId, conversation = "" }: { runId?: string; conversation?: string }) => {
  const pending = db.selectFrom("approvals").selectAll().where("status", "=", "pending").orderBy("id");
  return runId === undefined ? pending.where("conversation", "=", conversation) : pending.where("run_id", "=", runId);
});

/** Requests for a person's decision or answer. */
export class Approvals extends Table {
  async add(approval: NewApproval): Promise<StoredApproval> {
    const row = await this.db
      .insertInto("approvals")
      .values({
        kind: approval.kind,
        status: "pending",
        run_id: approval.runId,
        call_id: boundedKey(approval.callId),
        conversation: approval.conversation,
        text: approval.text,
        choices: JSON.stringify(approval.choices),
        stages: JSON.stringify(approval.stages),
        decisions: "[]",
        delivery_ids: "[]",
        created_at: this.context.now(),
        expires_at: approval.expiresAt,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    return toApproval(row);
  }

  /** Holds the row until the transaction ends, so that two decisions cannot cross. */
  async lock(id: number): Promise<StoredApproval | undefined> {
    const query = this.db.updateTable("approvals").set((eb) => ({ status: eb.ref("status") }));
    const row = await query.where("id", "=", id).returningAll().executeTakeFirst();
    return row && toApproval(row);
  }

  async save(approval: StoredApproval): Promise<void> {
    await this.db
      .updateTable("approvals")
      .set({
        status: approval.status,
        decisions: JSON.stringify(approval.decisions),
        reply: approval.reply,
        delivery_ids: JSON.stringify(approval.deliveryIds),
        expiry_job_id: approval.expiryJobId,
      })
      .where("id", "=", approval.id)
      .execute();
  }

  async latestFor(runId: string, callId: string, kind: Approval["kind"]): Promise<StoredApproval | undefined> {
    const query = this.#all()
      .where("run_id", "=", runId)
      .where("call_id", "=", boundedKey(callId))
      .where("kind", "=", kind);
    const row = await query.orderBy("id", "desc").limit(1).executeTakeFirst();
    return row && toApproval(row);
  }

  /** The call has its result, so no decision or answer of its own may reach a later call that has the same id. */
  async spend(runId: string, callId: string): Promise<void> {
    const query = this.db.updateTable("approvals").set({ call_id: "" });
    await query.where("run_id", "=", runId).where("call_id", "=", boundedKey(callId)).execute();
  }

  async isRefused(runId: string): Promise<boolean> {
    const query = this.#all().where("run_id", "=", runId).where("status", "in", ["denied", "expired"]);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** For a request that several runs share. */
  async latestOfCall(callId: string): Promise<StoredApproval | undefined> {
    const row = await this.#all()
      .where("call_id", "=", boundedKey(callId))
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    return row && toApproval(row);
  }

  /** Oldest first. */
  async pending(of: { runId: string } | { conversation: string }): Promise<StoredApproval[]> {
    const filter = "runId" in of ? { runId: of.runId } : { conversation: of.conversation };
    return (await selectPending(this.db, filter)).map(toApproval);
  }

  /** Newest first. */
  async list({ all, before, limit }: { all: boolean; before?: number; limit: number }): Promise<StoredApproval[]> {
    let query = this.#all();
    if (!all) query = query.where("status", "=", "pending");
    if (before !== undefined) query = query.where("id", "<", before);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toApproval);
  }

  async countPending(): Promise<number> {
    const query = this.db.selectFrom("approvals").select((eb) => eb.fn.countAll<number>().as("count"));
    return (await query.where("status", "=", "pending").executeTakeFirstOrThrow()).count;
  }

  #all(): SelectQueryBuilder<Schema, "approvals", Row> {
    return this.db.selectFrom("approvals").selectAll();
  }
}

function toApproval(row: Row): StoredApproval {
  return {
    id: row.id,
    kind: row.kind,
    status: row.status,
    runId: row.run_id,
    callId: row.call_id,
    conversation: row.conversation,
    text: row.text,
    choices: JSON.parse(row.choices) as string[],
    stages: JSON.parse(row.stages) as string[][],
    decisions: JSON.parse(row.decisions) as Approval["decisions"],
    reply: row.reply,
    deliveryIds: JSON.parse(row.delivery_ids) as number[],
    expiryJobId: row.expiry_job_id,
    createdAt: row.created_at,
    expiresAt: row.expires_at,
  };
}
