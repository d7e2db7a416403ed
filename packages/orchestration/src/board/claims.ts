// A claim by a person or an outside program. An agent's run needs none: its job's lease and the stall monitor do this.
import { RequestError } from "@switchyard/protocol";
import type { Attempt, Card } from "@switchyard/store";
import { type Desk, move, requireMove } from "./desk.ts";
import { advance, beginAttempt, lookAgainAt } from "./dispatch.ts";
import { attemptFailed } from "./failures.ts";

export async function claimByHand(desk: Desk, card: Card): Promise<Attempt> {
  requireMove(card, "claim");
  const attempt = await beginAttempt(desk, card, { purpose: "work", worker: desk.by });
  await move(desk, { ...card, attemptId: attempt.id }, "claim", `attempt ${attempt.id}, by hand`);
  await lookAgainAt(desk, card, lapseOf(desk, attempt));
  return attempt;
}

export async function heartbeat({ tx, now, redact }: Desk, card: Card, note: string | undefined): Promise<Attempt> {
  if (card.attemptId === null)
    throw new RequestError("conflict", `Card ${card.id} is ${card.status}, and nobody holds it.`);
  const held = await tx.cardRecords.attempt(card.attemptId);
  const attempt = { ...held, heartbeatAt: now, note: note === undefined ? held.note : redact(note) };
  await tx.cardRecords.saveAttempt(attempt);
  const { id: cardId, board, status } = card;
  await tx.events.append({ event: "card.changed", payload: { cardId, board, status, change: "heartbeat" } });
  return attempt;
}

/** A time that the card waited for has come: its start, its retry, or the end of a claim. */
export async function timeHasCome(desk: Desk, card: Card): Promise<void> {
  const attempt = card.attemptId === null ? undefined : await desk.tx.cardRecords.attempt(card.attemptId);
  if (!attempt || attempt.runId !== null) {
    await advance(desk, card);
  } else if (lapseOf(desk, attempt) > desk.now) {
    await lookAgainAt(desk, card, lapseOf(desk, attempt));
  } else {
    const error = `the claim had no heartbeat for ${desk.config.kanban.claimSeconds} s.`;
    await attemptFailed(desk, card, { outcome: "crashed", error, summary: null });
  }
}

function lapseOf({ config }: Desk, { heartbeatAt }: Attempt): number {
  return heartbeatAt + Math.ceil(config.kanban.claimSeconds * 1000);
}
