export * from "./channel.ts";
export { type AccountExamination, examineAccount } from "./examine.ts";
export { openChannel } from "./open.ts";
