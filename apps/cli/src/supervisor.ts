// launchd restarts after every failure, and cannot be told to leave one exit status alone as systemd can.
import { CommandError, EXIT } from "./exit.ts";

/** Set in the plist that `service install` writes. */
export const SUPERVISOR_VARIABLE = "SWITCHYARD_SUPERVISOR";

/** Under launchd a bad configuration is reported with status 0, so that the gateway stays down. */
export function withoutFutileRestart(error: unknown): unknown {
  const isFutile = error instanceof CommandError && error.status === EXIT.config;
  return isFutile && process.env[SUPERVISOR_VARIABLE] === "launchd"
    ? new CommandError(error.message, EXIT.done)
    : error;
}
