// Tells the chats that follow a card, through the outbox and so in the transaction of the change itself.
import { ADMIN_CHANNEL, type NotifyMode } from "@switchyard/protocol";
import { framed, keepForNextTurn, openConversation, post, postFile, queueRun, tellOwners } from "@switchyard/runtime";
import { type Card, conversationKey, type Subscriber } from "@switchyard/store";
import { type Desk, projectOf, record } from "./desk.ts";

export type News = "completed" | "blocked" | "escalated" | "gave_up" | "retrying" | "untriaged";

export async function tellSubscribers(desk: Desk, card: Card, news: News): Promise<void> {
  const text = wordingOf(card, news);
  for (const subscriber of card.subscribers) {
    const isWoken = subscriber.mode !== "notify" && news !== "retrying" && (await wake(desk, card, subscriber, text));
    if (subscriber.mode !== "wake" || !isWoken) await tell(desk, subscriber, text, { isRead: isWoken });
    if (news === "completed") await sendArtifacts(desk, card, subscriber);
  }
  if (news !== "completed" && news !== "retrying") await tellOfUnfollowed(desk, card, text);
}

/** Nobody watches for a card that a schedule or a webhook's run has made, and a schedule rests until it goes on. */
async function tellOfUnfollowed({ tx, config }: Desk, { origin, subscribers }: Card, text: string): Promise<void> {
  if (!origin.source || subscribers.some((each) => each.origin.address.channel !== ADMIN_CHANNEL)) return;
  if (origin.address.channel === ADMIN_CHANNEL) await tellOwners(tx, config, text);
  else await post(tx, { address: origin.address, text, format: "plain" });
}

/** Without a mode, the chat no longer follows the card. */
export function subscribe(
  desk: Desk,
  card: Card,
  subscriber: Omit<Subscriber, "mode">,
  mode?: NotifyMode,
): Promise<Card> {
  const key = conversationKey(subscriber.origin.address);
  const others = card.subscribers.filter(({ origin }) => conversationKey(origin.address) !== key);
  const subscribers = mode ? [...others, { ...subscriber, mode }] : others;
  return record(desk, { ...card, subscribers }, "edited", `${key} ${mode ? "follows" : "no longer follows"} it`);
}

function wordingOf({ id, title, summary, reason, failures }: Card, news: News): string {
  const unblock = `Answer with: /kanban unblock ${id} <your answer>`;
  const endings: Record<News, string> = {
    completed: `is done.\n\n${summary}`,
    blocked: `is blocked: ${reason}\n\n${unblock}`,
    escalated: `met the same block again, and is back in triage: ${reason}`,
    gave_up: `failed ${failures === 1 ? "once" : `${failures} times`} and is blocked: ${reason}\n\nTry again with: /kanban unblock ${id}`,
    untriaged: `could not be worked out, and stays in triage: ${reason}`,
    retrying: `was interrupted, and will be tried again: ${reason}`,
  };
  return `Card ${id}, "${title}", ${endings[news]}`.trim();
}

/** The conversation's agent reads it with the next message, so that the person can ask about it. */
async function tell(
  { tx }: Desk,
  { origin }: Subscriber,
  text: string,
  { isRead }: { isRead: boolean },
): Promise<void> {
  if (origin.address.channel !== ADMIN_CHANNEL) await post(tx, { address: origin.address, text, format: "plain" });
  if (!isRead) await keepForNextTurn(tx, origin, framed("The board told this chat", text));
}

/** Under the card's own budget, so that making cards in a circle gains nothing. False when there is no agent to wake. */
async function wake({ tx, config }: Desk, card: Card, { origin, agentId }: Subscriber, text: string): Promise<boolean> {
  const agent = agentId === undefined ? undefined : config.agents.get(agentId);
  if (!agent) return false;
  await openConversation(tx, agent.id, origin);
  await queueRun(
    tx,
    { origin },
    {
      kind: "wake",
      agentId: agent.id,
      agent,
      sessionKey: origin.sessionKey,
      label: `Card ${card.id}`,
      input: framed(`Background result: card ${card.id} on the board`, text),
      allowances: [projectOf(card, agent)],
      terms: { toolRules: card.toolRules },
    },
  );
  return true;
}

async function sendArtifacts({ tx }: Desk, card: Card, { origin: { address } }: Subscriber): Promise<void> {
  for (const { name } of address.channel === ADMIN_CHANNEL ? [] : await tx.cardRecords.artifacts(card.id)) {
    const file = await tx.cardRecords.artifact(card.id, name);
    if (file) await postFile(tx, address, file);
  }
}
