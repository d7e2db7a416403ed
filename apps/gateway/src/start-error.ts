import { errorCode, errorMessage } from "@switchyard/protocol";
import { StoreError } from "@switchyard/store";

/** The gateway cannot start. The message has the cause and the remedy. */
export class StartError extends Error {}

/** Any step of a start can find the disk full. Other errors stay as they are. */
export function asStartError(error: unknown, home: string): unknown {
  if (error instanceof StoreError) return new StartError(error.message);
  if (!/^(ENOSPC|EDQUOT|EFBIG)$/.test(errorCode(error) ?? "")) return error;
  return new StartError(`The disk of ${home} is full (${errorMessage(error)}). Make room on it, and start again.`);
}
