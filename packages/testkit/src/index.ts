export * from "./acp/index.ts";
export * from "./discord/index.ts";
export * from "./harness/index.ts";
export * from "./model/index.ts";
export type * from "./platform.ts";
export * from "./scratch-folder.ts";
export * from "./slack/index.ts";
export * from "./support.ts";
export * from "./telegram/index.ts";
