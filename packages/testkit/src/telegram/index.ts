export type { TelegramBot } from "./bot.ts";
export type { TelegramFault } from "./faults.ts";
export { startTelegram, type TelegramServer } from "./server.ts";
export type { TelegramUser } from "./user.ts";
