import type { HookCall, HookTarget } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";

export interface StoredHookCall extends HookCall {
  target: HookTarget;
}

/** What makes two calls of one hook the same: their idempotency key, or their signed body. */
export interface CallDigests {
  key?: string;
  body?: string;
}

export class HookCalls extends Table {
  async add(call: Pick<StoredHookCall, "hook" | "status" | "target">, digests: CallDigests): Promise<StoredHookCall> {
    const row = {
      ...call,
      target: JSON.stringify(call.target),
      key_digest: digests.key ?? null,
      body_digest: digests.body ?? null,
      received_at: this.context.now(),
    };
    return toCall(await this.db.insertInto("hook_calls").values(row).returningAll().executeTakeFirstOrThrow());
  }

  async save({ id, status, runId, cardId, error, repeats }: StoredHookCall): Promise<void> {
    const changes = { status, run_id: runId, card_id: cardId, error, repeats };
    await this.db.updateTable("hook_calls").set(changes).where("id", "=", id).execute();
  }

  async find(id: number): Promise<StoredHookCall | undefined> {
    const row = await this.db.selectFrom("hook_calls").selectAll().where("id", "=", id).executeTakeFirst();
    return row && toCall(row);
  }

  async ofCard(cardId: number): Promise<StoredHookCall | undefined> {
    const row = await this.db.selectFrom("hook_calls").selectAll().where("card_id", "=", cardId).executeTakeFirst();
    return row && toCall(row);
  }

  async sameAs(hook: string, { key, body }: CallDigests): Promise<StoredHookCall | undefined> {
    const calls = this.db.selectFrom("hook_calls").selectAll().where("hook", "=", hook);
    const byBody = body === undefined ? undefined : await calls.where("body_digest", "=", body).executeTakeFirst();
    const row =
      byBody ?? (key === undefined ? undefined : await calls.where("key_digest", "=", key).executeTakeFirst());
    return row && toCall(row);
  }

  async countPending(hook: string): Promise<number> {
    const { count } = await this.db
      .selectFrom("hook_calls")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .where("hook", "=", hook)
      .where("status", "=", "pending")
      .executeTakeFirstOrThrow();
    return count;
  }

  /** Newest first. */
  async list({ hook, before, limit }: { hook?: string; before?: number; limit: number }): Promise<HookCall[]> {
    let query = this.db.selectFrom("hook_calls").selectAll();
    if (hook !== undefined) query = query.where("hook", "=", hook);
    if (before !== undefined) query = query.where("id", "<", before);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toSummary);
  }
}

function toCall(row: Selectable<Schema["hook_calls"]>): StoredHookCall {
  return { ...toSummary(row), target: JSON.parse(row.target) as HookTarget };
}

function toSummary(row: Selectable<Schema["hook_calls"]>): HookCall {
  const { id, hook, status, error, repeats, run_id: runId, card_id: cardId, received_at: receivedAt } = row;
  return { id, hook, status, runId, cardId, error, repeats, receivedAt };
}
