// Adding a note to a memory file. A note that is there already is not added again, so a call may be repeated.
import { existsSync } from "node:fs";
import { ToolError } from "@switchyard/agent";
import { memoryFolder } from "../files/audience.ts";
import { attempt, FileFault, readWhole, replaceWhole } from "../files/disk.ts";
import { type FileScope, locateFor, wholeWorkspace } from "../files/locate.ts";
import { decodeText, withPlainNewlines } from "../files/text.ts";

/** Gives the note's path. `day` is YYYY-MM-DD. Throws a `ToolError`. */
export function appendDailyNote(scope: FileScope, day: string, text: string): string {
  if (!/^\d{4}-\d\d-\d\d$/.test(day)) throw new ToolError(`"${day}" is not a day. Write it as YYYY-MM-DD.`);
  return appendNote(scope, `memory/${day}.md`, text);
}

/** `name` is relative to the audience's memory folder. Gives the path in the workspace. */
export function appendNote(scope: FileScope, name: string, text: string): string {
  const path = memoryFolder(scope.audience) + name;
  const note = withPlainNewlines(text).replaceAll("\0", "").trim();
  if (note === "") throw new ToolError("The note is empty. Say what should be remembered.");
  const { realPath } = locateFor(wholeWorkspace(scope), path, "change");
  attempt(`add to ${path}`, () => {
    const bytes = existsSync(realPath) ? readWhole(realPath) : Buffer.of();
    const file = decodeText(bytes);
    if (!file) throw new FileFault("it is not a text file. Move it away, or replace it with write.");
    const saved = withPlainNewlines(file.text);
    if (`\n${saved}\n`.includes(`\n${note}\n`)) return;

    const addition = `${gapAfter(saved)}${note}\n`.replaceAll("\n", file.text.includes("\r\n") ? "\r\n" : "\n");
    // The old bytes stay as they are, even those that are not valid in the encoding.
    replaceWhole(realPath, Buffer.concat([bytes, file.encode(addition).subarray(file.encode("").length)]));
  });
  return path;
}

/** What it takes to leave a blank line. */
function gapAfter(text: string): string {
  if (text === "" || text.endsWith("\n\n")) return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}
