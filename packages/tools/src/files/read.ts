import { readdirSync, statSync } from "node:fs";
import { defineTool, type Tool, type ToolOutput } from "@switchyard/agent";
import { type Audience, clip } from "@switchyard/protocol";
import * as z from "zod";
import { attempt, FileFault, MEGABYTE, readWhole } from "./disk.ts";
import { type FileContext, type Location, locateFor, pathSchema, refusalAt } from "./locate.ts";
import { imagePart, imageType, MAX_IMAGE_BYTES } from "./media.ts";
import { decodeText, withPlainNewlines } from "./text.ts";

const MAX_LINES = 2000;
const MAX_CHARS = 30_000;

interface Range {
  offset: number;
  limit: number;
}

export const readTool: Tool<FileContext> = defineTool({
  name: "read",
  description: "Read a text file or an image, or list a folder. Long output comes in pages.",
  input: z.object({
    path: pathSchema,
    offset: z.int().min(0).optional().describe("First line to show, counting from 1"),
    limit: z.int().min(1).optional().describe("Most lines to show"),
  }),
  repeatable: true,
  async run({ path, offset = 1, limit = MAX_LINES }, context: FileContext) {
    context.signal.throwIfAborted();
    const location = locateFor(context, path, "read");
    const range = { offset: Math.max(1, offset), limit: Math.min(limit, MAX_LINES) };
    return attempt(`read ${path}`, () =>
      statSync(location.realPath).isDirectory()
        ? showFolder(location, context.audience, range)
        : showFile(readWhole(location.realPath), path, range),
    );
  },
});

function showFolder(folder: Location, audience: Audience, range: Range): string {
  const isVisible = (entry: string): boolean => {
    const names = folder.names.map((name) => (name === "" ? entry : `${name}/${entry}`));
    return refusalAt({ ...folder, names }, audience, "read") === undefined;
  };
  const lines = readdirSync(folder.realPath, { withFileTypes: true })
    .filter((entry) => isVisible(entry.name))
    .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  return lines.length === 0 ? "[The folder is empty.]" : page(lines.sort(), range);
}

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

function page(lines: string[], { offset, limit }: Range): string {
  if (offset > lines.length) {
    throw new FileFault(`it ends at line ${lines.length}. Use an offset from 1 to ${lines.length}.`);
  }
  const shown: string[] = [];
  let charCount = 0;
  for (const line of lines.slice(offset - 1, offset - 1 + limit)) {
    charCount += line.length + 1;
    if (charCount > MAX_CHARS && shown.length > 0) break;
    shown.push(line);
  }

  const text = shown.join("\n");
  const last = offset + shown.length - 1;
  const output = [clip(text, MAX_CHARS)];
  if (text.length > MAX_CHARS) {
    output.push(`[Line ${offset} has ${text.length} characters. Only the first ${MAX_CHARS} can be shown.]`);
  }
  if (last < lines.length) {
    output.push(`[Lines ${offset}-${last} of ${lines.length}. To go on, read with offset ${last + 1}.]`);
  }
  return output.join("\n\n");
}
