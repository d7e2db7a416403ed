export type { MethodHandlers } from "./admin.ts";
export { Runtime } from "./runtime.ts";
export type { Services } from "./services.ts";
