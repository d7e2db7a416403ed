// From Telegram's updates to our messages. An update is outside data: whatever its shape, nothing here throws.
import type { Inbound } from "@switchyard/protocol";

type Fields = Record<string, unknown>;

/** Field and name. An animation also has `document`, and a venue `location`, so the order matters. */
const MEDIA: Record<string, string> = {
  photo: "photo",
  animation: "animation",
  video: "video",
  video_note: "video note",
  voice: "voice note",
  audio: "audio file",
  document: "document",
  sticker: "sticker",
  story: "story",
  paid_media: "paid media",
  venue: "venue",
  location: "location",
  contact: "contact",
  poll: "poll",
  checklist: "checklist",
  dice: "dice",
  game: "game",
  invoice: "invoice",
};

/** Fields of the notices that Telegram itself puts into a private chat. */
const SERVICE_FIELDS: readonly string[] = [
  "chat_background_set",
  "chat_shared",
  "checklist_tasks_added",
  "checklist_tasks_done",
  "connected_website",
  "forum_topic_closed",
  "forum_topic_created",
  "forum_topic_edited",
  "forum_topic_reopened",
  "gift",
  "gift_upgrade_sent",
  "managed_bot_created",
  "message_auto_delete_timer_changed",
  "paid_message_price_changed",
  "passport_data",
  "pinned_message",
  "proximity_alert_triggered",
  "refunded_payment",
  "successful_payment",
  "unique_gift",
  "users_shared",
  "web_app_data",
  "write_access_allowed",
];

export function updateIdOf(update: unknown): number | undefined {
  return integerOf(fieldsOf(update).update_id);
}

/** Undefined unless the update is a direct message from a person. */
export function toInbound(update: unknown, botId: number, accountId: string): Inbound | undefined {
  const message = fieldsOf(fieldsOf(update).message);
  const chat = fieldsOf(message.chat);
  const from = fieldsOf(message.from);
  const updateId = updateIdOf(update);
  const chatId = integerOf(chat.id)?.toString();
  const senderId = integerOf(from.id)?.toString();
  if (updateId === undefined || chatId === undefined || senderId === undefined) return undefined;
  // With `sender_chat`, `from` is a placeholder that must never be authorised.
  if (chat.type !== "private" || from.is_bot || message.sender_chat) return undefined;
  if (SERVICE_FIELDS.some((field) => field in message)) return undefined;

  const text = textOf(message.text) || textOf(message.caption);
  const unsupported = unsupportedIn(message, text);
  // An ordinary reply has a thread id too.
  const threadId = message.is_topic_message === true ? integerOf(message.message_thread_id)?.toString() : undefined;
  const date = integerOf(message.date);
  return {
    dedupeKey: `${botId}:${updateId}`,
    address: { channel: "telegram", accountId, chatId, ...(threadId && { threadId }) },
    route: { channel: "telegram", accountId, peer: { kind: "direct", id: senderId } },
    sender: { id: senderId, name: nameOf(from) || senderId },
    text,
    ...(unsupported && { unsupported }),
    sentAt: date === undefined ? Date.now() : date * 1000,
  };
}

function unsupportedIn(message: Fields, text: string): string | undefined {
  const [, media] = Object.entries(MEDIA).find(([field]) => field in message) ?? [];
  return media ?? (text.trim() === "" ? "message without text" : undefined);
}

function nameOf(user: Fields): string {
  return `${textOf(user.first_name)} ${textOf(user.last_name)}`.trim() || textOf(user.username);
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function integerOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) ? value : undefined;
}

/** Half a surrogate pair would make providers refuse the whole conversation. */
function textOf(value: unknown): string {
  return typeof value === "string" ? value.toWellFormed() : "";
}
