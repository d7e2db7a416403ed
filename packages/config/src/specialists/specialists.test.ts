import { rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { testHome } from "../home.fixture.ts";

const IDS = ["gpt-5", "claude-sonnet-4-5", "anthropic/claude-haiku-4-5"];
const CONFIG = {
  models: { providers: { p: { baseUrl: "http://127.0.0.1:1/v1", apiKey: "none", models: IDS.map((id) => ({ id })) } } },
  agents: { defaults: { model: "p/gpt-5" } },
  mcp: { servers: { github: { command: "github-mcp" }, docs: { command: "docs-mcp" } } },
};

const markdown = (head: string, name = "one") => `---\nname: ${name}\ndescription: Does it.\n${head}\n---\nDo it.\n`;
const lister = (home) => home.config().agents.get("main").specialists;

function read(content: string | Buffer, name = "one.md") {
  const { all, problems } = lister(testHome(CONFIG, { [`specialists/${name}`]: content }))();
  const found = all.find(({ file }) => file);
  return { specialist: found && { ...found, file: basename(found.file) }, problems };
}

test("the built-in specialists and the examples load without a warning", () => {
  const extraDirs = [join(import.meta.dirname, "../../../../config/specialists")];
  const { all, problems } = lister(testHome({ specialists: { extraDirs } }))();

  expect(problems).toEqual([]);
  expect(all).toMatchObject([
    { name: "explorer", isReadOnly: true },
    { name: "planner", isReadOnly: true },
    { name: "reviewer", isReadOnly: true },
    { name: "security-reviewer", isReadOnly: true, maxSteps: 30 },
    { name: "test-writer", isReadOnly: false, think: "medium", instructions: expect.stringMatching(/^You write/) },
    { name: "worker", isReadOnly: false },
  ]);
  for (const { description } of all.filter(({ file }) => !file)) expect(description.length).toBeLessThan(90);
});

test.each([
  ["", undefined, false],
  ["tools:", undefined, false],
  ["tools: Read, Grep, Glob, Bash", { allow: ["read", "grep", "find", "ls", "exec", "process"] }, true],
  ["tools: read MultiEdit # and no more", { allow: ["read", "edit", "apply_patch"] }, false],
  ["tools: [Read, 'Write']", { allow: ["read", "write"] }, false],
  ["tools: [Read, Write", { allow: ["read", "write"] }, false],
  ["tools: # these\n\t- WebFetch\n\t- Skill", { allow: ["web_fetch", "skill"] }, true],
  ["allowed-tools:\n- LS\n- TodoWrite", { allow: ["ls"] }, true],
  ["tools: []", { allow: [] }, true],
  ['tools: ""', { allow: [] }, true],
  ["tools: *", { allow: ["*"] }, false],
  [
    "tools: group:web, mcp__github__get_issue, mcp__docs",
    { allow: ["web_fetch", "web_search", "github__get_issue", "docs__*"] },
    true,
  ],
  ["disallowedTools: Write, Edit", { deny: ["write", "edit", "apply_patch"] }, true],
  ["disallowedTools: Edit", { deny: ["edit", "apply_patch"] }, false],
  ["permissionMode: plan", undefined, true],
  [
    "tools: Read, mcp__docs__find\nmcpServers: [github, docs]",
    { allow: ["read", "docs__find", "github__*"], deny: [] },
    true,
  ],
])("%j gives the tools %j", (head, toolRules, isReadOnly) => {
  const { specialist, problems } = read(markdown(head));
  expect([specialist.toolRules, specialist.isReadOnly, problems]).toEqual([toolRules, isReadOnly, []]);
});

test.each([
  ["tools: Reed, Frobnicate", { toolRules: { allow: [] } }, /"Reed" or "Frobnicate"/],
  ["tools: Bash(git diff:*), Bash(echo a, Write)", { toolRules: { allow: ["exec", "process"] } }, /not applied/],
  ["disallowedTools: Bash(rm:*)", { toolRules: { deny: ["exec", "process"] } }, /whole tool/],
  ["model: opus", { model: undefined }, /no model "opus"/],
  ["effort: frantic", { think: undefined }, /no level/],
  ["mcpServers:\n  - browser:\n      command: run", { toolRules: { allow: undefined } }, /no MCP server "browser"/],
])("%j loads with a warning", (head, expected, message) => {
  expect(read(markdown(head))).toMatchObject({
    specialist: expected,
    problems: [{ line: 4, message: expect.stringMatching(message) }],
  });
});

test.each([
  ["Sonnet", "p/claude-sonnet-4-5"],
  ["sonnet[1m]", "p/claude-sonnet-4-5"],
  ["claude-sonnet-4-5-20250929", "p/claude-sonnet-4-5"],
  ["haiku", "p/anthropic/claude-haiku-4-5"],
  ["p/gpt-5", "p/gpt-5"],
  ["inherit", undefined],
])("the model %s is %s", (written, model) => {
  expect(read(markdown(`model: ${written}`))).toMatchObject({ specialist: { model }, problems: [] });
});

test("a Codex file gives its model, effort, sandbox and servers", () => {
  const text = `name = "PR Explorer"\ndescription = "Looks."\nmodel = "gpt-5"\nmodel_reasoning_effort = "xhigh"
sandbox_mode = "read-only"\ndeveloper_instructions = """\nLook.\nTell.\n"""\n[mcp_servers.docs]\nenabled = false\n`;
  expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}`, "one.TOML")).toMatchObject({
    specialist: {
      name: "pr-explorer",
      instructions: "Look.\nTell.",
      model: "p/gpt-5",
      think: "high",
      isReadOnly: true,
      toolRules: { deny: ["docs__*"] },
    },
    problems: [],
  });
});

const CLEAN = markdown("tools: Read\nmaxTurns: 7\nisolation: worktree");
test.each<[string, string | Buffer]>([
  ["a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["tabs and blank lines", `\n${CLEAN.replaceAll(": ", ":\t").replaceAll("\n", " \n\n")}`],
  ["other letter case", CLEAN.replace(/^\w+:/gm, (key) => key.toUpperCase()).replace("worktree", "Worktree")],
  ["no name", CLEAN.replace("name: one\n", "")],
  ["escaped examples", CLEAN.replace("Does it.", 'Does it.\\n\\nExamples:\\n<example>\\nuser: "x: y"\\n</example>')],
  ["examples on lines", CLEAN.replace("Does it.", "Does it.\n<example>\nContext: a\nuser: b\nuser: c\n</example>")],
  ["a folded description", CLEAN.replace("Does it.", ">-\n  Does\n  it.")],
])("a file with %s reads as a clean one", (_, content) => {
  expect(read(content)).toEqual({
    specialist: {
      name: "one",
      description: "Does it.",
      instructions: "Do it.",
      file: "one.md",
      toolRules: { allow: ["read"] },
      isReadOnly: true,
      maxSteps: 7,
      isolation: "worktree",
    },
    problems: [],
  });
});

test.each<[string, string | Buffer, number, RegExp]>([
  ["one.md", "Do it.", 1, /no front matter/],
  ["one.md", "---\nname: one\n---\nDo it.", 1, /no description/],
  ["one.md", Buffer.from([0, 1, 2, 255]), 1, /UTF-8/],
  ["one.md", markdown("", "../up"), 2, /name/],
  ["one.md", markdown("", "leaf"), 2, /role/],
  ["one.md", markdown("tool: Read"), 4, /Did you mean "tools"/],
  ["one.md", markdown("  tools: Read"), 4, /indented/],
  ["one.md", markdown("tools: Read\ntools: Write"), 5, /Line 4/],
  ["one.md", markdown("tools: { write: false }"), 4, /not a list/],
  ["one.md", markdown("permissionMode: plna"), 4, /Did you mean "plan"/],
  ["one.md", markdown("maxTurns: many"), 4, /whole number/],
  ["one.toml", 'name = "one"\nkey = hunter2secret', 2, /^(?!.*hunter2).*not valid TOML/s],
])("%s with %j is left out, with its line and a remedy", (name, content, line, words) => {
  const { specialist, problems } = read(content, name);
  expect([specialist, problems]).toMatchObject([undefined, [{ severity: "warning", line }]]);
  expect(`${problems[0].message} ${problems[0].remedy}`).toMatch(words);
});

test("a damaged file gives a specialist or a warning, and never a crash", () => {
  const marks = fc.constantFrom("\n", "\t", ":", '"', "[", "{", "&", "*", "|", "(", "#");
  const damage = fc.tuple(fc.nat(CLEAN.length), marks, fc.constantFrom("md", "toml"));
  fc.assert(
    fc.property(damage, ([at, mark, ending]) => {
      const { specialist, problems } = read(CLEAN.slice(0, at) + mark + CLEAN.slice(at), `one.${ending}`);
      expect(specialist ?? problems[0]).toBeDefined();
    }),
    { numRuns: 40 },
  );
});

test("a higher folder wins, a broken file stops no other, and an ignored key is named once", () => {
  const home = testHome(
    { specialists: { extraDirs: ["extra"] } },
    {
      "agents/main/agent/specialists/a.md": markdown("color: red", "a"),
      "specialists/a.md": markdown("", "a"),
      "specialists/broken.md": "?",
      "specialists/README.md": "About these.",
      "specialists/team/b.md": markdown("color: blue", "b"),
      "specialists/team/copy.md": markdown("", "b"),
      "extra/b.md": markdown("", "b"),
      "extra/worker.md": markdown("", "worker"),
    },
  );
  symlinkSync("..", join(home.path, "specialists/team/loop"));
  const { all, problems } = lister(home)();

  expect(all.flatMap(({ file }) => file?.slice(home.path.length + 1) ?? [])).toEqual([
    "agents/main/agent/specialists/a.md",
    "specialists/team/b.md",
    "extra/worker.md",
  ]);
  expect(problems.map(({ file, key, message }) => `${basename(file)} ${key} ${message}`)).toEqual([
    expect.stringMatching(/^broken.md .*no front matter/),
    expect.stringMatching(/^copy.md .*is taken by/),
    expect.stringMatching(/^a.md color .*ignores it. The same holds for 1 more/),
  ]);
});

test("an added, edited or removed file shows after a second, and an unchanged listing is not built again", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const home = testHome("{}");
  const list = lister(home);
  const later = () => (vi.advanceTimersByTime(1000), list());
  const instructions = () => later().all.find(({ name }) => name === "one")?.instructions;

  const first = list();
  expect(later()).toBe(first);
  const file = home.write("specialists/deep/one.md", markdown(""));
  expect(list()).toBe(first);
  expect(instructions()).toBe("Do it.");
  home.write("specialists/deep/one.md", `${markdown("")}Twice.`);
  expect(instructions()).toBe("Do it.\nTwice.");
  rmSync(file);
  expect(instructions()).toBeUndefined();
});
