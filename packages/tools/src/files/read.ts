import { defineTool, LOOKS_AT_WORKSPACE, type Tool, type ToolOutput } from "@switchyard/agent";
import * as z from "zod";
import { attempt, FileFault, MEGABYTE, readWhole } from "./disk.ts";
import { fitting, pageChars, withNotes } from "./listing.ts";
import { type FileContext, pathSchema } from "./locate.ts";
import { imagePart, imageType, MAX_IMAGE_BYTES } from "./media.ts";
import { decodeText, withPlainNewlines } from "./text.ts";
import { entryAt, listFolder } from "./walk.ts";

const MAX_LINES = 2000;

interface Range {
  offset: number;
  column: number;
  limit: number;
  maxChars: number;
}

export const readTool: Tool<FileContext> = defineTool({
  name: "read",
  description: "Read a text file or an image, or list a folder. Long output comes in pages.",
  input: z.object({
    path: pathSchema,
    offset: z.int().min(0).optional().describe("First line to show, counting from 1"),
    limit: z.int().min(1).optional().describe("Most lines to show"),
    column: z.int().min(0).optional().describe("Where to begin in a very long line"),
  }),
  repeatable: true,
  footprint: LOOKS_AT_WORKSPACE,
  async run({ path, offset = 1, column = 1, limit = MAX_LINES }, context: FileContext) {
    context.signal.throwIfAborted();
    const entry = entryAt(context, path);
    const range = {
      offset: Math.max(1, offset),
      column: Math.max(1, column),
      limit: Math.min(limit, MAX_LINES),
      maxChars: pageChars(context.maxResultChars),
    };
    if (!entry.isFolder) return attempt(`read ${path}`, () => showFile(readWhole(entry.realPath), path, range));
    const names = await listFolder(context, entry, context.signal);
    return names.length === 0 ? "[The folder is empty.]" : attempt(`read ${path}`, () => page(names, range));
  },
});

function showFile(bytes: Buffer, path: string, range: Range): ToolOutput {
  const mediaType = imageType(bytes);
  if (mediaType) {
    const image = imagePart(bytes);
    if (!image)
      throw new FileFault(`the image is larger than ${MAX_IMAGE_BYTES / MEGABYTE} MB. Ask for a smaller copy.`);
    return [{ type: "text", text: `${path} (${mediaType})` }, image];
  }

  const file = decodeText(bytes);
  if (!file) {
    throw new FileFault(
      `it is a binary file of ${bytes.length} bytes. Only text and PNG, JPEG, GIF or WebP images can be read.`,
    );
  }
  if (file.text === "") return "[The file is empty.]";
  return page(withPlainNewlines(file.text).replace(/\n$/, "").split("\n"), range);
}

function page(lines: string[], range: Range): string {
  const { offset, column, limit, maxChars } = range;
  const [first, ...others] = lines.slice(offset - 1, offset - 1 + limit);
  if (first === undefined) {
    throw new FileFault(`it ends at line ${lines.length}. Use an offset from 1 to ${lines.length}.`);
  }
  if (column > Math.max(1, first.length)) {
    throw new FileFault(`line ${offset} has only ${first.length} characters. Use a smaller column.`);
  }
  const shown = fitting([first.slice(column - 1).toWellFormed(), ...others], maxChars);
  if (shown.length === 0) return partOfLine(first, range);

  const last = offset + shown.length - 1;
  const more = `Lines ${offset}-${last} of ${lines.length}. To go on, read with offset ${last + 1}.`;
  return withNotes(shown, last < lines.length ? [more] : []);
}

function partOfLine(line: string, { offset, column, maxChars }: Range): string {
  const part = line.slice(column - 1, column - 1 + maxChars).replace(/[\uD800-\uDBFF]$/, "");
  const next = column + part.length;
  return withNotes(
    [part.toWellFormed()],
    [`Line ${offset} has ${line.length} characters. To go on, read with offset ${offset} and column ${next}.`],
  );
}
