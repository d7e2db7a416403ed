import { readdirSync, statSync } from "node:fs";
import { ToolError } from "@switchyard/agent";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadFile, saveAttachment } from "./attachments.ts";
import { imagePart, MAX_IMAGE_BYTES } from "./media.ts";
import { group, guest, owner, TestWorkspace } from "./workspace.fixture.ts";

const PNG = Buffer.from("89504e470d0a1a0a0000", "hex");
const OVER_LIMIT = Buffer.alloc(10 * 1024 * 1024 + 1);
const scope = (workspace: TestWorkspace, audience = guest) => ({ workspace: workspace.root, audience });
const file = (name: string, bytes: Uint8Array = Buffer.from("hello")) => ({ name, mediaType: "text/plain", bytes });

test.each([
  [owner, "people/telegram-1"],
  [guest, "people/telegram-2"],
  [group, "groups/telegram-2"],
])("only the audience that sent a file can read it: %o", async (audience, folder) => {
  using workspace = new TestWorkspace();
  const path = saveAttachment(scope(workspace, audience), "7", file("a.txt"));
  expect(path).toBe(`${folder}/inbox/7-a.txt`);
  expect(await workspace.run("read", { path }, audience)).toBe("hello");
  for (const other of [owner, guest, group].filter((candidate) => candidate !== audience)) {
    await expect(workspace.run("read", { path }, other)).rejects.toThrow("kept for other people");
    expect(() => loadFile(scope(workspace, other), path)).toThrow("kept for other people");
  }
});

test.each([
  ["../../AGENTS.md", "AGENTS.md"],
  ["C:\\Users\\ada\\Q3 report (final).pdf ", "Q3_report_final.pdf"],
  ["a\0b\n\u202E⟦c⟧.txt", "a_b_c.txt"],
  ["отчёт-報告-हिन्दी.tar.gz", "отчёт-報告-हिन्दी.tar.gz"],
  [`${"報".repeat(300)}.docx`, `${"報".repeat(40)}.docx`],
  ["🎉.png", "file.png"],
  ["..", "file"],
  ["", "file"],
])("the name %j is made safe", (given, saved) => {
  using workspace = new TestWorkspace();
  expect(saveAttachment(scope(workspace), "7", file(given))).toBe(`people/telegram-2/inbox/7-${saved}`);
});

test("any prefix and name give a file directly in the inbox", () => {
  using workspace = new TestWorkspace();
  const text = fc.oneof(
    fc.string({ unit: "binary", size: "large" }),
    fc.string({ unit: fc.constantFrom(".", "/", "\\", "a") }),
  );
  fc.assert(
    fc.property(text, text, (prefix, name) => {
      const path = saveAttachment(scope(workspace), prefix, file(name));
      expect(path).toMatch(/^people\/telegram-2\/inbox\/[^/\\\p{C}]+$/u);
      expect(workspace.get(path)).toBe("hello");
    }),
    { numRuns: 40 },
  );
});

test("saving again leaves one file, which may be larger than the tools read", () => {
  using workspace = new TestWorkspace();
  saveAttachment(scope(workspace), "7", file("a.zip"));
  const path = saveAttachment(scope(workspace), "7", file("a.zip", OVER_LIMIT));
  expect(readdirSync(workspace.path("people/telegram-2/inbox"))).toEqual(["7-a.zip"]);
  expect(statSync(workspace.path(path)).size).toBe(OVER_LIMIT.length);
});

test.each([
  ["../workspace-other", "outside the workspace"],
  ["memory", "private to the owner"],
])("an inbox that is a link to %s is refused", (target, reason) => {
  using workspace = new TestWorkspace({ "memory/secret.txt": "secret" });
  workspace.link("people/telegram-2/inbox", workspace.path(target));
  expect(() => saveAttachment(scope(workspace), "7", file("a.txt"))).toThrow(reason);
  expect(() => loadFile(scope(workspace), "people/telegram-2/inbox/secret.txt")).toThrow(reason);
  expect(readdirSync(workspace.path(target))).toEqual(["secret.txt"]);
});

test.each([
  ["chart.txt", PNG, "image/png"],
  ["Report.PDF", Buffer.from("%PDF-"), "application/pdf"],
  ["fake.png", Buffer.from("words"), "application/octet-stream"],
])("%s is loaded with its media type", (name, bytes, mediaType) => {
  using workspace = new TestWorkspace({ [`out/${name}`]: bytes });
  expect(loadFile(scope(workspace), `out/${name}`)).toEqual({ name, mediaType, bytes });
});

test.each([
  ["none.txt", "does not exist"],
  ["out", "it is a folder"],
  ["out/big.zip", "the limit is 10 MB"],
])("%s cannot be loaded", (path, reason) => {
  using workspace = new TestWorkspace({ "out/big.zip": OVER_LIMIT });
  expect(() => loadFile(scope(workspace), path)).toThrow(ToolError);
  expect(() => loadFile(scope(workspace), path)).toThrow(reason);
});

test("only an image that providers take becomes a part", () => {
  const view = Uint8Array.of(0, ...PNG).subarray(1);
  expect(imagePart(view)).toEqual({ type: "image", mediaType: "image/png", base64: PNG.toString("base64") });
  expect(imagePart(Buffer.concat([PNG], MAX_IMAGE_BYTES))).toBeDefined();
  expect(imagePart(Buffer.concat([PNG], MAX_IMAGE_BYTES + 1))).toBeUndefined();
  expect(imagePart(Buffer.from("words"))).toBeUndefined();
});
