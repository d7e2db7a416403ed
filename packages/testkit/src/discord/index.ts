export { type DiscordPlatform, startDiscordPlatform } from "./platform.ts";
export type { DiscordServer } from "./server.ts";
export { refusal as discordRefusal, tooManyRequests as discordRateLimit } from "./wire.ts";
