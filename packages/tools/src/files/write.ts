import { existsSync } from "node:fs";
import { defineTool, type Tool, ToolError } from "@switchyard/agent";
import * as z from "zod";
import { memoryName } from "../memory/files.ts";
import { type ChangeContext, linesOnlyIn, quoted, replaceMemory, withLines } from "../memory/overwrite.ts";
import { attempt, readWhole, replaceWhole } from "./disk.ts";
import { locateFor, pathSchema } from "./locate.ts";
import { decodeText } from "./text.ts";

export const writeTool: Tool<ChangeContext> = defineTool({
  name: "write",
  description: "Create a text file, or replace all of it. Missing folders are created.",
  input: z.object({ path: pathSchema, content: z.string() }),
  repeatable: true,
  async run({ path, content }, context: ChangeContext) {
    context.signal.throwIfAborted();
    const location = locateFor(context, path, "change");
    const { realPath, names } = location;
    if (path.endsWith("/") || names.includes("")) {
      throw new ToolError(`Cannot write ${path}: it names a folder. Name a file in it.`);
    }
    const done = `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
    const name = memoryName(location, context.audience);
    return attempt(`write ${path}`, () => {
      if (!name) {
        replaceWhole(realPath, Buffer.from(content));
        return done;
      }
      const saved = existsSync(realPath) ? decodeText(readWhole(realPath)) : undefined;
      const unseen = linesOnlyIn(saved?.text ?? "", [content, ...(context.seenOf?.(path) ?? [])]);
      const version = replaceMemory(context, name, realPath, Buffer.from(withLines(content, unseen)));
      return done + version + keptNote(unseen);
    });
  },
});

function keptNote(lines: readonly string[]): string {
  if (lines.length === 0) return "";
  return (
    " The file had lines that you had not seen in this turn, perhaps from another conversation. They were kept, at " +
    `its end. To remove any, read the file and change it again.\n\n${quoted(lines)}`
  );
}
