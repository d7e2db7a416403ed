// Only the definitions: the work and its libraries are loaded by the first call.
import { defineTool, type Footprint, type Tool, ToolError } from "@switchyard/agent";
import type { FetchSettings, ProxySettings, SearchSettings } from "@switchyard/protocol";
import * as z from "zod";

const LOOKS_AT_WEB: Footprint = { thing: "web", way: "looking" };

export interface WebContext {
  agent: { web: { fetch: FetchSettings; search?: SearchSettings } };
  config: { proxy: ProxySettings };
  signal: AbortSignal;
}

export const webFetchTool: Tool<WebContext> = defineTool({
  name: "web_fetch",
  description: "Fetch a public http(s) URL as readable Markdown. Runs no scripts.",
  input: z.object({
    url: z.string().max(8192),
    extractMode: z.enum(["markdown", "text"]).optional(),
    maxChars: z.int().min(1).optional(),
  }),
  repeatable: true,
  footprint: LOOKS_AT_WEB,
  async run(request, { agent, config, signal }: WebContext) {
    const { fetchPage } = await import("./fetch.ts");
    return fetchPage(request, { settings: agent.web.fetch, proxy: config.proxy, signal });
  },
});

export const webSearchTool: Tool<WebContext> = defineTool({
  name: "web_search",
  description: "Search the web. Gives titles, URLs and snippets.",
  input: z.object({
    query: z.string().trim().min(1).max(400),
    count: z.int().min(1).max(20).optional(),
    freshness: z.enum(["day", "week", "month", "year"]).optional(),
  }),
  repeatable: true,
  footprint: LOOKS_AT_WEB,
  async run(request, { agent, signal }: WebContext) {
    if (!agent.web.search) throw new ToolError("No search is configured. Ask the operator to set tools.web.search.");
    const { searchWeb } = await import("./search.ts");
    return searchWeb(request, agent.web.search, signal);
  },
});
