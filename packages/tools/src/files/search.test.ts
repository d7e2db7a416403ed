import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { findLines, findPaths } from "./search.ts";
import { group, guest, owner, TestWorkspace } from "./workspace.fixture.ts";

const PROJECT = {
  ".env.md": "",
  ".git/a.md": "needle",
  "a.md": "one\nNeedle (x)\nthree\nneedle\nfive\nsix\n",
  "node_modules/x/a.md": "needle",
  "src/b.ts": "\uFEFFneedle\r\n",
  "src/deep/c.md": Buffer.from("\uFEFFneedle 日本", "utf16le"),
  "src/image.bin": "needle\0",
};

test("ls marks folders, and says how to see the rest", async () => {
  using space = new TestWorkspace(PROJECT);
  expect(await space.run("ls", { path: "src" })).toBe("b.ts\ndeep/\nimage.bin");
  expect(await space.run("ls", { limit: 2 })).toMatch(/^.env.md\n.git\/\n\n\[Entries 1-2 of 5.*offset 3/);
  expect(await space.run("read", { path: ".", offset: 3 })).toBe("a.md\nnode_modules/\nsrc/");
});

test.each([
  ["find", { pattern: "*.md" }, ".env.md\na.md\nsrc/deep/c.md"],
  ["find", { pattern: "./src/**/*.{ts,md}" }, "src/b.ts\nsrc/deep/c.md"],
  ["find", { pattern: "deep/*", path: "src/" }, "src/deep/c.md"],
  ["find", { pattern: "deep/" }, "src/deep/"],
  ["find", { pattern: "*.md", path: "node_modules" }, "node_modules/x/a.md"],
  ["find", { pattern: "*.py" }, "[Nothing matches.]"],
  ["grep", { pattern: "^needle" }, "a.md:4: needle\nsrc/b.ts:1: needle\nsrc/deep/c.md:1: needle 日本"],
  ["grep", { pattern: "needle$", glob: "!*.md" }, "src/b.ts:1: needle"],
  ["grep", { pattern: "needle", path: "src/b.ts", glob: "*.ts" }, "src/b.ts:1: needle"],
  ["grep", { pattern: "\\p{Script=Han}" }, "src/deep/c.md:1: needle 日本"],
  ["grep", { pattern: "e (x", literal: true }, "a.md:2: Needle (x)"],
  [
    "grep",
    { pattern: "needle", path: "a.md", ignoreCase: true, context: 1 },
    "a.md-1- one\na.md:2: Needle (x)\na.md-3- three\na.md:4: needle\na.md-5- five",
  ],
  [
    "grep",
    { pattern: "needle", limit: 1 },
    "a.md:4: needle\n\n[There are more than these 1. Raise limit or narrow the search.]",
  ],
])("%s %j", async (tool, args, expected) => {
  using space = new TestWorkspace(PROJECT);
  expect(await space.run(tool, args)).toBe(expected);
});

test.each([
  ["ls", { path: "a.md" }, "it is a file"],
  ["ls", { path: ".." }, "outside the workspace"],
  ["find", { pattern: "../*" }, "Put the folder in path"],
  ["find", { pattern: "*", path: "missing" }, "does not exist"],
  ["grep", { pattern: "(" }, "set literal"],
  ["grep", { pattern: "x", path: "src/image.bin" }, "binary file"],
])("%s %j is refused with the cause", async (tool, args, cause) => {
  using space = new TestWorkspace(PROJECT);
  await expect(space.run(tool, args)).rejects.toThrow(cause);
});

test("grep names what it could not search, and gives a column that read takes", async () => {
  using space = new TestWorkspace({ huge: "", long: `${"x".repeat(90_000)}needle` });
  truncateSync(space.path("huge"), 2 ** 31);
  execFileSync("mkfifo", [space.path("pipe")]);
  const part = `${"x".repeat(100)}needle`;
  expect(await space.run("grep", { pattern: "needle" })).toBe(
    `long:1: [from column 89901] ${part}\n\n[Not searched, being too large or unreadable: huge, pipe]`,
  );
  expect(await space.run("read", { path: "long", column: 89_901 })).toBe(part);
});

test.each(["ls", "find", "grep"])("%s stays below the size at which results are clipped", async (tool) => {
  using space = new TestWorkspace(Object.fromEntries(Array.from({ length: 90 }, (_, n) => ["f".repeat(50) + n, "f"])));
  space.maxResultChars = 2000;
  const output = (await space.run(tool, { pattern: "f*" })) as string;
  expect(output.length).toBeLessThanOrEqual(2000);
  expect(output).toMatch(/To go on|more than fit/);
});

describe("an audience sees only what it may read", () => {
  function household() {
    const space = new TestWorkspace({
      "MEMORY.md": "secret",
      "groups/telegram-2/ours": "secret",
      "notes/diary/day": "secret",
      "notes/open": "secret",
      "people/telegram-2/mine": "secret",
      "people/telegram-3/theirs": "secret",
    });
    space.link("memory", "notes/diary");
    space.link("notes/circle", "circle");
    space.link("notes/out", "../../workspace-other");
    space.link("notes/out-file", "../../workspace-other/secret.txt");
    space.link("notes/peek", "../people/telegram-3/theirs");
    space.link("notes/up", "..");
    return space;
  }

  test.each([
    [owner, ["MEMORY.md", "notes/open", "notes/diary/day"]],
    [guest, ["notes/open", "people/telegram-2/mine"]],
    [group, ["groups/telegram-2/ours", "notes/open"]],
  ])("grep for %j", async (audience, paths) => {
    using space = household();
    const expected = paths.map((path) => `${path}:1: secret`).join("\n");
    expect(await space.run("grep", { pattern: "secret" }, audience)).toBe(expected);
  });

  test("nor do names or counts show, even by way of a link", async () => {
    using space = household();
    expect(await space.run("find", { pattern: "*", limit: 7 }, guest)).toBe(
      "groups/\nnotes/\npeople/\nnotes/open\nnotes/up/\npeople/telegram-2/\npeople/telegram-2/mine",
    );
    for (const tool of ["ls", "read"]) {
      expect(await space.run(tool, { path: "notes", limit: 2 }, guest)).toBe("open\nup/");
      expect(await space.run(tool, { path: "notes/up" }, guest)).toBe("groups/\nnotes/\npeople/");
      expect(await space.run(tool, { path: "notes/up/people" }, guest)).toBe("telegram-2/");
    }
    await expect(space.run("grep", { pattern: ".", path: "notes/diary" }, guest)).rejects.toThrow("private");
  });
});

describe("a pattern that would run for years", () => {
  const files = { ["a".repeat(200)]: `${"a".repeat(200)}!` };
  const query = { path: ".", limit: 10 };

  test("ends at the time limit", async () => {
    using space = new TestWorkspace(files);
    expect(await findLines(space.context(), { ...query, pattern: "(a+)+$" }, 300)).toContain("ran out of time");
    expect(await findPaths(space.context(), { ...query, glob: `${"*a".repeat(20)}b` }, 300)).toContain("out of time");
  });

  test("lets timers fire, and can be cancelled", async () => {
    using space = new TestWorkspace(files);
    const stop = new AbortController();
    const search = findLines({ ...space.context(), signal: stop.signal }, { ...query, pattern: "(a+)+$" }, 3_600_000);
    await sleep(200);
    stop.abort(new Error("Stopped"));
    await expect(search).rejects.toThrow("Stopped");
  });
});
