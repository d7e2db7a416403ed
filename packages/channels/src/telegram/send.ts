// Sends and edits. A second call is made only after a refusal that shows that the first had no effect.
import { type Address, errorMessage, type FileContent, USER_CHAT_PREFIX } from "@switchyard/protocol";
import type { InlineKeyboardMarkup, Message, MessageEntity } from "grammy/types";
import { InputFile } from "grammy/web";
import type { Button, Content, Outbound, SendResult } from "../channel.ts";
import type { BotAccount } from "./account.ts";
import { badRequestOf, newChatIdIn, sendFailure } from "./failures.ts";
import { REPEAT_MARK, type Rendered, render, renderPlain, withRepeatMark } from "./render.ts";

interface Target {
  chat_id: string;
  message_thread_id: number | undefined;
}

interface TextParams {
  text: string;
  entities: MessageEntity[] | undefined;
  reply_markup: InlineKeyboardMarkup | undefined;
  link_preview_options: { is_disabled: true };
}

const MAX_PHOTO_BYTES = 10 * 2 ** 20;
const MAX_FILE_BYTES = 50 * 2 ** 20;
const MAX_BUTTONS_IN_A_ROW = 3;
/** A forum's General topic has this id, which Telegram refuses as a thread. */
const GENERAL_TOPIC = "1";
const STOPPED: SendResult = { kind: "retry", reason: "Sending was stopped before it began" };

export async function send(account: BotAccount, message: Outbound, signal: AbortSignal): Promise<SendResult> {
  const { address, content } = message;
  if ("bytes" in content && content.bytes.length > MAX_FILE_BYTES) {
    return { kind: "refused", reason: "The file is larger than the 50 MB that Telegram lets a bot send" };
  }
  try {
    const target = await targetOf(account, address);
    if (signal.aborted) return STOPPED;
    const result = await sendTo(account, target, message, signal);
    if (result.kind !== "moved") return result;
    await account.migrations.store(chatIdOf(address), result.chatId);
    const second = await sendTo(account, { ...target, chat_id: result.chatId }, message, signal);
    return second.kind === "moved" ? { kind: "retry", reason: "The group has a new id" } : second;
  } catch (error) {
    return { kind: "retry", reason: `The group's id could not be read or stored: ${errorMessage(error)}` };
  }
}

export async function edit(
  { client, connection }: BotAccount,
  message: { address: Address; messageId: string; content: Content },
  signal: AbortSignal,
): Promise<SendResult> {
  if (signal.aborted) return STOPPED;
  const { address, messageId, content } = message;
  const [number, chatId = chatIdOf(address)] = messageId.split("@");
  const target = { chat_id: chatId, message_id: Number(number) };
  try {
    await writeText(content, false, (params) => client.call("editMessageText", { ...target, ...params }, signal));
  } catch (error) {
    if (!/not modified/i.test(badRequestOf(error) ?? "")) return sendFailure(error, connection.botToken);
  }
  return { kind: "sent", messageId };
}

export async function showTyping(account: BotAccount, address: Address, signal: AbortSignal): Promise<void> {
  try {
    await account.client.call("sendChatAction", { ...(await targetOf(account, address)), action: "typing" }, signal);
  } catch {
    // Whatever is wrong with the chat, the send that follows reports it.
  }
}

/** A person's private chat has the person's id. */
function chatIdOf({ chatId }: Address): string {
  return chatId.startsWith(USER_CHAT_PREFIX) ? chatId.slice(USER_CHAT_PREFIX.length) : chatId;
}

/** Groups and channels have negative ids. */
export function isGroup({ chatId }: Address): boolean {
  return chatId.startsWith("-");
}

async function targetOf({ migrations }: BotAccount, address: Address): Promise<Target> {
  const { threadId } = address;
  if (isGroup(address)) await migrations.load();
  const hasThread = threadId !== undefined && !(isGroup(address) && threadId === GENERAL_TOPIC);
  return {
    chat_id: migrations.currentIdOf(chatIdOf(address)),
    message_thread_id: hasThread ? Number(threadId) : undefined,
  };
}

async function sendTo(
  account: BotAccount,
  target: Target,
  { address, content, inDoubtSince }: Outbound,
  signal: AbortSignal,
): Promise<SendResult | { kind: "moved"; chatId: string }> {
  const { client, connection } = account;
  const isRepeat = inDoubtSince !== undefined;
  try {
    const { message_id } = await ("bytes" in content
      ? sendFile(account, { ...target, caption: isRepeat ? REPEAT_MARK : undefined }, content, signal)
      : writeText(content, isRepeat, (params) => client.call("sendMessage", { ...target, ...params }, signal)));
    // A supergroup numbers its messages anew, so an edit must know which of the two chats is meant.
    const isRedirected = target.chat_id !== chatIdOf(address);
    return { kind: "sent", messageId: isRedirected ? `${message_id}@${target.chat_id}` : String(message_id) };
  } catch (error) {
    const chatId = newChatIdIn(error);
    return chatId ? { kind: "moved", chatId } : sendFailure(error, connection.botToken);
  }
}

async function writeText<Result>(
  content: Content,
  isRepeat: boolean,
  call: (params: TextParams) => Promise<Result>,
): Promise<Result> {
  const write = (rendered: Rendered): Promise<Result> => {
    const { text, entities } = isRepeat ? withRepeatMark(rendered) : rendered;
    return call({
      text,
      entities: entities.length > 0 ? entities : undefined,
      reply_markup: keyboardOf(content.buttons),
      link_preview_options: { is_disabled: true },
    });
  };
  const rendered = await render(content.text, content.format);
  try {
    return await write(rendered);
  } catch (error) {
    if (rendered.entities.length === 0 || !/entit|url/i.test(badRequestOf(error) ?? "")) throw error;
    return write(renderPlain(content.text));
  }
}

function keyboardOf(buttons: Button[]): InlineKeyboardMarkup | undefined {
  if (buttons.length === 0) return undefined;
  const keys = buttons.map(({ id, label }) => ({ text: label, callback_data: id }));
  return { inline_keyboard: keys.length <= MAX_BUTTONS_IN_A_ROW ? [keys] : keys.map((key) => [key]) };
}

async function sendFile(
  { client }: BotAccount,
  params: Target & { caption: string | undefined },
  { name, mediaType, bytes }: FileContent,
  signal: AbortSignal,
): Promise<Message> {
  // grammY puts the name into a header without quoting it.
  const file = new InputFile(bytes, name.replaceAll(/[\p{Cc}";\\]/gu, "_"));
  if (/^image\/(jpeg|png|webp)$/.test(mediaType) && bytes.length <= MAX_PHOTO_BYTES) {
    try {
      return await client.call("sendPhoto", { ...params, photo: file }, signal);
    } catch (error) {
      // An image that is too tall or too wide for a photo can still go as a document.
      if (!/photo|image/i.test(badRequestOf(error) ?? "")) throw error;
    }
  }
  return client.call("sendDocument", { ...params, document: file }, signal);
}
