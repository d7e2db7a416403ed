export { isAllowlisted } from "./allowlist.ts";
export { inShell, type Outcome, type PreparedLaunch, RunningCommand } from "./command.ts";
export { pathWithout, workingFolder } from "./folders.ts";
export type { WorkingRoot } from "./root-mounts.ts";
export { sweepStages } from "./stage.ts";
export { isBoundByContract, taskConfinement } from "./task-confinement.ts";
export { type Confinement, probeSandbox, type SandboxSupport, sandboxed } from "./sandbox.ts";
