// Finds what is one person's. Erasing is rare, so this reads whole tables rather than have every turn keep an index.
import type { Audience } from "@switchyard/protocol";
import type { ExpressionBuilder, ExpressionWrapper, Kysely, SqlBool } from "kysely";
import type { Schema } from "../schema.ts";
import { chatKey } from "../tables/chat-keys.ts";
import type { HeldMessage } from "../tables/held-messages.ts";
import { contains } from "../tables/like.ts";
import type { Origin } from "../tables/run-terms.ts";
import { idsOf } from "./removals.ts";
import { type Member, membersOf } from "./trees.ts";

/** One person, under all their names. Everything is in lower case. */
export interface Subject {
  senders: { channel: string; id: string }[];
  /** The ids that they have as an audience. */
  audiences: string[];
}

export interface Holdings {
  runs: Member[];
  /** Sessions that nobody else has a part in. */
  sessionKeys: string[];
  /** Their direct chats, by `chatKey`. */
  chats: string[];
  inboxIds: number[];
  heldIds: number[];
  card: number[];
  team: number[];
  round: number[];
  schedule: number[];
}

type Db = Kysely<Schema>;

/** The session that `dmScope: main` has everybody share, and its threads. */
const MAIN_SESSION = /^agent:[^:]+:main(:|$)/;

export function isSender({ senders }: Subject, channel: string, id: string): boolean {
  return senders.some((sender) => sender.channel === channel && sender.id === id.toLowerCase());
}

/** The tenants of their cards are audiences too, and theirs alone. */
export function isAudienceOf({ audiences }: Subject, { kind, id }: Pick<Audience, "kind" | "id">): boolean {
  return audiences.some((own) => (kind === "person" ? id === own : id.startsWith(`person.${own}.tenant.`)));
}

function isTheirs(subject: Subject, { address, sender, audience }: Origin): boolean {
  return isSender(subject, address.channel, sender.id) || isAudienceOf(subject, audience);
}

/** Narrows a table down to the rows whose JSON could be theirs. */
export function mayName<Name extends keyof Schema>(
  { senders, audiences }: Subject,
  column: string,
): (eb: ExpressionBuilder<Schema, Name>) => ExpressionWrapper<Schema, Name, SqlBool> {
  return (eb) => eb.or([...idsOf(senders), ...audiences].map((name) => contains(column, name)));
}

export async function treesOf(db: Db, subject: Subject): Promise<Member[]> {
  const roots = db.selectFrom("runs").select(["id", "origin"]).where("parent_id", "is", null);
  const rows = await roots.where(mayName<"runs">(subject, "origin")).execute();
  return membersOf(db, idsOf(rows.filter(({ origin }) => isTheirs(subject, JSON.parse(origin) as Origin))));
}

export async function holdingsOf(db: Db, subject: Subject): Promise<Holdings> {
  const runs = await treesOf(db, subject);
  const begun = async (rows: Promise<{ id: number; body: string }[]>): Promise<number[]> =>
    idsOf((await rows).filter(({ body }) => isTheirs(subject, (JSON.parse(body) as { origin: Origin }).origin)));
  const inBodies = (table: "cards" | "teams" | "schedules"): Promise<number[]> =>
    begun(db.selectFrom(table).select(["id", "body"]).where(mayName<typeof table>(subject, "body")).execute());
  const rounds = db.selectFrom("rounds").select(["id", "source as body"]).where(mayName<"rounds">(subject, "source"));

  const held = (await db.selectFrom("held_messages").select("body").execute())
    .map(({ body }) => JSON.parse(body) as HeldMessage)
    .filter(({ origin }) => isTheirs(subject, origin));
  const inbox = db.selectFrom("inbox").select(["id", "channel", "account_id as accountId", "chat_id as chatId"]);
  const candidates = await inbox.select("sender_id").where(mayName<"inbox">(subject, "sender_id")).execute();
  const arrivals = candidates.filter(({ channel, sender_id }) => isSender(subject, channel, sender_id));

  // Work that reports elsewhere has a source. What a message began has the address that the message came from.
  const direct = [...runs, ...held].filter(({ origin }) => origin.audience.kind === "person" && !origin.source);
  const requests = await db.selectFrom("pairing_requests").select(["channel", "sender_id", "address"]).execute();
  const addresses = [
    ...direct.map(({ origin }) => origin.address),
    ...arrivals.filter(({ chatId, sender_id }) => chatId === sender_id),
    ...requests
      .filter(({ channel, sender_id }) => isSender(subject, channel, sender_id))
      .map(({ address }) => JSON.parse(address) as Origin["address"]),
  ];

  const audiences = subject.audiences.map((id) => `person:${id}`);
  const sessions = await db.selectFrom("sessions").select("key").where("audience", "in", audiences).execute();
  return {
    runs,
    sessionKeys: sessions.map(({ key }) => key).filter((key) => !MAIN_SESSION.test(key)),
    chats: [...new Set(addresses.map(chatKey))],
    inboxIds: idsOf(arrivals),
    heldIds: held.map(({ inboxId }) => inboxId),
    card: await inBodies("cards"),
    team: await inBodies("teams"),
    schedule: await inBodies("schedules"),
    round: await begun(rounds.execute()),
  };
}
