import { openSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { PromptFiles } from "./prompt-files.ts";
import { guest, owner, TestWorkspace } from "./workspace.fixture.ts";

vi.mock("node:fs", { spy: true });

test("files come clean and in order, without the missing, blank and binary", () => {
  using space = new TestWorkspace({ a: "\uFEFFone\r\ntwo", b: "b", blank: " \r\n", binary: "\0", "folder/x": "x" });
  const names = ["b", "missing", "blank", "binary", "folder", "b/inner", "a"];
  expect(new PromptFiles().read(space.root, owner, names)).toEqual([
    { path: "b", text: "b" },
    { path: "a", text: "one\ntwo" },
  ]);
});

test("an unchanged file is not opened again, and a change shows at once", () => {
  using space = new TestWorkspace({ a: "one" });
  const files = new PromptFiles();
  const read = () => files.read(space.root, owner, ["a"])[0]?.text;
  read();
  vi.mocked(openSync).mockClear();
  expect(read()).toBe("one");
  expect(openSync).not.toHaveBeenCalled();

  space.put("a", "three");
  expect(read()).toBe("three");
  rmSync(space.path("a"));
  expect(read()).toBeUndefined();
});

test("a cached file is not given to another audience", () => {
  using space = new TestWorkspace({ "MEMORY.md": "private" });
  const files = new PromptFiles();
  expect(files.read(space.root, owner, ["MEMORY.md"])).toHaveLength(1);
  expect(files.read(space.root, guest, ["MEMORY.md"])).toEqual([]);
});

test.each(["../workspace-other/secret.txt", "MEMORY.md", "people/other/USER.md", "AGENTS.md"])(
  "a file that becomes a link to %s is left out",
  (target) => {
    using space = new TestWorkspace({ "AGENTS.md": "public", "MEMORY.md": "secret", "people/other/USER.md": "secret" });
    const files = new PromptFiles();
    expect(files.read(space.root, guest, ["AGENTS.md"])).toHaveLength(1);
    space.link("AGENTS.md", target);
    expect(files.read(space.root, guest, ["AGENTS.md"])).toEqual([]);
  },
);

test("a huge file gives its first megabyte, in whole characters", () => {
  using space = new TestWorkspace({ a: "字".repeat(400_000) });
  expect(new PromptFiles().read(space.root, owner, ["a"])[0]?.text).toBe("字".repeat(Math.floor(2 ** 20 / 3)));
});

test("the cache forgets the oldest file when it is full", () => {
  const names = ["a", "b", "c", "d", "e"];
  using space = new TestWorkspace(Object.fromEntries(names.map((name) => [name, name.repeat(2 ** 20)])));
  const files = new PromptFiles();
  files.read(space.root, owner, names);
  vi.mocked(openSync).mockClear();
  files.read(space.root, owner, ["e", "a"]);
  expect(vi.mocked(openSync).mock.calls.map(([path]) => path)).toEqual([expect.stringMatching(/\/a$/)]);
});
