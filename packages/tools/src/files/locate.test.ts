import { readdirSync } from "node:fs";
import type { Audience } from "@switchyard/protocol";
import { describe, expect, test } from "vitest";
import { memoryFolder } from "./audience.ts";
import { group, guest, owner, TestWorkspace } from "./workspace.fixture.ts";

/** For read, write and edit: "ok", or the refusal. */
async function tryAll(space: TestWorkspace, path: string, audience: Audience = owner) {
  const args = { path, content: "text", edits: [{ oldText: "e", newText: "E" }] };
  const outcomes: string[] = [];
  for (const tool of ["read", "write", "edit"]) {
    outcomes.push(await space.run(tool, args, audience).then(() => "ok", String));
  }
  return outcomes;
}

const thrice = (text: string) => Array.from({ length: 3 }, () => expect.stringContaining(text));

describe("the workspace's bounds", () => {
  test.each([
    "../workspace-other/secret.txt",
    "a/../../workspace-other/new.txt",
    "<root>-other/secret.txt",
    "~/notes.txt",
    "to-file",
    "to-file/inner",
    "to-folder/secret.txt",
    "to-folder/new/deep.txt",
    "dangling",
    "dangling/inner",
    "to-dangling",
  ])("%s is refused", async (path) => {
    using space = new TestWorkspace();
    space.link("to-file", "../workspace-other/secret.txt");
    space.link("to-folder", space.path("../workspace-other"));
    space.link("dangling", "../workspace-other/new.txt");
    space.link("to-dangling", "dangling");

    expect(await tryAll(space, path.replace("<root>", space.root))).toEqual(thrice("outside the workspace"));
    expect(readdirSync(space.path("../workspace-other"))).toEqual(["secret.txt"]);
    expect(space.get("../workspace-other/secret.txt")).toBe("secret");
  });

  test("NUL and circles of links are named", async () => {
    using space = new TestWorkspace();
    space.link("loop", "loop");
    expect(await tryAll(space, "a\0b")).toEqual(thrice("NUL"));
    expect(await tryAll(space, "loop")).toEqual(thrice("circle"));
  });

  test("paths and links that stay inside work, in a workspace that is itself a link", async () => {
    using space = new TestWorkspace({ "..notes": "text" });
    space.link("../alias", "workspace");
    space.link("latest", "notes/new.md");
    await space.run("write", { path: space.path("../alias/latest"), content: "new" }, owner, space.path("../alias"));
    expect(space.get("notes/new.md")).toBe("new");
    expect(await tryAll(space, "a/../..notes")).toEqual(thrice("ok"));
  });
});

describe("audiences", () => {
  test.each([
    ["notes.md", "rw", "rw", "rw"],
    ["notes/MEMORY.md", "rw", "rw", "rw"],
    ["USER.md", "rw", "", ""],
    ["memory.MD", "rw", "", ""],
    ["U\u017FER.md", "rw", "", ""],
    ["Memory/today.md", "rw", "", ""],
    ["AGENTS.md", "rw", "r", "r"],
    ["soul.md", "rw", "r", "r"],
    ["IDENTITY.md", "rw", "r", "r"],
    ["skills/a/SKILL.md", "rw", "r", "r"],
    ["people/telegram-2/MEMORY.md", "", "rw", ""],
    ["PEOPLE/telegram-22/MEMORY.md", "", "", ""],
    ["groups/telegram-2/memory/today.md", "", "", "rw"],
    ["people/telegram-2/../../MEMORY.md", "rw", "", ""],
    [".switchyard-draft-1", "", "", ""],
  ])("%s: owner %j, guest %j, group %j", async (path, ...expected) => {
    using space = new TestWorkspace();
    const letters = { "true,true,true": "rw", "true,false,false": "r", "false,false,false": "" };
    const rights = [];
    for (const audience of [owner, guest, group]) {
      space.put(path, "text");
      const outcomes = (await tryAll(space, path, audience)).map((outcome) => outcome === "ok");
      rights.push(letters[outcomes.join() as keyof typeof letters]);
    }
    expect(rights).toEqual(expected);
  });

  test("a refusal names the path to use instead", async () => {
    using space = new TestWorkspace();
    expect(await tryAll(space, "memory/a.md", guest)).toEqual(thrice("Use people/telegram-2/memory/a.md"));
    expect(await tryAll(space, "people/telegram-2/x", group)).toEqual(thrice("groups/telegram-2/MEMORY.md"));
    await expect(space.run("write", { path: "people", content: "" }, guest)).rejects.toThrow("people/telegram-2/");
    expect([owner, guest, group].map(memoryFolder)).toEqual(["", "people/telegram-2/", "groups/telegram-2/"]);
  });

  test("a link grants nothing, in either direction", async () => {
    using space = new TestWorkspace({ "MEMORY.md": "text", "CLAUDE.md": "text", "vault/a.md": "text" });
    space.link("people/telegram-2/peek", "../../MEMORY.md");
    space.link("AGENTS.md", "CLAUDE.md");
    space.link("memory", "vault");
    expect(await tryAll(space, "people/telegram-2/peek", guest)).toEqual(thrice("private to the owner"));
    expect(await tryAll(space, "vault/a.md", guest)).toEqual(thrice("private to the owner"));
    expect(await tryAll(space, "CLAUDE.md", guest)).toEqual(["ok", ...thrice("only the owner").slice(1)]);
  });

  test("listings hide what is another's", async () => {
    const paths = ["AGENTS.md", "MEMORY.md", "memory/a", "people/telegram-2/a", "people/telegram-3/a"];
    using space = new TestWorkspace(Object.fromEntries(paths.map((path) => [path, ""])));
    expect(await space.run("read", { path: "." }, guest)).toBe("AGENTS.md\npeople/");
    expect(await space.run("read", { path: "people" }, guest)).toBe("telegram-2/");
    expect(await space.run("read", { path: "people" }, group)).toBe("[The folder is empty.]");
  });
});

describe("git's data and copies of memory", () => {
  test.each([".git/config", "repo/.git/hooks/pre-commit", "repo/.GIT/config", "checkout/.git", "shortcut/config"])(
    "not even the owner can change %s",
    async (path) => {
      using space = new TestWorkspace({ "repo/.git/config": "e" });
      space.link("shortcut", "repo/.git");
      expect((await tryAll(space, path)).slice(1)).toEqual(thrice("file tools change nothing there").slice(1));
      expect(space.get("repo/.git/config")).toBe("e");
    },
  );

  test("only the owner finds the workspace's history, or a backup of the owner's memory", async () => {
    const backups = ["MEMORY.md~", "MEMORY.md.bak", ".MEMORY.md.swp", "#USER.md#", "USER.bak", "MEMORY copy.md"];
    const hidden = [...backups, "MEMORY (1).md", "memory.old/day.md", ".git/COMMIT_EDITMSG"];
    const shared = [".gitignore", "memory-leak.md", "memory.ts", "repo/MEMORY.md~", "user.mdx"];
    using space = new TestWorkspace(Object.fromEntries([...hidden, ...shared].map((path) => [path, "text"])));
    for (const path of hidden) {
      expect(await space.run("read", { path })).toBe("text");
      expect(await tryAll(space, path, guest)).toEqual(thrice("private"));
    }
    const found = ((await space.run("grep", { pattern: "text" }, group)) as string).split("\n");
    expect(found.map((line) => line.split(":")[0]).sort()).toEqual(shared);
  });
});
