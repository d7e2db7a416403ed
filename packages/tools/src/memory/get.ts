import { defineTool, LOOKS_AT_WORKSPACE, type Tool, ToolError } from "@switchyard/agent";
import * as z from "zod";
import { memoryFolder } from "../files/audience.ts";
import { type FileContext, pathSchema, wholeWorkspace } from "../files/locate.ts";
import { readTool } from "../files/read.ts";
import { isMemoryFile } from "./files.ts";

export const memoryGetTool: Tool<FileContext> = defineTool({
  name: "memory_get",
  description: "Read lines of a memory file.",
  input: z.object({
    path: pathSchema,
    from: z.int().min(0).optional().describe("First line, counting from 1"),
    lines: z.int().min(1).optional(),
  }),
  repeatable: true,
  footprint: LOOKS_AT_WORKSPACE,
  async run({ path, from, lines }, caller: FileContext) {
    const context = { ...caller, ...wholeWorkspace(caller) };
    if (!isMemoryFile(context, path)) {
      const folder = memoryFolder(context.audience);
      throw new ToolError(
        `${path} is not a memory file. Use ${folder}MEMORY.md, ${folder}USER.md or a file in ${folder}memory/.`,
      );
    }
    const page = await readTool.run({ path, offset: from, limit: lines }, context);
    return typeof page === "string" ? page.replace(/read with offset (\d+)\.\]$/, "use from: $1.]") : page;
  },
});
