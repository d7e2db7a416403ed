export type { TelegramBot } from "./bot.ts";
export type { TelegramChat } from "./chat.ts";
export type { TelegramFault } from "./faults.ts";
export { startTelegramPlatform, type TelegramPlatform, type TelegramPlatformOptions } from "./platform.ts";
export { startTelegram, type TelegramServer } from "./server.ts";
export type { TelegramUser } from "./user.ts";
