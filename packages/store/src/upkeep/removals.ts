// What goes with a message, a session, a delivery, a card, a team or a round. Retention and erasure share these.
import { type Remover, selectIn } from "./remover.ts";

export async function removeMessages(remover: Remover, ids: readonly number[]): Promise<void> {
  await remover.remove("message_terms", "rowid", ids);
  await remover.remove("messages", "id", ids);
}

export async function removeSessions(remover: Remover, keys: readonly string[]): Promise<void> {
  const messages = remover.db.selectFrom("messages").select("id");
  await removeMessages(remover, idsOf(await selectIn(keys, (chunk) => messages.where("session_key", "in", chunk))));
  await remover.remove("sessions", "key", keys);
  await remover.removeMarks("harness", keys);
}

export async function removeDeliveries(remover: Remover, ids: readonly number[]): Promise<void> {
  await remover.remove("outbox_files", "delivery_id", ids);
  await remover.remove("buttons", "delivery_id", ids);
  await remover.remove("outbox", "id", ids);
}

export async function removeCards(remover: Remover, ids: readonly number[]): Promise<void> {
  await remover.remove("card_artifacts", "card_id", ids);
  await remover.remove("card_attempts", "card_id", ids);
  await remover.remove("card_entries", "card_id", ids);
  await remover.remove("card_links", "child_id", ids);
  await remover.remove("card_links", "parent_id", ids);
  await remover.remove("cards", "id", ids);
}

export async function removeTeams(remover: Remover, ids: readonly number[]): Promise<void> {
  await removeSpaces(remover, "team", ids);
  await remover.remove("team_messages", "team_id", ids);
  await remover.remove("teams", "id", ids);
}

export async function removeRounds(remover: Remover, ids: readonly number[]): Promise<void> {
  await removeSpaces(remover, "round", ids);
  const marks = remover.db.selectFrom("marks").select("key").where("scope", "=", "round-threads");
  const threads = await selectIn(ids.map(String), (chunk) => marks.where("value", "in", chunk));
  await remover.removeMarks(
    "round-threads",
    threads.map(({ key }) => key),
  );
  await remover.remove("forecast_moves", "round_id", ids);
  await remover.remove("round_events", "round_id", ids);
  await remover.remove("rounds", "id", ids);
}

async function removeSpaces(remover: Remover, kind: "team" | "round", ids: readonly number[]): Promise<void> {
  const spaces = ids.map((id) => `${kind}:${id}`);
  await remover.remove("letters", "space", spaces);
  await remover.remove("delivery_events", "space", spaces);
  await remover.remove("seats", "space", spaces);
  await remover.remove("marks", "scope", spaces);
}

export function idsOf<Id>(rows: readonly { id: Id }[]): Id[] {
  return rows.map(({ id }) => id);
}
