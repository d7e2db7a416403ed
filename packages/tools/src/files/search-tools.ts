import { defineTool, LOOKS_AT_WORKSPACE, type Tool, ToolError } from "@switchyard/agent";
import * as z from "zod";
import { fitting, pageChars, withNotes } from "./listing.ts";
import type { FileContext } from "./locate.ts";
import { entryAt, listFolder } from "./walk.ts";

const MAX_RESULTS = 5000;
const MAX_CONTEXT_LINES = 20;

const startPath = z.string().max(1024).optional();
const globSchema = z.string().max(256);
const limitSchema = z.int().min(1).optional();

export const lsTool: Tool<FileContext> = defineTool({
  name: "ls",
  description: "List a folder, by default the workspace.",
  input: z.object({ path: startPath, limit: limitSchema }),
  repeatable: true,
  footprint: LOOKS_AT_WORKSPACE,
  async run({ path = ".", limit = 500 }, context: FileContext) {
    const folder = entryAt(context, path);
    if (!folder.isFolder) throw new ToolError(`Cannot list ${path}: it is a file. Use read.`);
    const names = await listFolder(context, folder, context.signal);
    if (names.length === 0) return "[The folder is empty.]";
    const shown = fitting(names.slice(0, limit), pageChars(context.maxResultChars));
    const more = `Entries 1-${shown.length} of ${names.length}. To go on, read the folder with offset ${shown.length + 1}.`;
    return withNotes(shown, shown.length < names.length ? [more] : []);
  },
});

export const findTool: Tool<FileContext> = defineTool({
  name: "find",
  description: "Find files and folders by glob, such as *.md or src/**/*.ts. Skips .git and node_modules.",
  input: z.object({ pattern: globSchema.min(1), path: startPath, limit: limitSchema }),
  repeatable: true,
  footprint: LOOKS_AT_WORKSPACE,
  async run({ pattern, path = ".", limit = 1000 }, context: FileContext) {
    const { findPaths } = await import("./search.ts");
    return findPaths(context, { path, glob: pattern, limit: Math.min(limit, MAX_RESULTS) });
  },
});

export const grepTool: Tool<FileContext> = defineTool({
  name: "grep",
  description: "Find the lines of text files that match a regular expression. Skips .git and node_modules.",
  input: z.object({
    pattern: z.string().min(1).max(1000),
    path: startPath,
    glob: globSchema.optional().describe("Only these files"),
    ignoreCase: z.boolean().optional(),
    literal: z.boolean().optional(),
    context: z.int().min(0).max(MAX_CONTEXT_LINES).optional().describe("Lines around a match"),
    limit: limitSchema,
  }),
  repeatable: true,
  footprint: LOOKS_AT_WORKSPACE,
  async run({ path = ".", limit = 100, ...query }, context: FileContext) {
    const { findLines } = await import("./search.ts");
    return findLines(context, { ...query, path, limit: Math.min(limit, MAX_RESULTS) });
  },
});
