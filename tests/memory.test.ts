import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type ConfigEdit, eventually, gate, startYard, type Yard, type YardOptions } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { answer, asked, call, isWake, said, spawn, taskOf } from "./scripts.ts";

const GROUP = -100;

/** Users 1 and 2 are owners, and so share the memory at the workspace's root. */
const settings =
  (defaults = {}, root = {}): ConfigEdit =>
  (config) => {
    Object.assign(config, { commands: { ownerAllowFrom: ["telegram:1", "telegram:2"] } }, root);
    Object.assign(config.agents.defaults, defaults);
    Object.assign(config.channels.telegram, { groupPolicy: "open", groups: { "*": { requireMention: false } } });
  };

/** Without the text that a new workspace begins with. */
async function startBlank(options: YardOptions) {
  const yard = await startYard(options);
  for (const name of ["AGENTS.md", "SOUL.md", "USER.md", "MEMORY.md"]) put(yard.workspace(), name, "");
  return yard;
}

/** In the group, the first owner speaks. */
async function say(yard: Yard, chat: number, text: string) {
  if (chat === GROUP) yard.bot.group(GROUP).post({ from: yard.user(1).from, text });
  else yard.user(chat).says(text);
  await yard.idle();
}

async function use(yard: Yard, chat: number, name: string, args: Record<string, unknown>) {
  yard.model.script = (request) => (request.lastToolResult === undefined ? call(name, args) : "done");
  await say(yard, chat, "go");
  yard.model.script = answer;
  return yard.model.requests.at(-1)!.lastToolResult!;
}

const search = async (yard: Yard, chat: number, name: string, query: string) =>
  JSON.parse(await use(yard, chat, name, { query }));
const saved = (yard: Yard, path: string) => readFileSync(join(yard.workspace(), path), "utf8");
const notices = async (yard: Yard) =>
  (await yard.call("status", {})).notices.filter(({ subject }) => subject === "memory of main");

test("what is said or saved in private reaches no group, other person or their child", async () => {
  await using yard = await startBlank({ config: settings({}, { session: { dmScope: "main" } }), script: answer });
  await say(yard, 1, "The locker code is 4711");
  await say(yard, 3, "My locker is the blue one");
  await say(yard, 1, "/new");
  expect(await use(yard, 1, "memory_save", { text: "Safe code: 9090" })).toBe("Saved in MEMORY.md.");
  expect(await use(yard, 3, "memory_save", { text: "Door code: 1234", daily: true })).toMatch(
    /people\/telegram-3\/memory\/\d{4}-\d\d-\d\d\.md/,
  );
  symlinkSync(join(yard.workspace(), "MEMORY.md"), join(yard.workspace(), "people/telegram-3/memory/link.md"));

  expect(await search(yard, 1, "memory_search", "what is my code?")).toEqual({
    results: [{ path: "MEMORY.md", startLine: 1, endLine: 1, score: 1, snippet: "Safe code: 9090" }],
  });
  const past = await search(yard, 1, "session_search", "lockers");
  expect(past.results).toMatchObject([
    { from: "you", snippet: "re: The locker code is 4711" },
    {
      sessionKey: "agent:main:main",
      date: expect.stringMatching(/\d{4}-\d\d-\d\d/),
      snippet: "The locker code is 4711",
    },
  ]);

  expect((await search(yard, 3, "memory_search", "code")).results).toMatchObject([{ snippet: "Door code: 1234" }]);
  expect((await search(yard, 3, "session_search", "locker code")).results).toMatchObject([
    { snippet: "re: My locker is the blue one" },
    { snippet: "My locker is the blue one" },
  ]);
  expect(await use(yard, 3, "memory_get", { path: "people/telegram-3/memory/link.md" })).toContain("private");

  const before = yard.model.requests.length;
  expect(await search(yard, GROUP, "memory_search", "code")).toEqual({ results: [] });
  expect(await search(yard, GROUP, "session_search", "locker")).toEqual({ results: [] });
  expect(await use(yard, GROUP, "memory_get", { path: "MEMORY.md" })).toContain("private to the owner");
  yard.model.script = (request) => {
    if (request.lastToolResult !== undefined || isWake(request)) return "done";
    return taskOf(request) ? call("memory_search", { query: "code" }) : spawn("look");
  };
  await say(yard, GROUP, "delegate");
  const child = yard.model.requests.findLast(taskOf)!;
  expect(child.lastToolResult).toBe('{"results":[]}');
  expect(child.tools).not.toContain("memory_save");
  for (const request of yard.model.requests.slice(before)) expect(request.rawBody).not.toMatch(/code: \d|is 4711/);
});

test("two sessions that change one memory file at once both keep their lines", async () => {
  await using yard = await startBlank({ config: settings() });
  const race = async (name: string, argsOf: (fact: string) => Record<string, unknown>) => {
    put(yard.workspace(), "MEMORY.md", "# Facts\n- nothing yet\n");
    const before = yard.model.requests.length;
    const both = gate();
    yard.model.script = (request) =>
      request.lastToolResult
        ? "done"
        : both.opened.then(() => call(name, { path: "MEMORY.md", ...argsOf(said(request)) }));
    yard.user(1).says("tea");
    yard.user(2).says("jazz");
    await eventually("both prompts", () => yard.model.requests.length === before + 2);
    both.open();
    await yard.idle();
    expect(saved(yard, "MEMORY.md").trim().split("\n").sort()).toEqual(["# Facts", "- jazz", "- tea"]);
    return yard.model.requests.slice(before).map((request) => request.lastToolResult ?? "");
  };

  const written = await race("write", (fact) => ({ content: `# Facts\n- ${fact}\n` }));
  expect(written.filter((result) => /They were kept[^]*- (tea|jazz)$/.test(result))).toHaveLength(1);
  const edited = await race("edit", (fact) => ({ edits: [{ oldText: "- nothing yet", newText: `- ${fact}` }] }));
  expect(edited.filter((result) => result.includes("has changed since you saw it"))).toHaveLength(1);
  expect(saved(yard, "memory/.versions/MEMORY.md/1.md")).toBe("# Facts\n- nothing yet\n");
  expect(await search(yard, 1, "memory_search", "nothing")).toEqual({ results: [] });

  put(yard.workspace(), "memory/trip.md", "- Rome\n- Oslo\n");
  const steps = [
    call("read", { path: "memory/trip.md" }),
    call("write", { path: "memory/trip.md", content: "- Oslo\n" }),
  ];
  yard.model.script = () => steps.shift() ?? "done";
  await say(yard, 1, "drop Rome");
  expect(saved(yard, "memory/trip.md")).toBe("- Oslo\n");
});

test("a file that outgrows the prompt is reported, stays searchable, and loses nothing to a write", async () => {
  await using yard = await startBlank({ config: settings({ bootstrapMaxChars: 100 }) });
  put(yard.workspace(), "MEMORY.md", `${"- a filler\n".repeat(20)}- The boat is called Marigold\n`);
  expect((await search(yard, 1, "memory_search", "boat")).results[0].snippet).toContain("Marigold");
  const { system } = await asked(yard);
  expect(system).toContain("left out, from line 10 on. Use memory_search");
  expect(system).not.toContain("Marigold");
  expect(await use(yard, 1, "memory_get", { path: "MEMORY.md", from: 21, lines: 1 })).toBe(
    "- The boat is called Marigold",
  );
  expect(await notices(yard)).toMatchObject([{ message: expect.stringMatching(/^MEMORY.md .* from line 10 on/) }]);
  expect(yard.log().match(/MEMORY.md is over/g)).toHaveLength(1);

  await use(yard, 1, "write", { path: "MEMORY.md", content: "- short\n" });
  expect(saved(yard, "MEMORY.md")).toBe("- short\n- The boat is called Marigold\n");
  await say(yard, 1, "hello");
  expect(await notices(yard)).toEqual([]);
});

test("embeddings find by meaning, are made once, carry no secret, and may fail", async () => {
  await using yard = await startBlank({ config: settings({ memorySearch: { model: "stub/embedder" } }) });
  put(yard.workspace(), "memory/a.md", "I drive a Volvo");
  put(yard.workspace(), "memory/b.md", "The key is stub-key-for-tests");
  yard.model.embed = () => ({ error: { status: 503 } });
  expect(await search(yard, 1, "memory_search", "Volvo")).toMatchObject({
    results: [{ path: "memory/a.md" }],
    notes: [expect.stringContaining("by words only")],
  });
  expect(await notices(yard)).toMatchObject([{ message: expect.stringContaining("stub/embedder had a server error") }]);

  yard.model.embed = ({ texts }) => texts.map((text) => (/Volvo|car/.test(text) ? [1, 0] : [0, 1]));
  expect((await search(yard, 1, "memory_search", "car")).results).toMatchObject([{ path: "memory/a.md" }]);
  expect(await notices(yard)).toEqual([]);
  await search(yard, 1, "memory_search", "stub-key-for-tests");
  expect(yard.model.embeddings.map(({ texts }) => texts.length)).toEqual([1, 1, 2, 1]);
  expect(JSON.stringify(yard.model.embeddings)).not.toContain("stub-key");
});
