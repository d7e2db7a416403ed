// While a restore moves files into place, its plan lies in the home. One that is found later was cut off.
import { existsSync } from "node:fs";
import { join } from "node:path";

export const PLAN_FILE = "restore-in-progress.json";

export const HALF_RESTORED = "A restore has not finished, so the home is incomplete.";
export const FINISH_RESTORE = "Start the gateway, which finishes it.";

export function isHalfRestored(home: string): boolean {
  return existsSync(join(home, PLAN_FILE));
}
