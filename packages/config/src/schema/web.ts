// Fetching pages and searching the web.
import * as z from "zod";
import { flag, httpUrl, names, seconds, section, template } from "./fields.ts";

const fetch = section({
  enabled: flag.describe("Default true."),
  timeoutSeconds: seconds.describe("For one page. Default 30."),
  allowHosts: names.describe("Private hosts that may be fetched, each with an optional port."),
});
export type FetchSection = z.output<typeof fetch>;

const search = section({
  enabled: flag.describe("Default: on if there is a key or an address."),
  provider: z
    .enum(["brave", "searxng", "duckduckgo", "exa", "firecrawl", "gemini", "grok", "kimi", "perplexity", "tavily"])
    .describe("brave or searxng; the others give a warning. Default: brave with a key, searxng with an address alone."),
  apiKey: template("Brave's key. Default: BRAVE_API_KEY."),
  baseUrl: httpUrl.describe("The server's address. Default for Brave: https://api.search.brave.com."),
  maxResults: z.number().int().min(1).max(20).describe("Default 5."),
});
export type SearchSection = z.output<typeof search>;

export const webSchema = section({
  fetch: fetch.describe("The web_fetch tool."),
  search: search.describe("The web_search tool."),
});
