import { defineTool, LOOKS_AT_WORKSPACE } from "@switchyard/agent";
import { appendDailyNote, appendNote } from "@switchyard/tools";
import * as z from "zod";
import type { Clock } from "../../runs/clock.ts";
import type { RunTool, ToolContext } from "../../tools/context.ts";
import { allButLeaves, limitedTo } from "../../tools/permission.ts";
import type { MemorySearch } from "./memory-search.ts";
import type { SessionSearch } from "./session-search.ts";

const DEFAULT_RESULTS = 6;
const MAX_RESULTS = 30;

const query = z.string().trim().min(1).max(2000);
const maxResults = z.int().min(1).optional();

function resultCount(asked = DEFAULT_RESULTS): number {
  return Math.min(asked, MAX_RESULTS);
}

export function memorySearchTool(engine: () => Promise<MemorySearch>): RunTool {
  return defineTool({
    name: "memory_search",
    description: "Search saved memory, daily notes included. Gives the best passages, with path and lines.",
    input: z.object({ query, maxResults, minScore: z.number().min(0).max(1).optional() }),
    repeatable: true,
    footprint: LOOKS_AT_WORKSPACE,
    async run(args, context: ToolContext) {
      const request = { query: args.query, maxResults: resultCount(args.maxResults), minScore: args.minScore ?? 0 };
      return JSON.stringify(await (await engine()).search(request, context));
    },
  });
}

export function sessionSearchTool(engine: () => Promise<SessionSearch>): RunTool {
  return defineTool({
    name: "session_search",
    description: "Search past conversations with this person or group by their words, also what you no longer see.",
    input: z.object({ query, maxResults }),
    repeatable: true,
    footprint: LOOKS_AT_WORKSPACE,
    run: async (args, context: ToolContext) =>
      JSON.stringify(await (await engine()).search(args.query, resultCount(args.maxResults), context)),
  });
}

export function memorySaveTool(clock: Clock): RunTool {
  const tool = defineTool({
    name: "memory_save",
    description: "Add a note to memory: a lasting fact to MEMORY.md, or with daily a passing one to today's note.",
    input: z.object({ text: z.string().trim().min(1).max(20_000), daily: z.boolean().optional() }),
    repeatable: true,
    async run({ text, daily }, context: ToolContext) {
      context.signal.throwIfAborted();
      if (!daily) return `Saved in ${appendNote(context, "MEMORY.md", text)}.`;
      // The run's own day, so that a call that is repeated after midnight finds its note.
      const [, day = ""] = clock.format(context.run.createdAt, context.agent.timeZone).split(" ");
      return `Saved in ${appendDailyNote(context, day, text)}.`;
    },
  });
  return limitedTo(allButLeaves, tool);
}
