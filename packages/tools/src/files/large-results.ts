// A result too long for the model is clipped, and kept whole where only its audience can read it.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "@switchyard/agent";
import { resultsFolder } from "./audience.ts";
import { attempt, MAX_FILE_BYTES, makeIgnoredFolder, replaceAnySize } from "./disk.ts";
import { type FileContext, type FileScope, locateFor } from "./locate.ts";

const MAX_KEPT_FILES = 50;
/** A failure is usually explained at the end of an output. */
const TAIL_SHARE = 0.3;

const GAP = /\n\[\d+ characters of output were dropped here\.\]\n/;

/** Stands where a tool had to drop part of its output, so that its result is not called whole. */
export function gapMarker(charCount: number): string {
  return `\n[${charCount} characters of output were dropped here.]\n`;
}

export function clipResult(context: Omit<FileContext, "signal">, text: string): string {
  const { maxResultChars } = context;
  if (text.length <= maxResultChars) return text;
  const tailChars = Math.floor(maxResultChars * TAIL_SHARE);
  const head = text.slice(0, maxResultChars - tailChars).toWellFormed();
  const tail = text.slice(-tailChars).toWellFormed();
  const marker = `[Clipped: ${text.length - maxResultChars} of ${text.length} characters are left out. ${keep(context, text)}]`;
  return `${head}\n\n${marker}\n\n${tail}`;
}

/** Says where the text is, or why it could not be kept. */
function keep({ workspace, audience, limits }: FileScope, text: string): string {
  const name = `${Date.now().toString(36)}-${randomBytes(3).toString("hex")}.txt`;
  const path = `${resultsFolder(audience)}/${name}`;
  try {
    // The gateway saves it, so the task's limits do not apply.
    const { realPath } = locateFor({ workspace, audience }, path, "change");
    attempt(`save ${path}`, () => {
      makeIgnoredFolder(dirname(realPath));
      replaceAnySize(realPath, Buffer.from(text));
      removeOldest(dirname(realPath));
    });
    const isReadable = Buffer.byteLength(text) <= MAX_FILE_BYTES;
    const what = GAP.test(text)
      ? "The output was too long to keep whole, and its middle is lost. The rest"
      : "The whole result";
    return `${what} is in ${limits?.folder ? realPath : path}; ${isReadable ? "use read or grep on it" : "it is too large for read and grep"}.`;
  } catch (error) {
    if (error instanceof ToolError) return `The whole result was not kept. ${error.message}`;
    throw error;
  }
}

function removeOldest(folder: string): void {
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  for (const name of names.sort().slice(0, -MAX_KEPT_FILES)) rmSync(join(folder, name), { force: true });
}
