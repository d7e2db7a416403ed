import { closeSync, fsyncSync, openSync } from "node:fs";
import { errorCode } from "@switchyard/protocol";

/** For a file, or for the names in a folder. */
export function syncToDisk(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some network file systems cannot sync a folder.
    if (errorCode(error) !== "EINVAL") throw error;
  } finally {
    closeSync(descriptor);
  }
}
