// Reading and replacing the operator's own files for a request.
import { accessSync, constants, statSync } from "node:fs";
import { errorCode, errorMessage, RequestError } from "@switchyard/protocol";
import { readTextFile, replaceFileLike } from "../files.ts";
import { realLocation } from "../locations.ts";

/** Empty if the file is missing. */
export function readForEditing(file: string): string {
  const content = readTextFile(file);
  if (content.kind === "unreadable") {
    throw new RequestError("unavailable", `${file}: ${content.message} ${content.remedy}`);
  }
  return content.kind === "text" ? content.text : "";
}

/** Whole or not at all. A link stays a link, and the file keeps its mode. */
export function saveEdited(file: string, text: string): void {
  try {
    const target = realLocation(file);
    const stats = statSync(target, { throwIfNoEntry: false });
    // A rename would succeed all the same, and so would anything that root does.
    if (stats && (stats.mode & 0o222) === 0) throw new Error("it is read-only");
    if (stats) accessSync(target, constants.W_OK);
    replaceFileLike(target, text, stats);
  } catch (error) {
    const remedy =
      errorCode(error) === "EBUSY"
        ? "A file that is mounted on its own cannot be replaced: mount its folder, or edit it on the host."
        : "Let the gateway write to the file and its folder, or edit it where it is managed.";
    throw new RequestError("unavailable", `${file} was not saved: ${errorMessage(error)}. ${remedy}`);
  }
}
