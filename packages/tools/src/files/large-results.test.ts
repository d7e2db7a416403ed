import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { clipResult, gapMarker } from "./large-results.ts";
import { group, guest, owner, TestWorkspace } from "./workspace.fixture.ts";

const LONG = `start\n${"😀".repeat(50_000)}\nend`;
const pathIn = (result: string) => /is in (\S+);/.exec(result)![1]!;

test("a result that fits is left alone", () => {
  using space = new TestWorkspace();
  expect(clipResult(space.context(), "x".repeat(40_000))).toBe("x".repeat(40_000));
  expect(readdirSync(space.root)).toEqual([]);
});

test("a longer one keeps its ends, and is whole in a file that only its audience can read", async () => {
  using space = new TestWorkspace();
  space.maxResultChars = 1001;
  const result = clipResult(space.context(guest), LONG);
  expect(result).toMatch(/^start\n.*\n\n\[Clipped: 99009 of 100010 characters.*\]\n\n.*\nend$/u);
  expect([result.length < 1200, result.isWellFormed()]).toEqual([true, true]);

  const path = pathIn(result);
  expect(space.get(path)).toBe(LONG);
  expect(await space.run("read", { path, offset: 3 }, guest)).toBe("end");
  for (const other of [owner, group]) {
    await expect(space.run("read", { path }, other)).rejects.toThrow("kept for other people");
    expect(await space.run("grep", { pattern: "end" }, other)).toBe("[Nothing matches.]");
  }
});

test("the oldest files make room", () => {
  const folder = "people/telegram-1/tool-results";
  using space = new TestWorkspace();
  for (let number = 10; number < 60; number += 1) space.put(`${folder}/0${number}.txt`, "");
  const path = pathIn(clipResult(space.context(), LONG));
  const names = readdirSync(space.path(folder)).filter((name) => name !== ".gitignore");
  expect([names.length, names.includes("010.txt"), space.get(path)]).toEqual([50, false, LONG]);
});

test("the marker says when the file could not be kept, or is too large to read", () => {
  using space = new TestWorkspace();
  space.link("people/telegram-1", "../../workspace-other");
  expect(clipResult(space.context(), LONG)).toMatch(/was not kept.*outside the workspace/);
  expect(readdirSync(space.path("../workspace-other"))).toEqual(["secret.txt"]);
  expect(clipResult(space.context(guest), "x".repeat(11 * 2 ** 20))).toContain("too large for read");
});

test("a result that has already lost its middle is not called whole", () => {
  using space = new TestWorkspace();
  const result = clipResult(space.context(), LONG + gapMarker(5) + LONG);
  expect(result).toContain("its middle is lost. The rest is in");
});
