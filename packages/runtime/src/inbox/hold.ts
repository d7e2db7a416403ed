// The ways onward for an admitted message: to its turn, held until its attachments are here, or kept as context.
import type { AgentConfig } from "@switchyard/config";
import type { Account } from "@switchyard/protocol";
import { conversationKey, type Fate, type Fetched, type HeldMessage, type Transaction } from "@switchyard/store";
import { MEDIA_POOL } from "../pools.ts";
import type { Turns } from "../runs/turns.ts";
import { wordMessage, wordOverheard } from "./wording.ts";

export const HELD_JOB = "held-message";

/** Messages behind it wait in the same lane, which keeps the conversation in order. */
export async function hold(tx: Transaction, held: HeldMessage): Promise<Fate> {
  await tx.held.add(held);
  const lane = `held:${conversationKey(held.origin.address)}`;
  await tx.jobs.enqueue({ kind: HELD_JOB, subject: String(held.inboxId), lane, pool: MEDIA_POOL });
  return { fate: "stored, and waiting for attachments to be fetched" };
}

export async function passOn(
  tx: Transaction,
  turns: Turns,
  agent: AgentConfig,
  { message, origin, routedBy }: HeldMessage,
  files: readonly Fetched[],
): Promise<Fate> {
  const input = wordMessage(message, turns.clock.format(message.sentAt, agent.timeZone), files);
  const request = { agent, origin, input, label: message.text || (files[0]?.name ?? "") };
  // An edit is of something written before the question.
  const { runId, how } = await (message.isEdit ? turns.take(tx, request) : turns.receive(tx, request));
  return { fate: `given to the agent ${agent.id}, ${how}`, setting: routedBy, runId };
}

export async function overhear(
  tx: Transaction,
  turns: Turns,
  { account, agent }: { account: Account | undefined; agent: AgentConfig | undefined },
  { message, lacksMention: setting }: HeldMessage,
): Promise<Fate> {
  const fate = "it does not mention the bot";
  if (!account?.historyLimit) return { fate, setting };
  const note = wordOverheard(message, turns.clock.format(message.sentAt, agent?.timeZone));
  await tx.notes.add(conversationKey(message.address), note, { limit: account.historyLimit });
  return { fate: `${fate}, and is kept as context for the next turn`, setting };
}
