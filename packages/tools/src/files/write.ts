import { defineTool, type Tool, ToolError } from "@switchyard/agent";
import * as z from "zod";
import { attempt, replaceWhole } from "./disk.ts";
import { type FileContext, locateFor, pathSchema } from "./locate.ts";

export const writeTool: Tool<FileContext> = defineTool({
  name: "write",
  description: "Create a text file, or replace all of it. Missing folders are created.",
  input: z.object({ path: pathSchema, content: z.string() }),
  repeatable: true,
  async run({ path, content }, context: FileContext) {
    context.signal.throwIfAborted();
    const { realPath, names } = locateFor(context, path, "change");
    if (path.endsWith("/") || names.includes("")) {
      throw new ToolError(`Cannot write ${path}: it names a folder. Name a file in it.`);
    }
    const bytes = Buffer.from(content);
    attempt(`write ${path}`, () => replaceWhole(realPath, bytes));
    return `Wrote ${bytes.length} bytes to ${path}.`;
  },
});
