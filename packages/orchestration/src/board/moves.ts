// What workers and people do to a card's status, and all that follows from it.
import { type BlockKind, type CardStatus, moveByHand, RequestError } from "@switchyard/protocol";
import { askForBudgetAgain, cancelRun } from "@switchyard/runtime";
import type { Attempt, Card } from "@switchyard/store";
import { cardNamed, type Desk, move, ownScope, requireMove } from "./desk.ts";
import { advance } from "./dispatch.ts";
import { tellSubscribers } from "./notify.ts";
import { branchOf, queueTidying } from "./workspaces.ts";

const MAX_ATTEMPTS = 200;

export type AttemptEnding = Pick<Attempt, "outcome"> & Partial<Pick<Attempt, "summary" | "metadata" | "error">>;

export interface HandOff {
  summary: string;
  metadata?: Record<string, unknown>;
}

/** Throws unless this run, or this claim, is the one that holds the card now. */
export async function requireHolder(
  { tx }: Desk,
  card: Card,
  holder: { runId: string } | { id: number },
): Promise<Attempt> {
  const attempt = card.attemptId === null ? undefined : await tx.cardRecords.attempt(card.attemptId);
  if (attempt && ("runId" in holder ? attempt.runId === holder.runId : attempt.id === holder.id)) return attempt;
  throw new RequestError(
    "conflict",
    `Card ${card.id} is no longer yours: it is ${card.status}, and your claim has lapsed.`,
  );
}

/** `byWorker` is for the holder's own report. Anyone else's takes the card from its holder. */
export async function complete(desk: Desk, card: Card, handOff: HandOff, byWorker: boolean): Promise<Card> {
  requireMove(card, "complete");
  const given = handOff.metadata && (JSON.parse(JSON.stringify(handOff.metadata, masking(desk))) as Card["metadata"]);
  const metadata = (await hasBranch(desk, card)) ? { ...given, branch: branchOf(card) } : (given ?? null);
  const result = { summary: desk.redact(handOff.summary), metadata };
  const freed = await (byWorker
    ? closeAttempt(desk, card, { outcome: "completed", ...result })
    : takeBack(desk, card, "a person completed the card"));
  const finished = { ...freed, ...result, completedAt: desk.now, failures: 0, reason: null };
  const done = await move(desk, finished, "complete", handOff.summary);
  await tellSubscribers(desk, done, "completed");
  await queueTidying(desk, done);

  // All are promoted before any starts, so that priority decides among them.
  const released: Card[] = [];
  for (const id of await desk.tx.cards.childrenOf(card.id)) {
    const child = await cardNamed(desk.tx, id);
    if (child.status === "todo" && !(await desk.tx.cards.hasOpenParents(id)))
      released.push(await move(desk, child, "promote"));
  }
  for (const { id } of released) await advance(desk, await cardNamed(desk.tx, id));
  return advance(desk, done);
}

/** A worker's own block. One that recurs goes to triage, since unblocking it has not helped. */
export async function blockByWorker(desk: Desk, card: Card, kind: BlockKind, given: string): Promise<Card> {
  const reason = desk.redact(given);
  const lastBlock = `${kind}: ${reason
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()}`;
  const awaitsParents = kind === "dependency" && (await hasUnseenParents(desk, card));
  const freed = { ...(await closeAttempt(desk, card, { outcome: "blocked", error: reason })), reason };
  if (awaitsParents) return advance(desk, await move(desk, freed, "awaitParents", reason));
  const isRecurring = lastBlock === card.lastBlock;
  const parked = await move(desk, { ...freed, lastBlock }, isRecurring ? "escalate" : "block", reason);
  await tellSubscribers(desk, parked, isRecurring ? "escalated" : "blocked");
  return advance(desk, parked);
}

/** Puts a card in a column, as a person does. `text` is the summary or the reason. */
export async function moveTo(
  desk: Desk,
  card: Card,
  to: CardStatus,
  text = "",
  metadata?: HandOff["metadata"],
): Promise<Card> {
  const name = moveByHand(card.status, to);
  if (!name) throw new RequestError("conflict", `Card ${card.id} is ${card.status}, and cannot be moved to ${to}.`);
  if (name === "complete") return complete(desk, card, { summary: text, metadata }, false);
  if (name === "promote" && (await desk.tx.cards.hasOpenParents(card.id))) {
    throw new RequestError("conflict", `Card ${card.id} waits for parents that are not done. Complete or unlink them.`);
  }
  const freed = await takeBack(desk, card, `a person moved the card to ${to}`);
  if (name === "block") {
    const reason = desk.redact(text) || "Blocked by hand.";
    const blocked = await move(desk, { ...freed, reason }, name, reason);
    await tellSubscribers(desk, blocked, "blocked");
    return advance(desk, blocked);
  }
  // The next worker reads comments, and so the answer that came with an unblock.
  if (text && name === "unblock")
    await desk.tx.cardRecords.addEntry({ cardId: card.id, kind: "comment", by: desk.by, text: desk.redact(text) });
  if (name === "unblock") await askForBudgetAgain(desk.tx, card.project?.scope ?? ownScope(card));
  if (name === "archive" && card.completedAt === null) await queueTidying(desk, card);
  const fresh = name === "archive" ? {} : { failures: 0, retryAt: 0, reason: null };
  return advance(desk, await move(desk, { ...freed, ...fresh }, name, name === "unblock" ? "" : text));
}

export async function reclaim(desk: Desk, card: Card, why: string): Promise<Card> {
  return move(desk, await takeBack(desk, card, why), "reclaim", why);
}

/** Gives the card without its holder, not yet stored. */
export async function closeAttempt({ tx, now }: Desk, card: Card, ending: AttemptEnding): Promise<Card> {
  if (card.attemptId === null) return card;
  await tx.cardRecords.saveAttempt({ ...(await tx.cardRecords.attempt(card.attemptId)), ...ending, endedAt: now });
  return { ...card, attemptId: null };
}

/** The holder's run loses its job in this transaction, so a card never has two live workers. */
async function takeBack(desk: Desk, card: Card, why: string): Promise<Card> {
  if (card.attemptId === null) return card;
  const { tx, config } = desk;
  const { runId } = await tx.cardRecords.attempt(card.attemptId);
  const freed = await closeAttempt(desk, card, { outcome: "reclaimed", error: why });
  await tx.cards.save(freed);
  if (runId) await cancelRun(tx, await tx.runs.get(runId), `${why}.`, { config, quiet: true });
  return freed;
}

/** A parent can finish between the worker's linking it and its block, and the worker has not had its hand-off. */
async function hasUnseenParents({ tx }: Desk, { id, attemptId }: Card): Promise<boolean> {
  const startedAt = attemptId === null ? 0 : (await tx.cardRecords.attempt(attemptId)).startedAt;
  return (await tx.cards.parentsOf([id])).some(({ completedAt }) => completedAt === null || completedAt > startedAt);
}

async function hasBranch({ tx }: Desk, { id, workspace }: Card): Promise<boolean> {
  for (const { runId } of workspace.kind === "worktree" ? await tx.cardRecords.attempts(id, MAX_ATTEMPTS) : []) {
    if (runId && (await tx.runs.get(runId)).artifacts.branch) return true;
  }
  return false;
}

function masking({ redact }: Desk): (key: string, value: unknown) => unknown {
  return (_key, value) => (typeof value === "string" ? redact(value) : value);
}
