import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { PIXEL_PNG, put, withAgents } from "../home.fixture.ts";
import { test } from "./browser.ts";

test("an agent shows its models and tools, and its files can be browsed, seen and downloaded", async ({ open }) => {
  const description = "<img src=x onerror=alert(1)>";
  await using yard = await startYard({ config: withAgents({ ops: { description, tools: { allow: ["read"] } } }) });
  put(yard.workspace("ops"), "my charts/a&b.png", PIXEL_PNG);
  const page = await open(yard, "/agents");

  await page.getByRole("link", { name: description }).click();
  await page.getByRole("link", { name: "my charts" }).click();
  expect(await page.getByRole("definition").allTextContents()).toEqual(expect.arrayContaining(["stub/ops", "read"]));
  await page.getByRole("link", { name: "a&b.png" }).click();
  await page.reload();

  const width = await page.getByAltText("my charts/a&b.png").evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    return image.naturalWidth;
  });
  expect(width).toBe(1);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  expect([download.suggestedFilename(), readFileSync(await download.path())]).toEqual(["a&b.png", PIXEL_PNG]);
});

test("a save keeps the file's line endings, and never overwrites a change that was not seen", async ({ open }) => {
  await using yard = await startYard();
  const onDisk = () => readFileSync(join(yard.workspace(), "notes.md"), "utf8");
  put(yard.workspace(), "notes.md", "one\r\ntwo");
  const page = await open(yard, "/agents/main?file=notes.md");
  async function typeAtEnd(text: string) {
    await page.getByRole("textbox", { name: "notes.md" }).press("ControlOrMeta+End");
    await page.keyboard.insertText(text);
  }

  await typeAtEnd(" and a half");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("The file was saved").waitFor();
  expect(onDisk()).toBe("one\r\ntwo and a half");

  const asksBeforeClosing = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await asksBeforeClosing()).toBe(false);
  await typeAtEnd(", mine");
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  expect(await asksBeforeClosing()).toBe(true);
  await page.goBack();
  await page.getByRole("textbox", { name: "notes.md" }).getByText("mine").click();
  put(yard.workspace(), "notes.md", "one\r\ntheirs");
  await page.keyboard.press("ControlOrMeta+s");
  await page.getByText("You both changed the same lines").waitFor();
  expect(onDisk()).toBe("one\r\ntheirs");

  await page.getByRole("button", { name: "Keep only mine" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(onDisk, { timeout: 30_000 }).toBe("one\r\ntwo and a half, mine");
});
