import type { IncomingMessage } from "node:http";
import { sendJson, serve } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { type SearchRequest, searchWeb } from "./search.ts";

async function startProvider(provider: "brave" | "searxng", status: number, answer: unknown) {
  const requests: IncomingMessage[] = [];
  const server = await serve((request, _body, response) => {
    requests.push(request);
    sendJson(response.setHeader("location", "/elsewhere"), status, answer);
  });
  const settings = { provider, apiKey: "key", baseUrl: server.url, maxResults: 1 };
  const search = (request: SearchRequest = { query: "x" }) =>
    searchWeb(request, settings, new AbortController().signal);
  return { search, requests, [Symbol.asyncDispose]: () => server.close() };
}

test("Brave gets the key and its own words for the filters, and its markup is removed", async () => {
  const hit = { title: "⟦A⟧", url: "https://a.test/", description: "<strong>B</strong> &amp;\nC", age: "2 days ago" };
  await using brave = await startProvider("brave", 200, { type: "search", web: { results: [hit] } });
  expect(await brave.search({ query: "a&b é", count: 3, freshness: "week" })).toMatch(
    /^\[From Brave.*\]\n\n1\. \[A\] \(2 days ago\)\nhttps:\/\/a.test\/\nB & C$/,
  );
  expect(brave.requests[0]?.url).toBe("/res/v1/web/search?q=a%26b+%C3%A9&count=3&freshness=pw");
  expect(brave.requests[0]?.headers["x-subscription-token"]).toBe("key");
});

test("SearXNG's results are cut to maxResults", async () => {
  const results = ["a", "b"].map((title) => ({ title, url: "https://a.test/", content: "<T>", publishedDate: null }));
  await using searxng = await startProvider("searxng", 200, { results });
  expect(await searxng.search({ query: "x", freshness: "day" })).toMatch(/\]\n\n1\. a\nhttps:\/\/a.test\/\n<T>$/);
  expect(searxng.requests[0]?.url).toBe("/search?q=x&format=json&time_range=day");
});

test("finding nothing is no failure", async () => {
  await using brave = await startProvider("brave", 200, { type: "search" });
  expect(await brave.search()).toContain("found nothing");
});

test.each([
  ["brave", 422, { error: { code: "SUBSCRIPTION_TOKEN_INVALID" } }, "tools.web.search.apiKey"],
  ["brave", 429, {}, "rate limit"],
  ["brave", 302, {}, "tools.web.search.baseUrl"],
  ["brave", 200, {}, "not a list of results"],
  ["searxng", 403, {}, "search.formats"],
  ["searxng", 503, {}, "Try again later"],
  ["searxng", 200, { results: [], unresponsive_engines: [["bing", "timeout"]] }, "bing: timeout"],
] as const)("%s answering %i %j names the remedy", async (name, status, answer, remedy) => {
  await using provider = await startProvider(name, status, answer);
  await expect(provider.search()).rejects.toThrow(remedy);
  expect(provider.requests).toHaveLength(1);
});
