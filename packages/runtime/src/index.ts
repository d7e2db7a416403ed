export { type Change, recordChange } from "./audit.ts";
export { Runtime } from "./runtime.ts";
export type { Services } from "./services.ts";
