import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { memoryGetTool } from "../memory/get.ts";
import { appendNote } from "../memory/notes.ts";
import { loadFile } from "./attachments.ts";
import { clipResult } from "./large-results.ts";
import { guest, TestWorkspace } from "./workspace.fixture.ts";

const write = (workspace: TestWorkspace, path: string) => workspace.run("write", { path, content: "new" });

test("only owned paths can be changed, whether or not they exist", async () => {
  using workspace = new TestWorkspace({ "src/a.ts": "old", "docs/a.md": "old" });
  workspace.limits = { ownedPaths: ["docs", "new/one.txt", "alias"] };
  workspace.link("docs/out", "../src");
  workspace.link("alias", "src");
  for (const path of ["docs/a.md", "./docs//b/c.md", "new/one.txt", workspace.path("docs/d.md")])
    await write(workspace, path);
  for (const path of ["src/a.ts", "docs/../src/a.ts", "docs/out/a.ts", "alias/a.ts", "docs-old/a", "new/two.txt"]) {
    await expect(write(workspace, path)).rejects.toThrow("owns only: docs, new/one.txt, alias.");
  }
  workspace.limits = { ownedPaths: [] };
  const edit = { path: "src/a.ts", edits: [{ oldText: "old", newText: "new" }] };
  await expect(workspace.run("edit", edit)).rejects.toThrow("read-only");
  expect(await workspace.run("read", { path: "src/a.ts" })).toBe("old");
});

test("a forbidden path is refused by any spelling or link", async () => {
  using workspace = new TestWorkspace({ "src/keys/a": "old", "real/b": "old" });
  workspace.limits = { ownedPaths: ["."], forbiddenPaths: ["src/keys", "linked"] };
  workspace.link("way", "src/keys");
  workspace.link("linked", "real");
  for (const path of ["src/keys/a", "SRC/Keys/a", "src/keys/new", "way/a", "linked/b", "real/b"]) {
    await expect(write(workspace, path)).rejects.toThrow("forbids changes");
  }
  await write(workspace, "src/keys.md");
});

test("a leaf cannot change its audience's memory", async () => {
  using workspace = new TestWorkspace({ "notes.md": "old" });
  workspace.limits = { keepsMemory: true };
  workspace.link("USER.md", "notes.md");
  for (const path of ["memory.MD", "memory/a.md", "notes.md"]) {
    await expect(write(workspace, path)).rejects.toThrow("may not change memory");
  }
  const own = { path: "people/telegram-2/MEMORY.md", content: "" };
  await expect(workspace.run("write", own, guest)).rejects.toThrow("may not change memory");
});

test("a working folder is all that a task sees, apart from memory and its clipped results", async () => {
  using workspace = new TestWorkspace({ "job/src/a.txt": "needle", "other.txt": "needle" });
  workspace.limits = { folder: "job" };
  workspace.link("job/out", "../other.txt");
  const context = { ...workspace.context(), maxResultChars: 100 };
  await write(workspace, "MEMORY.md");
  expect([workspace.get("job/MEMORY.md"), existsSync(workspace.path("MEMORY.md"))]).toEqual(["new", false]);
  expect(await workspace.run("ls", {})).toBe("MEMORY.md\nsrc/");
  expect(await workspace.run("grep", { pattern: "needle" })).toMatch(/^src\/a\.txt:1:\s?needle$/);
  expect(await workspace.run("find", { pattern: "*.txt", path: "src" })).toBe("src/a.txt");
  for (const path of ["../other.txt", "out", workspace.path("other.txt")]) {
    expect(() => loadFile(context, path)).toThrow("outside this task's working folder");
  }
  appendNote(context, "MEMORY.md", "A fact.");
  expect(await memoryGetTool.run({ path: "MEMORY.md" }, workspace.context())).toBe("A fact.");

  workspace.limits = { folder: "job", ownedPaths: [] };
  const path = /is in (\S+);/.exec(clipResult({ ...context, limits: workspace.limits }, "x".repeat(200)))![1]!;
  expect(await workspace.run("read", { path })).toBe("x".repeat(200));
  expect(await workspace.run("grep", { path, pattern: "x" })).toContain("x".repeat(200));
  await expect(workspace.run("ls", { path: `${path}/..` })).rejects.toThrow("outside");
});
