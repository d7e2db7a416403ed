// Shows a round in its thread. One post is under way at a time, and a job behind it in its chat's lane makes the next.
// So posts keep their order across bots, and what waits is a number and not a queue.
import type { Config } from "@switchyard/config";
import type { Address, Inbound } from "@switchyard/protocol";
import { chatLane, post, type Services, sentIds, standingOf } from "@switchyard/runtime";
import type { Job, Round, Tables, Transaction } from "@switchyard/store";
import { lockRound, roundNamed, spaceOf } from "../desk.ts";
import { isOpen, roundIn } from "./thread.ts";
import { wordDigest, wordMessage } from "./wording.ts";

export const MIRROR_JOB = "round-mirror";

const MARK = "mirror";
/** When more messages than this wait, the chat is not keeping up. */
const MAX_WAITING = 8;
const DIGEST_MESSAGES = 12;
/** Covers the final delivery, and a platform whose clock differs from ours. */
const ECHO_MS = 60_000;

interface Mirror {
  /** How many of the round's messages have been put in the outbox. */
  shown: number;
  underWay: number;
  /** When a post last left the outbox. */
  settledAt: number;
  /** Accounts whose post the platform refused. */
  barred: string[];
}

export function openMirror(tx: Transaction, roundId: number): Promise<void> {
  return save(tx, roundId, { shown: 0, underWay: 0, settledAt: 0, barred: [] });
}

/** Once the round is closed it waits for nothing, so that the rest is ahead of the final delivery. */
export async function advanceMirror(tx: Transaction, config: Config, roundId: number): Promise<void> {
  const mirror = await mirrorOf(tx, roundId);
  if (!mirror) return;
  const round = await roundNamed(tx, roundId);
  const { messageCount, ending } = round.state;
  const waiting = messageCount - Number(ending?.outcome === "delivered") - mirror.shown;
  if (waiting === 0 || (mirror.underWay > 0 && !ending)) return;

  const count = ending || waiting > MAX_WAITING ? waiting : 1;
  const shown = mirror.shown + count;
  const ids = Array.from({ length: Math.min(count, DIGEST_MESSAGES) }, (_, back) => `m${shown - back}`);
  const messages = await tx.rounds.messages(roundId, ids);
  const single = count === 1 ? messages[0] : undefined;
  const isAgents = single && single.type !== "interjection" && !ending;
  const address = isAgents ? await voiceOf(tx, config, round, single.from, mirror.barred) : round.origin.address;
  const text = single ? wordMessage(roundId, single) : wordDigest(roundId, count, messages);
  await send(tx, roundId, { ...mirror, shown }, address, text);
}

/** The job's post has left the outbox, sent or not. */
export async function afterPost(tx: Transaction, { store, config, log }: Services, job: Job): Promise<void> {
  const [roundId, deliveryId] = JSON.parse(job.subject) as [number, number];
  const { origin } = await lockRound(tx, roundId);
  const before = await mirrorOf(tx, roundId);
  if (!before) return;
  const mirror = { ...before, underWay: before.underWay - 1, settledAt: store.now() };
  const delivery = await tx.outbox.get(deliveryId);
  const { accountId } = delivery.address;
  if (delivery.status === "failed" && accountId !== origin.address.accountId && sentIds(delivery).length === 0) {
    await tx.outbox.save({ ...delivery, status: "dismissed" });
    const fields = { round: roundId, account: accountId, reason: delivery.error };
    tx.afterCommit(() => log.warn(fields, "A bot cannot post in its round's chat, so the asking account stands in"));
    return send(tx, roundId, { ...mirror, barred: [...mirror.barred, accountId] }, origin.address, delivery.text);
  }
  await save(tx, roundId, mirror);
  await advanceMirror(tx, config(), roundId);
}

/** For a job that was set aside. The next message of the round starts the mirror again. */
export async function forgetPost(tx: Transaction, job: Job): Promise<void> {
  const [roundId] = JSON.parse(job.subject) as [number, number];
  const mirror = await mirrorOf(tx, roundId);
  if (mirror) await save(tx, roundId, { ...mirror, underWay: mirror.underWay - 1 });
}

/** An account knows only its own bot, so where there are several, any bot's message may be one of our posts. */
export async function echoIn(tables: Tables, config: Config, message: Inbound): Promise<string | undefined> {
  if (accountsOn(config, message.address).length < 2) return undefined;
  const round = await roundIn(tables, message);
  const mirror = round && (await mirrorOf(tables, round.id));
  if (!round || !mirror) return undefined;
  const endedAt = Math.max(mirror.settledAt, round.closedAt ?? 0);
  const isMirroring = isOpen(round) || mirror.underWay > 0 || message.sentAt < endedAt + ECHO_MS;
  return isMirroring ? `bots get no answer where round ${round.id} is being mirrored` : undefined;
}

async function send(tx: Transaction, roundId: number, mirror: Mirror, address: Address, text: string): Promise<void> {
  const subject = JSON.stringify([roundId, await post(tx, { address, text, format: "plain" })]);
  await tx.jobs.enqueue({ kind: MIRROR_JOB, subject, lane: chatLane(address), pool: MIRROR_JOB });
  await save(tx, roundId, { ...mirror, underWay: mirror.underWay + 1 });
}

/** The account through which the starter would reach this agent in this chat, or else the one that asked. */
async function voiceOf(
  tables: Tables,
  config: Config,
  { origin }: Round,
  agentId: string,
  barred: readonly string[],
): Promise<Address> {
  const { route, address: asking } = origin;
  if (!route) return asking;
  for (const accountId of new Set([asking.accountId, ...accountsOn(config, asking)])) {
    const address = { ...asking, accountId };
    const admission = (await standingOf(tables, config, { ...origin, address }))?.admission;
    if (admission?.kind !== "admit" || barred.includes(accountId)) continue;
    const answering = admission.place.agent?.id ?? config.router.resolve({ ...route, accountId }).agentId;
    if (answering === agentId) return address;
  }
  return asking;
}

function accountsOn({ accounts }: Config, { channel }: Address): string[] {
  return accounts.flatMap(({ connection }) => (connection.channel === channel ? connection.accountId : []));
}

async function mirrorOf(tables: Tables, roundId: number): Promise<Mirror | undefined> {
  const stored = await tables.marks.get(spaceOf(roundId), MARK);
  return stored === undefined ? undefined : (JSON.parse(stored) as Mirror);
}

function save(tx: Transaction, roundId: number, mirror: Mirror): Promise<void> {
  return tx.marks.set(spaceOf(roundId), { [MARK]: JSON.stringify(mirror) });
}
