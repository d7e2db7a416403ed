import type { Tool } from "@switchyard/agent";
import { editTool } from "./edit.ts";
import type { FileContext } from "./locate.ts";
import { readTool } from "./read.ts";
import { findTool, grepTool, lsTool } from "./search-tools.ts";
import { writeTool } from "./write.ts";

export const fileTools: Tool<FileContext>[] = [readTool, writeTool, editTool, lsTool, findTool, grepTool];
