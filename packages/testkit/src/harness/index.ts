export type { CommandResult } from "./command.ts";
export { BOT_TOKEN, type YardConfig } from "./config.ts";
export { type ConfigEdit, startYard, type Yard, type YardOptions } from "./yard.ts";
export { builtCommand } from "./command.ts";
