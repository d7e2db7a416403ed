import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { test } from "./browser.ts";

test("a team is started, addressed and stopped", async ({ open }) => {
  await using yard = await startYard({
    script: ({ lastUserText }) => (lastUserText.includes("Any news?") ? "None <b>yet</b>." : "Thinking."),
  });
  const page = await open(yard, "/teams");
  await page.getByLabel("Goal").fill("Why do logins fail?");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.getByLabel("Message", { exact: true }).fill("Any news?");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByText("None <b>yet</b>.").waitFor();
  expect(await page.getByRole("listitem").filter({ hasText: "Any news?" }).textContent()).toContain("lead (read)");
  expect(await page.getByRole("link", { name: "Its board" }).getAttribute("href")).toBe("/board?board=team-1");

  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
  await page.getByText("the operator stopped it.").waitFor();
});
