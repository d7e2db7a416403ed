// From Telegram's updates to our messages and presses.
import { type Arrival, HOUR_MS, type Inbound, type Peer, type Press, type Sender } from "@switchyard/protocol";
import { type Fields, fieldsOf, idOf, integerOf, nameOf, textOf } from "./fields.ts";
import { attachmentIn, descriptionOf, mediaNameOf } from "./media.ts";
import { type Self, wordsIn } from "./words.ts";

export interface Receiver {
  self: Self;
  accountId: string;
  formerIdOf(chatId: string): string | undefined;
}

/** Telegram keeps an update for this long, so an edit that is older was not what caused it. */
const EDIT_FRESH_HOURS = 24;
/** The gateway can tell whether an edit changed the text only while it remembers the message, which is 72 hours. */
const EDITABLE_HOURS = 48;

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

/** Undefined unless someone wrote, sent or edited something. */
export function toInbound(update: Fields, receiver: Receiver): Inbound | undefined {
  const edited = update.edited_message ?? update.edited_channel_post;
  const message = fieldsOf(edited ?? update.message ?? update.channel_post);
  const arrival = arrivalOf(update, message, senderOf(message), receiver);
  const messageId = idOf(message.message_id);
  if (!arrival || !messageId || SERVICE_FIELDS.some((field) => field in message)) return undefined;
  // A reaction or a link preview can cause this update too, with the time of whatever edit there was before.
  if (edited && !(isWithin(EDIT_FRESH_HOURS, message.edit_date) && isWithin(EDITABLE_HOURS, message.date)))
    return undefined;

  const words = wordsIn(message, receiver.self);
  if (words.addressee === "another bot") return undefined;
  // A live location edits itself every few seconds.
  if (edited && words.text === "" && !words.addressee) return undefined;
  const text = words.text || descriptionOf(message);
  const attachment = attachmentIn(message);
  const unread = attachment ? undefined : mediaNameOf(message);
  const isEmpty = text.trim() === "" && !attachment && !unread && !words.addressee;
  // In a group that is one of Telegram's many notices.
  if (isEmpty && arrival.places.length > 0) return undefined;

  const repliedTo = repliedToBy(message);
  const repliesToUs = repliedTo !== undefined && senderOf(repliedTo)?.id === String(receiver.self.id);
  const date = integerOf(edited ? message.edit_date : undefined) ?? integerOf(message.date);
  return {
    ...arrival,
    messageId,
    text,
    isAddressed: words.addressee === "us" || repliesToUs,
    isEdit: edited ? true : undefined,
    quote: quoteIn(message, repliedTo),
    forwardedFrom: "forward_origin" in message ? originName(message.forward_origin) : undefined,
    attachments: attachment ? [attachment] : [],
    albumId: textOf(message.media_group_id) || undefined,
    unsupported: isEmpty ? "message without text" : unread,
    sentAt: date === undefined ? Date.now() : date * 1000,
  };
}

export function toPress(update: Fields, receiver: Receiver): Press | undefined {
  const query = fieldsOf(update.callback_query);
  // The message's own `from` is the bot.
  const arrival = arrivalOf(update, fieldsOf(query.message), userOf(query.from), receiver);
  return arrival && { ...arrival, buttonId: textOf(query.data) };
}

function isWithin(hours: number, date: unknown): boolean {
  return (integerOf(date) ?? 0) * 1000 > Date.now() - hours * HOUR_MS;
}

function arrivalOf(
  update: Fields,
  message: Fields,
  sender: Sender | undefined,
  receiver: Receiver,
): Arrival | undefined {
  const { self, accountId } = receiver;
  const chat = fieldsOf(message.chat);
  const chatId = idOf(chat.id);
  const updateId = updateIdOf(update);
  if (!chatId || updateId === undefined || !sender || sender.id === String(self.id)) return undefined;

  // An ordinary reply has a thread id too.
  const threadId = message.is_topic_message === true ? idOf(message.message_thread_id) : undefined;
  const account = { channel: "telegram", accountId };
  const common = { dedupeKey: `${self.id}:${updateId}`, address: { ...account, chatId, threadId }, sender };
  if (chat.type === "private") {
    const peer: Peer = { kind: "direct", id: sender.id };
    return { ...common, route: { ...account, peer }, sessionThread: threadId && `${chatId}:${threadId}`, places: [] };
  }

  const peer: Peer = { kind: chat.type === "channel" ? "channel" : "group", id: chatId };
  const formerChatId = receiver.formerIdOf(chatId);
  const chatNames = formerChatId ? [chatId, formerChatId] : [chatId];
  if (!threadId) return { ...common, route: { ...account, peer }, places: [chatNames], formerChatId };
  const route = { ...account, peer: { ...peer, id: `${chatId}:topic:${threadId}` }, parentPeer: peer };
  return { ...common, route, places: [chatNames, [threadId]], formerChatId };
}

/** With `sender_chat`, `from` is a placeholder that many share, and must never be authorised. */
function senderOf(message: Fields): Sender | undefined {
  const isChannelPost = fieldsOf(message.chat).type === "channel";
  const sender = userOf(message.sender_chat ?? (isChannelPost ? message.chat : message.from));
  // Nothing tells whether a bot wrote a channel's post, or the copy of it in the channel's discussion group.
  const mayBeBot = isChannelPost || message.is_automatic_forward === true;
  return sender && mayBeBot ? { ...sender, isBot: true } : sender;
}

function userOf(user: unknown): Sender | undefined {
  const id = idOf(fieldsOf(user).id);
  if (!id) return undefined;
  return { id, name: nameOf(user) || id, ...(fieldsOf(user).is_bot === true && { isBot: true }) };
}

/** A message in a topic that replies to nothing points at the notice that opened the topic. */
function repliedToBy(message: Fields): Fields | undefined {
  const repliedTo = fieldsOf(message.reply_to_message);
  return message.reply_to_message && !("forum_topic_created" in repliedTo) ? repliedTo : undefined;
}

function quoteIn(message: Fields, repliedTo: Fields | undefined): Inbound["quote"] {
  const chosenPart = textOf(fieldsOf(message.quote).text);
  if (!repliedTo) {
    // Of a message in another chat, only the chosen part comes along.
    const senderName = originName(fieldsOf(message.external_reply).origin);
    return chosenPart === "" ? undefined : { senderName, text: chosenPart };
  }
  const whole = textOf(repliedTo.text) || textOf(repliedTo.caption) || descriptionOf(repliedTo);
  return {
    senderName: senderOf(repliedTo)?.name ?? "someone",
    text: chosenPart || whole || `[${mediaNameOf(repliedTo) ?? "message"}]`,
  };
}

function originName(value: unknown): string {
  const origin = fieldsOf(value);
  return (
    nameOf(origin.sender_user ?? origin.sender_chat ?? origin.chat) || textOf(origin.sender_user_name) || "someone"
  );
}
