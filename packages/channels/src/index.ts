export * from "./channel.ts";
export { openChannel } from "./open.ts";
