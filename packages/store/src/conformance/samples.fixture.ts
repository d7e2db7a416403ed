import { type Audience, textContent, type UserMessage } from "@switchyard/protocol";
import type { Transaction } from "../store.ts";
import type { Card } from "../tables/cards.ts";
import type { Inbox } from "../tables/inbox.ts";
import type { Origin } from "../tables/run-terms.ts";
import type { NewRun, Run } from "../tables/runs.ts";

export const CHAT = "agent:main:telegram:direct:1";
export const address = { channel: "telegram", accountId: "default", chatId: "1" };
export const ada: Audience = { kind: "person", id: "telegram-1", isOwner: false };
export const bo: Audience = { kind: "person", id: "telegram-2", isOwner: false };
export const origin: Origin = {
  address,
  audience: ada,
  sender: { id: "1", name: "Ada" },
  sessionKey: CHAT,
  places: [],
};
export const done = { status: "succeeded", result: "ok", error: null } as const;

export function said(text: string): UserMessage {
  return { role: "user", content: textContent(text) };
}

export function idsOf<Id>(rows: readonly { id: Id }[]): Id[] {
  return rows.map(({ id }) => id);
}

/** For a value that a table keeps as JSON, and of which it reads only these fields. */
export function partial<Whole>(fields: Partial<NoInfer<Whole>>): Whole {
  return fields as Whole;
}

export function arrival(dedupeKey: string, text: string): Parameters<Inbox["add"]>[0] {
  return partial({ address, dedupeKey, sender: origin.sender, messageId: "7", text });
}

export function openSession(tx: Transaction, key = CHAT, audience = ada): Promise<void> {
  return tx.sessionsOf("main").open({ key, label: "Ada", parentKey: null, rootKey: key }, audience);
}

export async function addRun(tx: Transaction, id: string, changes: Partial<NewRun> = {}): Promise<Run> {
  const place = { id, parentId: null, rootId: changes.parentId ?? id, agentId: "main", sessionKey: CHAT, depth: 0 };
  const terms = { timeoutSeconds: null, control: {}, terms: {}, allowances: [] };
  await tx.runs.add({ ...place, ...terms, kind: "turn", label: id, origin, jobId: 0, ...changes });
  return tx.runs.get(id);
}

export async function addCard(tx: Transaction, changes: Partial<Card> = {}, key?: string): Promise<Card> {
  const columns = { board: "main", tenant: null, assignee: null, priority: 0, completedAt: null };
  const card = await tx.cards.add(partial({ ...columns, status: "ready", retryAt: 0, origin, ...changes }), key);
  if (!card) throw new Error("The key is taken.");
  return card;
}
