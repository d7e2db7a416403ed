// Removes all that is one person's, in one transaction.
import { sql } from "kysely";
import type { TableContext } from "../database.ts";
import { Jobs } from "../queue/jobs.ts";
import { eraseFromShared } from "./erase-shared.ts";
import { blankAudit, eraseEvents, eraseMemoryIndexes, erasePairing } from "./erase-traces.ts";
import { type Holdings, holdingsOf, type Subject } from "./holdings.ts";
import { idsOf, removeCards, removeDeliveries, removeRounds, removeSessions, removeTeams } from "./removals.ts";
import { Remover, selectIn, type Tally } from "./remover.ts";
import { removeTrees } from "./trees.ts";

export interface Erased {
  removed: Tally;
  /** Sessions that others have a part in, and that lost theirs. */
  sharedSessions: string[];
}

export async function erase(context: TableContext, subject: Subject): Promise<Erased> {
  const { db } = context.scope;
  const remover = new Remover(db);
  const held = await holdingsOf(db, subject);
  const deliveries = db.selectFrom("outbox").select("id");
  const own = idsOf([
    ...(await selectIn(held.chats, (chunk) => deliveries.where("chat", "in", chunk))),
    ...(await selectIn(idsOf(held.runs), (chunk) => deliveries.where("run_id", "in", chunk))),
  ]);
  const edits = await selectIn(own, (chunk) => deliveries.where("replaces_id", "in", chunk));
  const deliveryIds = [...own, ...idsOf(edits)];

  await removeJobs(context, held, deliveryIds);
  await removeTrees(remover, held.runs);
  await removeSessions(remover, held.sessionKeys);
  const sharedSessions = await eraseFromShared(remover, subject);
  await removeDeliveries(remover, deliveryIds);
  await remover.remove("inbox", "id", held.inboxIds);
  await remover.remove("held_messages", "inbox_id", held.heldIds);
  await removeChatLeftovers(remover, held.chats);

  await removeCards(remover, held.card);
  await removeTeams(remover, held.team);
  await removeRounds(remover, held.round);
  await remover.remove("schedule_occurrences", "schedule_id", held.schedule);
  await remover.remove("schedules", "id", held.schedule);
  const authors = subject.senders.map(({ channel, id }) => `${channel}:${id}`);
  const entries = db.selectFrom("card_entries").select("id");
  const written = await entries.where(sql<string>`lower(author)`, "in", authors).execute();
  await remover.remove("card_entries", "id", idsOf(written));

  await erasePairing(remover, subject);
  await eraseMemoryIndexes(remover, subject);
  await eraseEvents(remover, subject, held, { auditIds: await blankAudit(remover, subject, held), deliveryIds });
  return { removed: remover.tally, sharedSessions };
}

/** A job whose subject has gone could only fail. One that is running is aborted, and can write no more. */
async function removeJobs(context: TableContext, held: Holdings, deliveryIds: number[]): Promise<void> {
  const runIds = new Set(idsOf(held.runs));
  // A kind of job begins with the kind of its subject.
  const numbered = { ...held, delivery: deliveryIds, held: held.heldIds };
  const subjects = new Set(
    (["card", "team", "round", "schedule", "delivery", "held"] as const).flatMap((kind) =>
      numbered[kind].map((id) => `${kind}:${id}`),
    ),
  );
  const jobs = new Jobs(context);
  for (const { id, kind, subject } of await context.scope.db
    .selectFrom("jobs")
    .select(["id", "kind", "subject"])
    .orderBy("id")
    .execute()) {
    // A letter on its way names its team or round. Any other subject begins with its number.
    const named =
      kind === "mail-hop"
        ? /"((?:team|round):\d+)"/.exec(subject)?.[1]
        : `${kind.split("-")[0]}:${/\d+/.exec(subject)?.[0]}`;
    if (runIds.has(subject) || subjects.has(named ?? "")) await jobs.remove(id);
  }
}

async function removeChatLeftovers(remover: Remover, chats: readonly string[]): Promise<void> {
  const { db } = remover;
  const isTheirs = (conversation: string): boolean => chats.some((chat) => conversation.startsWith(`${chat}:`));
  const notes = await db.selectFrom("notes").select(["id", "conversation"]).execute();
  await remover.remove("notes", "id", idsOf(notes.filter(({ conversation }) => isTheirs(conversation))));
  const folders = await db.selectFrom("marks").select("key").where("scope", "=", "board-folders").execute();
  await remover.removeMarks("board-folders", folders.map(({ key }) => key).filter(isTheirs));
}
