// Files on their way between a chat and the workspace, under the rules of the file tools.
import { basename } from "node:path";
import type { FileContent } from "@switchyard/protocol";
import { privateFolder } from "./audience.ts";
import { attempt, readWhole, replaceAnySize } from "./disk.ts";
import { type FileScope, locateFor } from "./locate.ts";
import { mediaTypeOf } from "./media.ts";

/** With the extension, these stay within the 255 bytes that file systems allow a name. */
const MAX_PREFIX_BYTES = 80;
const MAX_STEM_BYTES = 120;
const EXTENSION = /(\.tar)?\.[a-z\d]{1,16}$/i;

/**
 * Returns the path within the workspace. The same prefix and name replace the same file, so it is safe to repeat.
 * The size is the caller's to limit. Throws a `ToolError`.
 */
export function saveAttachment(context: FileScope, prefix: string, file: FileContent): string {
  const name = `${safeWords(prefix, MAX_PREFIX_BYTES)}-${safeName(file.name)}`;
  const path = `${privateFolder(context.audience)}inbox/${name}`;
  const { realPath } = locateFor(context, path, "change");
  attempt(`save ${path}`, () => replaceAnySize(realPath, file.bytes));
  return path;
}

/** Throws a `ToolError` unless the audience may read the file. */
export function loadFile(context: FileScope, path: string): FileContent {
  const { realPath } = locateFor(context, path, "read");
  const bytes = attempt(`read ${path}`, () => readWhole(realPath));
  const name = basename(path);
  return { name, mediaType: mediaTypeOf(name, bytes), bytes };
}

function safeName(given: string): string {
  const name = (given.split(/[/\\]/).at(-1) ?? "").trim();
  const extension = EXTENSION.exec(name)?.[0] ?? "";
  const stem = safeWords(name.slice(0, name.length - extension.length), MAX_STEM_BYTES);
  return (stem || "file") + extension;
}

/** Keeps the letters and digits of any script, so that a model can copy the name and nothing in it reads as markup. */
function safeWords(text: string, maxBytes: number): string {
  const words = text
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")
    .replace(/^[._]+/, "");
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(maxBytes));
  return words.slice(0, read).replace(/[._]+$/, "");
}
