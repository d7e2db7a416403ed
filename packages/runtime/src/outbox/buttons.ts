// Buttons for any feature: it offers choices under the name of an action, and the action runs for the one press that counts.
import { randomBytes } from "node:crypto";
import { type Address, USER_CHAT_PREFIX } from "@switchyard/protocol";
import { chatKey, type Pressers, type Transaction } from "@switchyard/store";
import type { Speaker } from "../inbox/speaker.ts";
import { post } from "./post.ts";

const MAX_BUTTONS = 20;

export interface Offer {
  address: Address;
  text: string;
  action: string;
  choices: { label: string; value: string }[];
  pressers: Pressers;
  expiresAt: number;
}

/**
 * Gives the text that takes the place of the message with the buttons, or only a short answer for the presser.
 * After the latter the buttons stay, unless the action has withdrawn them.
 */
export type ButtonAction = (tx: Transaction, presser: Speaker, value: string) => Promise<string | { answer: string }>;

/** Returns the delivery's id. */
export async function offerButtons(tx: Transaction, { address, text, choices, ...terms }: Offer): Promise<number> {
  const buttons = choices.slice(0, MAX_BUTTONS).map((choice) => ({ ...choice, id: randomBytes(12).toString("hex") }));
  const shown = buttons.map(({ id, label }) => ({ id, label }));
  const deliveryId = await post(tx, { address, text, format: "plain", buttons: shown });
  await tx.buttons.add(buttons.map(({ id, value }) => ({ id, value, deliveryId, ...terms })));
  return deliveryId;
}

/** Returns a short answer for the presser. */
export async function pressButton(
  tx: Transaction,
  actions: Record<string, ButtonAction>,
  presser: Speaker,
  buttonId: string,
): Promise<string> {
  const spent = "This button has expired, or the choice has been made.";
  const button = await tx.buttons.find(buttonId);
  const action = button && actions[button.action];
  if (!button || !action) return spent;

  const { address } = await tx.outbox.get(button.deliveryId);
  const { pressers } = button;
  const mayPress = pressers === "anyone" || pressers.includes(presser.origin.sender.id);
  if (!mayPress || !isChatOf(presser, address)) return "This button is not yours to press.";

  const outcome = await action(tx, presser, button.value);
  if (typeof outcome !== "string") return outcome.answer;
  await withdrawButtons(tx, button.deliveryId, outcome);
  return "Done.";
}

/** A direct chat that the gateway opened is known by its person, and not by the platform's id for it. */
function isChatOf({ origin }: Speaker, address: Address): boolean {
  const chatIds = [origin.address.chatId, USER_CHAT_PREFIX + origin.sender.id];
  return chatIds.some((chatId) => chatKey({ ...origin.address, chatId }) === chatKey(address));
}

/** Ends a message's buttons, and puts `text` in its place. */
export async function withdrawButtons(tx: Transaction, deliveryId: number, text: string): Promise<void> {
  await tx.buttons.spend(deliveryId);
  const { address } = await tx.outbox.get(deliveryId);
  await post(tx, { address, text, format: "plain", replacesId: deliveryId });
}
