// Takes one person out of the records that are about everyone: events, the audit trail, pairing and the indexes.
import type { Holdings, Subject } from "./holdings.ts";
import { isAudienceOf, isSender } from "./holdings.ts";
import { idsOf } from "./removals.ts";
import { type Remover, selectIn } from "./remover.ts";

const PAGE = 1000;
const ERASED = "(erased)";

/** The entries stay, since they say what was done and when. They no longer say by whom or with what. */
export async function blankAudit({ db }: Remover, subject: Subject, held: Holdings): Promise<Set<number>> {
  const names = subject.senders.map(({ channel, id }) => `${channel}:${id}`);
  const theirs = new Set([...names, ...idsOf(held.runs), ...held.sessionKeys]);
  const wordsIn = (text: string): string[] => text.toLowerCase().split(/[\s"(),]+/);
  // The record that they were erased must outlive a second erasure.
  const entries = db.selectFrom("audit").select(["id", "actor", "detail"]).where("action", "!=", "people.erase");

  const blanked = new Set<number>();
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: { id: number; actor: string; detail: string }[] = await entries
      .where("id", ">", after)
      .orderBy("id")
      .limit(PAGE)
      .execute();
    for (const { id, actor, detail } of page) {
      const isActor = wordsIn(actor).some((word) => theirs.has(word));
      const words = wordsIn(detail);
      const isNamed = subject.senders.some((sender) => words.includes(sender.channel) && words.includes(sender.id));
      if (!isActor && !isNamed && !words.some((word) => theirs.has(word))) continue;
      const blank = { actor: isActor ? ERASED : actor, detail: ERASED };
      await db
        .updateTable("audit")
        .set((eb) => ({ ...blank, error: eb.case().when("error", "is not", null).then(ERASED).end() }))
        .where("id", "=", id)
        .execute();
      blanked.add(id);
    }
    after = page.at(-1)?.id;
  }
  return blanked;
}

export async function eraseEvents(
  remover: Remover,
  subject: Subject,
  held: Holdings,
  others: { auditIds: Set<number>; deliveryIds: number[] },
): Promise<void> {
  const byField: Record<string, Set<unknown>> = {
    rootId: new Set(idsOf(held.runs)),
    sessionKey: new Set(held.sessionKeys),
    cardId: new Set(held.card),
    teamId: new Set(held.team),
    roundId: new Set(held.round),
    scheduleId: new Set(held.schedule),
    deliveryId: new Set(others.deliveryIds),
    id: others.auditIds,
  };
  const isTheirs = (payload: Record<string, unknown>): boolean =>
    isSender(subject, String(payload.channel), String(payload.senderId)) ||
    Object.entries(byField).some(([field, values]) => values.has(payload[field]));

  const events = remover.db.selectFrom("events").select(["seq as id", "payload"]).orderBy("seq").limit(PAGE);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: { id: number; payload: string }[] = await events.where("seq", ">", after).execute();
    const theirs = page.filter(({ payload }) => isTheirs(JSON.parse(payload) as Record<string, unknown>));
    await remover.remove("events", "seq", idsOf(theirs));
    after = page.at(-1)?.id;
  }
}

export async function erasePairing(remover: Remover, { senders }: Subject): Promise<void> {
  const { db } = remover;
  for (const { channel, id } of senders) {
    for (const table of ["paired_senders", "pairing_requests"] as const) {
      const rows = db.deleteFrom(table).where("channel", "=", channel);
      const removed = await rows.where((eb) => eb(eb.fn("lower", ["sender_id"]), "=", id)).executeTakeFirstOrThrow();
      remover.count(table, Number(removed.numDeletedRows));
    }
    // The mark itself stays, or the next stranger to be paired would become the owner.
    const firstOwner = db.updateTable("marks").set({ value: ERASED }).where("scope", "=", "pairing");
    await firstOwner.where((eb) => eb(eb.fn("lower", ["value"]), "=", `${channel}:${id}`)).execute();
  }
}

/** An index's scope names an agent and the folder that the memory is in. */
export async function eraseMemoryIndexes(remover: Remover, subject: Subject): Promise<void> {
  const { db } = remover;
  const scopes = new Set<string>();
  for (const table of ["memory_files", "memory_passages", "memory_vectors"] as const) {
    for (const { scope } of await db.selectFrom(table).select("scope").distinct().execute()) {
      const [, top, id = ""] = /"(people|groups)\/([^/]+)\/"/.exec(scope) ?? [];
      if (isAudienceOf(subject, { kind: top === "people" ? "person" : "group", id })) scopes.add(scope);
    }
  }
  const passages = db.selectFrom("memory_passages").select("id");
  const passageIds = idsOf(await selectIn(scopes, (chunk) => passages.where("scope", "in", chunk)));
  await remover.remove("memory_terms", "rowid", passageIds);
  for (const table of ["memory_files", "memory_passages", "memory_vectors"] as const) {
    await remover.remove(table, "scope", scopes);
  }
}
