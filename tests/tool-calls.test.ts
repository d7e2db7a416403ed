import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, type Handler, type ScriptedCall, serve, startYard, type Yard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { useTool } from "./scripts.ts";

async function startWithSite(handle: Handler) {
  const site = await serve(handle);
  const { url } = site;
  onTestFinished(() => site.close());
  const web = { fetch: { allowHosts: [new URL(url).host] } };
  return { url, yard: await startYard({ config: (config) => Object.assign(config, { tools: { web } }) }) };
}

/** Makes the calls in one step, and gives their results as the model gets them. */
async function step(yard: Yard, calls: ScriptedCall[]) {
  yard.model.script = (request) => (request.lastToolResult === undefined ? { calls } : "Done.");
  yard.user(1).says("go");
  await yard.user(1).sees("Done.");
  return yard.model.requests.at(-1)!.toolResults;
}

test("independent calls run side by side, dependent ones in order, and results come in call order", async () => {
  const arrived = { "/first": gate(), "/second": gate() };
  const hasFetchEnded = () =>
    yard.events.some(({ event, payload }) => event === "tool.finished" && payload.name === "web_fetch");
  const started = await startWithSite(async ({ url }, _body, response) => {
    arrived[url as keyof typeof arrived].open();
    await Promise.all([arrived["/first"].opened, arrived["/second"].opened]);
    if (url === "/first") await eventually("the second fetch to end", hasFetchEnded);
    response.end(`page ${url}`);
  });
  await using yard = started.yard;
  await yard.call("status", {});

  const results = await step(yard, [
    { name: "web_fetch", args: { url: `${started.url}/first` } },
    { name: "web_fetch", args: { url: `${started.url}/second` } },
    { name: "write", args: { path: "note.md", content: "old" } },
    { name: "grep", args: { pattern: ".", glob: "note.md" } },
    { name: "read", args: { path: "note.md" } },
    { name: "write", args: { path: "note.md", content: "newer" } },
    { name: "read", args: { path: "note.md" } },
  ]);
  expect(results.map((result) => result.split("\n").at(-1))).toEqual([
    "page /first",
    "page /second",
    "Wrote 3 bytes to note.md.",
    "note.md:1: old",
    "old",
    "Wrote 5 bytes to note.md.",
    "newer",
  ]);
});

test("a two-megabyte result is clipped with a marker, and is whole in its file", async () => {
  const text = `start ${"x".repeat(2 ** 20)} middle ${"y".repeat(2 ** 20)} end`;
  const started = await startWithSite((_request, _body, response) => void response.end(text));
  await using yard = started.yard;

  const [result = ""] = await step(yard, [{ name: "web_fetch", args: { url: started.url } }]);
  expect(result.length).toBeLessThan(41_000);
  expect(result).toMatch(/start x+\n\n\[Clipped: .*\]\n\ny+ end$/);
  const path = /is in (\S+);/.exec(result)![1]!;
  expect(readFileSync(join(yard.workspace(), path), "utf8").endsWith(`]\n\n${text}`)).toBe(true);

  const found = await useTool(yard, 1, "grep", { pattern: "middle", path });
  const [, offset, column] = /:(\d+): \[from column (\d+)/.exec(found)!.map(Number);
  await yard.idle();
  expect(await useTool(yard, 1, "read", { path, offset, column })).toMatch(/^x+ middle y+\n\n\[Line 3 has [^\n]*$/);
  await yard.idle();
  expect(await useTool(yard, 2, "read", { path })).toContain("kept for other people");
});
