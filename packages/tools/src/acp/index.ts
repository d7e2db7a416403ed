export { type Action, describeAction, pathsOf, resultOf } from "./action.ts";
export { contractRefusal } from "./contract.ts";
export type { Happening, PermissionRequest, StopReason } from "./happenings.ts";
export { HarnessProcess } from "./harness-process.ts";
export { HarnessTrouble } from "./trouble.ts";
