export { type Change, recordChange } from "./audit.ts";
export { Clock } from "./runs/clock.ts";
export { gatewayPausedBy } from "./runs/pausing.ts";
export { Runtime } from "./runtime.ts";
export type { Services } from "./services.ts";
