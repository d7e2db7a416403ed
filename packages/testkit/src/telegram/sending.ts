// The methods by which a bot writes to a chat, with the checks that Telegram makes.
import { isDeepStrictEqual } from "node:util";
import type { TelegramBot } from "./bot.ts";
import type { Key, TelegramChat, Writing } from "./chat.ts";
import { checkedEntities, mentionsIn } from "./entities.ts";
import { TelegramUser } from "./user.ts";
import { ApiRefusal, badRequest, type Params, type Upload } from "./wire.ts";

const MAX_TEXT_LENGTH = 4096;
const MAX_CAPTION_LENGTH = 1024;
const MAX_BUTTON_BYTES = 64;
const MAX_UPLOAD_BYTES = { photo: 10 * 2 ** 20, document: 50 * 2 ** 20 };

export function sendMessage(bot: TelegramBot, params: Params): Params {
  const { chat, threadId } = targetOf(bot, params);
  const writing = writingOf(params);
  bot.pings.push(...mentionsIn(writing.text, writing.entities));
  return chat.deliver(bot.from, { ...writing, threadId });
}

export function sendFile(bot: TelegramBot, params: Params, field: "photo" | "document"): Params {
  const { chat, threadId } = targetOf(bot, params);
  if (typeof params[field] !== "object") throw badRequest(`there is no ${field} in the request`);
  const file = params[field] as Upload;
  const text = typeof params.caption === "string" ? params.caption : "";
  if (file.bytes.length === 0) throw badRequest("file must be non-empty");
  if (file.bytes.length > MAX_UPLOAD_BYTES[field]) {
    throw new ApiRefusal({ code: 413, description: "Request Entity Too Large" });
  }
  if (text.length > MAX_CAPTION_LENGTH) throw badRequest("message caption is too long");
  bot.pings.push(...mentionsIn(text, []));
  return chat.deliver(bot.from, { text, entities: [], keys: [], threadId, file });
}

export function editMessageText(bot: TelegramBot, params: Params): Params {
  const { chat } = targetOf(bot, params);
  const sent = chat.sent.find(({ id }) => id === Number(params.message_id));
  if (!sent) throw badRequest("message to edit not found");
  if (sent.file) throw badRequest("there is no text in the message to edit");
  const writing = writingOf(params);
  if (isDeepStrictEqual(sent, { ...sent, ...writing })) throw badRequest("message is not modified");
  bot.pings.push(...mentionsIn(writing.text, writing.entities));
  return chat.rewrite(sent, writing);
}

export function sendChatAction(bot: TelegramBot, params: Params): true {
  targetOf(bot, params);
  return true;
}

function targetOf(bot: TelegramBot, params: Params): { chat: TelegramChat; threadId: number | undefined } {
  const chat = bot.chats.get(Number(params.chat_id));
  if (!chat) throw badRequest("chat not found");
  if (chat instanceof TelegramUser && chat.hasBlockedBot) {
    throw new ApiRefusal({ code: 403, description: "Forbidden: bot was blocked by the user" });
  }
  if (chat.migratedTo !== undefined) {
    const description = "Bad Request: group chat was upgraded to a supergroup chat";
    throw new ApiRefusal({ code: 400, description, parameters: { migrate_to_chat_id: chat.migratedTo } });
  }
  const threadId = params.message_thread_id === undefined ? undefined : Number(params.message_thread_id);
  if (threadId !== undefined && !chat.hasTopic(threadId)) throw badRequest("message thread not found");
  return { chat, threadId };
}

function writingOf(params: Params): Writing {
  const given = typeof params.text === "string" ? params.text : "";
  const text = given.trim();
  if (!text.isWellFormed()) throw badRequest("text must be encoded in UTF-8");
  if (text === "") throw badRequest("message text is empty");
  if (text.length > MAX_TEXT_LENGTH) throw badRequest("message is too long");

  const keys = (params.reply_markup as { inline_keyboard: Key[][] } | undefined)?.inline_keyboard.flat() ?? [];
  if (keys.some((key) => Buffer.byteLength(key.callback_data) > MAX_BUTTON_BYTES)) {
    throw badRequest("BUTTON_DATA_INVALID");
  }
  const trimmed = given.length - given.trimStart().length;
  const entities = checkedEntities(given, params.entities).map((entity) => {
    const offset = Math.max(0, entity.offset - trimmed);
    return { ...entity, offset, length: entity.offset + entity.length - trimmed - offset };
  });
  return { text, entities, keys };
}
