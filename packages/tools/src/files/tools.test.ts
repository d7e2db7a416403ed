import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fileTools } from "./index.ts";
import { TestWorkspace } from "./workspace.fixture.ts";

const PNG = Buffer.from("89504e470d0a1a0a0000000d", "hex");
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test("only edit is unsafe to repeat", () => {
  expect(fileTools.filter((tool) => !tool.repeatable).map((tool) => tool.name)).toEqual(["edit"]);
});

describe("read", () => {
  test.each(["é\nb\n", "\uFEFFé\r\nb\r\n", utf16("é\r\nb"), utf16("é\nb").swap16()])(
    "form %# reads clean",
    async (saved) => {
      using space = new TestWorkspace({ file: saved });
      expect(await space.run("read", { path: "file" })).toBe("é\nb");
    },
  );

  test("offset and limit choose lines", async () => {
    using space = new TestWorkspace({ file: "a\nb\nc\nd\n" });
    expect(await space.run("read", { path: "file", offset: 2, limit: 2 })).toBe(
      "b\nc\n\n[Lines 2-3 of 4. To go on, read with offset 4.]",
    );
    await expect(space.run("read", { path: "file", offset: 5 })).rejects.toThrow("offset from 1 to 4");
  });

  test.each([1, 100])("the markers lead through a long file with lines of width %i", async (width) => {
    const text = Array.from({ length: 5000 }, (_, index) => String(index).padEnd(width, ".")).join("\n");
    using space = new TestWorkspace({ file: text });
    const pages: string[] = [];
    for (let offset = 1; offset > 0; ) {
      const [page, marker] = ((await space.run("read", { path: "file", offset })) as string).split("\n\n");
      pages.push(page!);
      offset = Number(marker?.match(/offset (\d+)/)?.[1] ?? 0);
    }
    expect(pages.join("\n")).toBe(text);
    expect(pages.filter((page) => page.length > 30_000 || page.split("\n").length > 2000)).toEqual([]);
  });

  test.each([2000, 40_000])("pages of at most %i lead through huge lines, cut between characters", async (maxChars) => {
    const text = `short\na${"😀".repeat(20_000)}\n${"b".repeat(70_000)}\nend`;
    using space = new TestWorkspace({ file: text });
    space.maxResultChars = maxChars;
    let seen = "";
    for (let place: object | undefined = {}; place; ) {
      const output = (await space.run("read", { path: "file", ...place })) as string;
      expect(output.length).toBeLessThanOrEqual(maxChars);
      expect(output.isWellFormed()).toBe(true);
      const [, offset, column] = output.match(/offset (\d+)(?: and column (\d+))?/) ?? [];
      seen += output.split("\n\n")[0] + (offset && !column ? "\n" : "");
      place = offset ? { offset: Number(offset), column: Number(column ?? 1) } : undefined;
    }
    expect(seen).toBe(text);
    await expect(space.run("read", { path: "file", column: 6 })).rejects.toThrow("only 5 characters");
  });

  test.each([
    ["image/png", PNG],
    ["image/jpeg", Buffer.from("ffd8ffe0", "hex")],
    ["image/gif", Buffer.from("GIF89a\0")],
    ["image/webp", Buffer.from("RIFF\0\0\0\0WEBP")],
  ])("%s is known by its content", async (mediaType, bytes) => {
    using space = new TestWorkspace({ "a.png": bytes });
    const image = { type: "image", mediaType, base64: bytes.toString("base64") };
    expect(await space.run("read", { path: "a.png" })).toContainEqual(image);
  });

  test("folders are listed, and emptiness is stated", async () => {
    using space = new TestWorkspace({ "b/c": "", a: "" });
    expect(await space.run("read", { path: "." })).toBe("a\nb/");
    expect(await space.run("read", { path: "a" })).toBe("[The file is empty.]");
  });

  test.each([
    ["missing", "does not exist"],
    ["binary", "binary file of 3 bytes"],
    ["binary/inner", "is a file, not a folder"],
    ["pipe", "pipe, socket or device"],
    ["huge", "limit is 10 MB"],
    ["poster.png", "larger than 3.5 MB"],
    ["n".repeat(300), "name is too long"],
  ])("refusal %# names its cause", async (path, cause) => {
    using space = new TestWorkspace({ binary: Buffer.of(1, 0, 2), huge: "", "poster.png": PNG });
    execFileSync("mkfifo", [space.path("pipe")]);
    truncateSync(space.path("huge"), 2 ** 31);
    truncateSync(space.path("poster.png"), 2 ** 22);
    await expect(space.run("read", { path })).rejects.toThrow(cause);
  });
});

describe("write", () => {
  test("creates folders and leaves no draft", async () => {
    using space = new TestWorkspace();
    expect(await space.run("write", { path: "a/b/c.md", content: "é" })).toBe("Wrote 2 bytes to a/b/c.md.");
    expect(space.get("a/b/c.md")).toBe("é");
    expect(readdirSync(space.path("a/b"))).toEqual(["c.md"]);
  });

  test.each([0o600, 0o777])("swaps in a whole new file with the old mode %i", async (mode) => {
    using space = new TestWorkspace({ file: "old" });
    chmodSync(space.path("file"), mode);
    const before = statSync(space.path("file"));
    await space.run("write", { path: "file", content: "new" });
    const after = statSync(space.path("file"));
    expect([space.get("file"), after.mode]).toEqual(["new", before.mode]);
    expect(after.ino).not.toBe(before.ino);
  });

  test.each([".", "folder", "new/", "folder/file/inner"])("refuses %s", async (path) => {
    using space = new TestWorkspace({ "folder/file": "kept" });
    await expect(space.run("write", { path, content: "x" })).rejects.toThrow(/^Cannot write .*a folder/);
    expect(space.get("folder/file")).toBe("kept");
  });
});

describe("edit", () => {
  const edit = (space: TestWorkspace, ...pairs: string[][]) =>
    space.run("edit", { path: "file", edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) });

  test("every edit is matched against the file as it was, and `$&` stays text", async () => {
    using space = new TestWorkspace({ file: "one two" });
    await edit(space, ["two", "one $& $1"], ["one", "two"]);
    expect(space.get("file")).toBe("two one $& $1");
  });

  test.each([
    ["absent", "edit 2 is not in it"],
    ["aa", "edit 2 occurs more than once"],
    ["ne t", "edits 1 and 2 overlap"],
  ])("nothing changes when the second edit is %j", async (oldText, cause) => {
    using space = new TestWorkspace({ file: "one two aaa" });
    await expect(edit(space, ["one", "1"], [oldText, "2"])).rejects.toThrow(cause);
    expect(space.get("file")).toBe("one two aaa");
  });

  test.each([
    [Buffer.from("\uFEFFa\r\nb\r\nc\r\n"), Buffer.from("\uFEFFa\r\nx\r\ny\r\n")],
    [Buffer.from("0\r\na\nb\nc\n"), Buffer.from("0\r\na\nx\ny\n")],
    [utf16("a\r\nb\r\nc"), utf16("a\r\nx\r\ny")],
    [utf16("a\nb\nc").swap16(), utf16("a\nx\ny").swap16()],
  ])("file form %# is kept", async (before, after) => {
    using space = new TestWorkspace({ file: before });
    await edit(space, ["\nb\nc", "\nx\ny"]);
    expect(readFileSync(space.path("file"))).toEqual(after);
  });

  test("a file in another encoding is not damaged", async () => {
    using space = new TestWorkspace({ file: Buffer.from("café one", "latin1") });
    await expect(edit(space, ["one", "two"])).rejects.toThrow("would damage it");
  });

  test("edits made at the same time all survive", async () => {
    const letters = "abcdefghij".split("");
    using space = new TestWorkspace({ file: letters.join("") });
    await Promise.all(letters.map((letter) => edit(space, [letter, letter.toUpperCase()])));
    expect(space.get("file")).toBe("ABCDEFGHIJ");
  });
});
