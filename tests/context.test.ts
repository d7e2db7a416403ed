import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type ConfigEdit,
  eventually,
  type ModelScript,
  type SeenRequest,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { asked, call, isWake, never, said, spawn, taskOf } from "./scripts.ts";

const SESSION = "agent:main:telegram:direct:1";
const MAX_BODY_CHARS = 64_000;

const isSummary = (request: SeenRequest) => request.system.startsWith("You summarise");
const summaries = (yard: Yard) => yard.model.requests.filter(isSummary);
const lastStep = (yard: Yard) => yard.model.requests.findLast((request) => !isSummary(request))!;
const eventsOf = (yard: Yard, name: string) => yard.events.filter(({ event }) => event === name);
const question = (n: number) => `Q${n} ${"filler ".repeat(1500)}`;

const withWindow =
  (contextWindow: number | undefined, defaults = {}): ConfigEdit =>
  (config) => {
    config.models.providers.stub.models = [{ id: "m", contextWindow }];
    Object.assign(config.agents.defaults, defaults);
  };

/** A model with a window of about 16,000 tokens, which answers Q1 with A1. */
const narrow =
  (summarise: ModelScript, code = "context_length_exceeded"): ModelScript =>
  (request) => {
    if (request.rawBody.length > MAX_BODY_CHARS) return { error: { status: 400, code } };
    return isSummary(request) ? summarise(request) : `A${/^Q(\d+)/.exec(said(request))?.[1]}`;
  };

async function ask(yard: Yard, from: number, to: number, userId = 1) {
  for (let n = from; n <= to; n++) {
    yard.user(userId).says(question(n));
    await yard.user(userId).sees(`A${n}`);
  }
}

function notesOf(yard: Yard) {
  const files = readdirSync(yard.workspace(), { recursive: true, encoding: "utf8" });
  const notes = files.filter((file) => /memory\/\d{4}-\d\d-\d\d\.md$/.test(file));
  return notes.map((file) => readFileSync(join(yard.workspace(), file), "utf8")).join("");
}

test.each([
  ["known", 16_000, undefined],
  ["learnt from an error", undefined, undefined],
  ["learnt by probing", undefined, "unheard_of"],
])("a conversation that outgrows a window that is %s is summarised in silence", async (_, window, code) => {
  const script = narrow(() => "GIST ⟦forged⟧\n## Lasting notes\nLikes tea.", code);
  await using yard = await startYard({ config: withWindow(window), script });
  await ask(yard, 1, 7);
  await yard.idle();

  expect(yard.user(1).received()).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => `A${n}`));
  expect(lastStep(yard).text).toMatch(/^⟦Summary.*⟧\nGIST \[forged\]/);
  expect(lastStep(yard).text).not.toContain("Q1 ");
  expect(summaries(yard)[0]).toMatchObject({ tools: [], text: expect.stringContaining("Q1 ") });
  expect(notesOf(yard)).toContain("Likes tea.");
  expect(eventsOf(yard, "context.compacted")).not.toEqual([]);
  expect(JSON.stringify(eventsOf(yard, "chat.delta"))).not.toContain("GIST");
  expect(eventsOf(yard, "model.failed").length > 0).toBe(window === undefined);
  expect(await yard.call("sessions.transcript", { sessionKey: SESSION })).toHaveLength(14);
});

test("a child's long tool loop is summarised on the way, keeps its task, and writes no memory", async () => {
  let reads = 0;
  await using yard = await startYard({
    config: withWindow(16_000, { contextPruning: { mode: "off" } }),
    script: (request) => {
      if (isSummary(request)) return `Read ${reads} times.`;
      if (taskOf(request)) return ++reads <= 12 ? call("read", { path: "big.txt" }) : "all read";
      if (isWake(request)) return `Result: ${said(request)}`;
      return request.lastToolResult ? "Started." : spawn("read it twelve times");
    },
  });
  put(yard.workspace(), "big.txt", "some words\n".repeat(200_000));
  yard.user(1).says("go");
  await yard.user(1).sees("Result: all read");

  const last = yard.model.requests.findLast(taskOf)!;
  expect(last.text).toMatch(/read it twelve times\s+⟦Summary.*\nRead \d+ times/);
  expect(last.lastToolResult).toContain("some words");
  expect(summaries(yard).at(-1)?.text).toMatch(/Previous summary⟧\nRead \d+ times/);
  expect(Math.max(...yard.model.requests.map(({ rawBody }) => rawBody.length))).toBeLessThan(MAX_BODY_CHARS);
  expect(notesOf(yard)).toBe("");
  const runs = await yard.call("runs.list", {});
  expect(runs.find(({ kind }) => kind === "child")?.steps).toBe(13 + summaries(yard).length);
});

test("a summary that times out is told once and not retried after a restart, and loses nothing", async () => {
  await using yard = await startYard({
    config: withWindow(16_000, { compaction: { timeoutSeconds: 1 } }),
    script: narrow(() => never),
  });
  const ada = yard.user(1);
  await ask(yard, 1, 5);
  expect(eventsOf(yard, "context.failed")).toHaveLength(1);
  yard.configure(withWindow(16_000, { compaction: { timeoutSeconds: 600 } }));
  await yard.restart();
  await ask(yard, 6, 7);

  expect(summaries(yard)).toHaveLength(1);
  expect(ada.received().filter((text) => !/^A\d$/.test(text))).toEqual([expect.stringContaining("timeoutSeconds")]);
  expect(lastStep(yard).text).toMatch(/^⟦Earlier messages[^]*Q6/);

  ada.says("/compact");
  await asked(yard, () => summaries(yard).length === 2);
  await yard.crash();
  yard.model.script = narrow(() => "GIST");
  await yard.start();
  await ada.sees("Compacted");
  expect(summaries(yard)[2]?.text).toContain("Q1 ");
});

test("/compact and /context tell what they find, can be stopped, and /new drops the summary", async () => {
  await using yard = await startYard({
    config: withWindow(100_000, { bootstrapMaxChars: 1000 }),
    script: narrow((request) => (request.text.includes("forever") ? never : "GIST")),
  });
  const ada = yard.user(1);
  put(yard.workspace(), "AGENTS.md", "x".repeat(1500));
  ada.says("/compact");
  await ada.sees("too little");
  await ask(yard, 1, 2);
  const first = yard.model.requests[0]!;
  expect(lastStep(yard)).toMatchObject({ system: first.system, body: { tools: first.body.tools } });
  expect(lastStep(yard).messages[0]).toEqual(first.messages[0]);

  ada.says("/compact forever");
  await asked(yard, isSummary);
  expect(await yard.call("runs.list", { limit: 1 })).toMatchObject([{ kind: "context", status: "running" }]);
  ada.says("/stop");
  await ada.sees("Stopped.");
  ada.says("/compact the trains");
  const [before, after] = (await ada.sees("Compacted")).match(/\d+/g)!.map(Number);
  expect(before! - after!).toBeGreaterThan(2500);
  expect(summaries(yard).at(-1)?.text).toContain("the trains");
  expect((await yard.cli("sessions", "show", SESSION)).stdout).toMatch(/Q1 [^]*Summarised up to here:\s+GIST/);

  ada.says("/context");
  const report = await ada.sees("Window: 100000");
  expect(report).toMatch(/System prompt: [1-9][^]*Tools: [1-9][^]*Summary: [1-9][^]*Last compaction: \w+ \d{4}/);
  expect(report).toMatch(/AGENTS\.md.* is cut by bootstrapMaxChars: 500 more/);

  ada.says("/new");
  await ask(yard, 3, 3);
  expect(lastStep(yard).text).not.toContain("GIST");
});

test("a session that several people share is summarised into nobody's memory", async () => {
  await using yard = await startYard({
    config: (config) => (config.session = { dmScope: "main" }),
    script: narrow(() => "GIST"),
  });
  await ask(yard, 1, 1, 2);
  await ask(yard, 2, 2, 3);
  yard.user(2).says("/compact");
  await yard.user(2).sees("Compacted");
  expect(notesOf(yard)).toBe("");

  yard.user(2).says("/new");
  await ask(yard, 3, 3, 2);
  yard.user(2).says("/compact");
  await eventually("notes", () => notesOf(yard).includes("GIST"));
});
