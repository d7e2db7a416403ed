import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { group, guest, owner, TestWorkspace } from "../files/workspace.fixture.ts";
import { listMemoryFiles } from "./files.ts";
import { appendDailyNote, appendNote } from "./notes.ts";

test("a note is added once, in the file's own encoding and line ending", () => {
  using workspace = new TestWorkspace({ "MEMORY.md": "\uFEFFlikes tea\r\nand jazz" });
  const scope = { workspace: workspace.root, audience: owner };
  for (const note of ["tea\ncake", "tea\ncake", "and jazz"]) appendNote(scope, "MEMORY.md", note);
  expect(workspace.get("MEMORY.md")).toBe("\uFEFFlikes tea\r\nand jazz\r\n\r\ntea\r\ncake\r\n");
  expect(appendDailyNote({ ...scope, audience: group }, "2031-05-06", "hi")).toBe(
    "groups/telegram-2/memory/2031-05-06.md",
  );
  expect(() => appendDailyNote(scope, "../x", "hi")).toThrow("YYYY-MM-DD");
});

test("the last twenty versions are kept, for their audience alone and out of search", async () => {
  const path = "people/telegram-2/MEMORY.md";
  const versions = "people/telegram-2/memory/.versions/MEMORY.md";
  using workspace = new TestWorkspace({ [path]: "v1" });
  for (let number = 1; number <= 22; number++) {
    await workspace.run("edit", { path, edits: [{ oldText: `v${number}`, newText: `v${number + 1}` }] }, guest);
  }
  expect(readdirSync(workspace.path(versions))).toHaveLength(20);
  expect(await workspace.run("read", { path: `${versions}/3.md` }, guest)).toBe("v3");
  await expect(workspace.run("read", { path: `${versions}/3.md` }, group)).rejects.toThrow("other people");
  expect(listMemoryFiles({ workspace: workspace.root, audience: guest }).files).toMatchObject([{ path }]);
});

test("a link in a circle is listed once, and one that leads outside is named", () => {
  using workspace = new TestWorkspace({ "memory/a.md": "a" });
  workspace.link("memory/again", ".");
  workspace.link("memory/out.md", "../../workspace-other/secret.txt");
  expect(listMemoryFiles({ workspace: workspace.root, audience: owner })).toMatchObject({
    files: [{ path: "memory/a.md" }],
    problems: [expect.stringContaining("memory/out.md leads outside")],
  });
});
