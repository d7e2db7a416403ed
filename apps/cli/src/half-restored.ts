import { FINISH_RESTORE, HALF_RESTORED, isHalfRestored } from "@switchyard/gateway/restore-plan";
import { CommandError } from "./exit.ts";

/** For commands that fill a home. Finishing the restore would move what they wrote aside. */
export function refuseHalfRestored(home: string): void {
  if (isHalfRestored(home)) throw new CommandError(`${HALF_RESTORED} ${FINISH_RESTORE}`);
}
