import { readFileSync } from "node:fs";
import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { answer } from "../scripts.ts";
import { test } from "./browser.ts";

test("a session can be downloaded, and its person erased after a look at what would go", async ({ open }) => {
  await using yard = await startYard({ script: answer });
  yard.user(7).says("hello");
  await yard.user(7).sees("re: hello");
  const page = await open(yard, "/sessions?key=agent:main:telegram:direct:7");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download as Markdown" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("agent-main-telegram-direct-7.md");
  expect(readFileSync(await download.path(), "utf8")).toContain("```text\nre: hello\n```");

  await page.goto(`${yard.gateway.url}/pairing`);
  await page.getByLabel("Channel and id").fill("telegram:7");
  await page.getByRole("button", { name: "Show what would go" }).click();
  await page.getByRole("dialog").getByText("sessions (1)").waitFor();
  expect(await yard.call("sessions.list", {})).toHaveLength(1);
  await page.getByRole("button", { name: "Erase for good" }).click();
  await page.getByText("Their data is erased.").waitFor();
  expect(await yard.call("sessions.list", {})).toEqual([]);
});
