import type { CardStatus, CardSummary, CardWorkspace, MethodResult, NotifyMode, ToolRules } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";
import { boundedKey } from "./bounded-key.ts";
import type { Allowance, Origin } from "./run-terms.ts";

export interface Subscriber {
  origin: Origin;
  mode: NotifyMode;
  /** The agent to wake. */
  agentId?: string;
}

export interface Card extends Omit<CardSummary, "parents" | "waitingOn"> {
  body: string;
  /** Who asked for it. Its workers have that sender's rights. */
  origin: Origin;
  /** Shared by the cards that came of one request. Absent: it has a budget of its own. */
  project?: Allowance;
  /** What bound the run that made it. */
  toolRules?: ToolRules[];
  workspace: CardWorkspace;
  maxRetries?: number;
  maxRuntimeSeconds?: number;
  skills: string[];
  subscribers: Subscriber[];
  /** The attempt that holds it now. */
  attemptId: number | null;
  /** It waits until then after a failure. */
  retryAt: number;
  /** The kind and reason of its worker's last block. */
  lastBlock?: string;
  summary: string | null;
  metadata: Record<string, unknown> | null;
}

export interface CardFilter {
  board?: string;
  status?: CardStatus;
  assignee?: string;
  tenant?: string;
  /** Only those that this audience asked for. */
  audience?: Origin["audience"];
  before?: number;
  limit: number;
}

export interface ParentLink {
  childId: number;
  id: number;
  status: CardStatus;
  completedAt: number | null;
}

type Row = Selectable<Schema["cards"]>;

/** What queries need is in columns, and the rest in `body`. */
export class Cards extends Table {
  /** Gives nothing when an unarchived card has the key. */
  async add(card: Omit<Card, "id">, key: string | undefined): Promise<Card | undefined> {
    const row = await this.db
      .insertInto("cards")
      .values({ ...columnsOf(card), live_key: key === undefined ? null : boundedKey(key) })
      .onConflict((conflict) => conflict.column("live_key").doNothing())
      .returning("id")
      .executeTakeFirst();
    return row && { ...card, id: row.id };
  }

  async withKey(key: string): Promise<Card | undefined> {
    const row = await this.db
      .selectFrom("cards")
      .selectAll()
      .where("live_key", "=", boundedKey(key))
      .executeTakeFirst();
    return row && toCard(row);
  }

  async find(id: number): Promise<Card | undefined> {
    const row = await this.db.selectFrom("cards").selectAll().where("id", "=", id).executeTakeFirst();
    return row && toCard(row);
  }

  async save({ id, ...card }: Card): Promise<void> {
    const freed = card.status === "archived" ? { live_key: null } : {};
    await this.db
      .updateTable("cards")
      .set({ ...columnsOf(card), ...freed })
      .where("id", "=", id)
      .execute();
  }

  /** Newest first. */
  async list({ board, status, assignee, tenant, audience, before, limit }: CardFilter): Promise<Card[]> {
    let query = this.db.selectFrom("cards").selectAll();
    query = status ? query.where("status", "=", status) : query.where("status", "!=", "archived");
    if (board) query = query.where("board", "=", board);
    if (assignee) query = query.where("assignee", "=", assignee);
    if (tenant) query = query.where("tenant", "=", tenant);
    if (audience) query = query.where("audience", "=", `${audience.kind}:${audience.id}`);
    if (before !== undefined) query = query.where("id", "<", before);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toCard);
  }

  /** The ready card that an assignee should take next. */
  async next(assignee: string): Promise<Card | undefined> {
    const row = await this.db
      .selectFrom("cards")
      .selectAll()
      .where("status", "=", "ready")
      .where("assignee", "=", assignee)
      .where("not_before", "<=", this.context.now())
      .orderBy("priority", "desc")
      .orderBy("id")
      .limit(1)
      .executeTakeFirst();
    return row && toCard(row);
  }

  async count(status: CardStatus, assignee?: string): Promise<number> {
    const all = this.db.selectFrom("cards").select((eb) => eb.fn.countAll<number>().as("count"));
    const query = assignee === undefined ? all : all.where("assignee", "=", assignee);
    return (await query.where("status", "=", status).executeTakeFirstOrThrow()).count;
  }

  async readyAssignees(): Promise<string[]> {
    const rows = await this.db
      .selectFrom("cards")
      .select("assignee")
      .distinct()
      .where("status", "=", "ready")
      .orderBy("assignee")
      .execute();
    return rows.flatMap(({ assignee }) => assignee ?? []);
  }

  stats(): Promise<MethodResult<"board.stats">> {
    return this.db
      .selectFrom("cards")
      .select((eb) => ["board", "assignee", "status", eb.fn.countAll<number>().as("count")])
      .groupBy(["board", "assignee", "status"])
      .orderBy("board")
      .orderBy("assignee", (order) => order.asc().nullsFirst())
      .orderBy("status")
      .execute();
  }

  /** False when the link was there. */
  async link(parentId: number, childId: number): Promise<boolean> {
    const insert = this.db.insertInto("card_links").values({ parent_id: parentId, child_id: childId });
    const row = await insert
      .onConflict((conflict) => conflict.doNothing())
      .returning("child_id")
      .executeTakeFirst();
    return row !== undefined;
  }

  /** False when there was none. */
  async unlink(parentId: number, childId: number): Promise<boolean> {
    const query = this.db.deleteFrom("card_links").where("parent_id", "=", parentId).where("child_id", "=", childId);
    return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0n;
  }

  async parentsOf(childIds: readonly number[]): Promise<ParentLink[]> {
    if (childIds.length === 0) return [];
    return this.db
      .selectFrom("card_links")
      .innerJoin("cards", "cards.id", "card_links.parent_id")
      .select(["child_id as childId", "cards.id", "status", "completed_at as completedAt"])
      .where("child_id", "in", childIds)
      .orderBy("parent_id")
      .orderBy("child_id")
      .execute();
  }

  /** Only completion releases a child. Archiving an unfinished parent does not. */
  async hasOpenParents(id: number): Promise<boolean> {
    const row = await this.db
      .selectFrom("card_links")
      .innerJoin("cards", "cards.id", "card_links.parent_id")
      .select("parent_id")
      .where("child_id", "=", id)
      .where("completed_at", "is", null)
      .limit(1)
      .executeTakeFirst();
    return row !== undefined;
  }

  async childrenOf(id: number): Promise<number[]> {
    const query = this.db.selectFrom("card_links").select("child_id").where("parent_id", "=", id).orderBy("child_id");
    return (await query.execute()).map((row) => row.child_id);
  }

  /** Whether `id` waits for `ancestorId`, directly or through other cards. */
  async descendsFrom(id: number, ancestorId: number): Promise<boolean> {
    const row = await this.db
      .withRecursive("above(id)", (db) =>
        db
          .selectFrom("card_links")
          .select("parent_id as id")
          .where("child_id", "=", id)
          .union(db.selectFrom("card_links").innerJoin("above", "above.id", "child_id").select("parent_id as id")),
      )
      .selectFrom("above")
      .select("id")
      .where("id", "=", ancestorId)
      .executeTakeFirst();
    return row !== undefined;
  }
}

function columnsOf(card: Omit<Card, "id">): Omit<Row, "id" | "live_key"> {
  const { board, tenant, assignee, status, priority, completedAt, ...body } = card;
  const { kind, id } = card.origin.audience;
  return {
    board,
    tenant,
    audience: `${kind}:${id}`,
    assignee,
    status,
    priority,
    not_before: Math.max(card.scheduledAt ?? 0, card.retryAt),
    completed_at: completedAt,
    body: JSON.stringify(body),
  };
}

function toCard({ id, board, tenant, assignee, status, priority, completed_at, body }: Row): Card {
  return { ...(JSON.parse(body) as Card), id, board, tenant, assignee, status, priority, completedAt: completed_at };
}
