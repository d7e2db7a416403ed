import { startYard } from "@switchyard/testkit";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { bindUser, withAgents } from "../home.fixture.ts";
import { test } from "./browser.ts";

const picture = (page: Page) => page.getByRole("figure", { name: "Routes" });
const litPath = (page: Page) => picture(page).locator("[aria-current=true] strong").allTextContents();
const result = (page: Page, text: string) => page.getByRole("status", { name: "Result" }).getByText(text).waitFor();

test("the tester says who wins and why, lights the path, and follows the address and the file", async ({ open }) => {
  await using yard = await startYard({
    config(config, self) {
      withAgents({ ops: {}, support: {} })(config, self);
      config.bindings = [
        { agentId: "support", match: { channel: "telegram" } },
        bindUser("ops", 7),
        bindUser("ops", 8),
      ];
    },
  });
  const page = await open(yard, "/routing");

  await page.getByLabel("Sender id").fill("7");
  await page.keyboard.press("Enter");
  await result(page, "Goes to ops");

  await expect.poll(() => litPath(page), { timeout: 30_000 }).toEqual(["telegram", "direct 7", "ops"]);
  expect(await page.getByRole("row").allTextContents()).toEqual([
    expect.stringMatching(/^direct 7 → opsWins/),
    expect.stringMatching(/Outranked.*bindings\[1\] is in a stronger tier/),
    expect.stringMatching(/No match.*it is for direct "8"/),
  ]);

  await picture(page).getByRole("link", { name: "every message" }).click();
  await result(page, "Goes to support");
  await page.goBack();
  await page.reload();
  await result(page, "Goes to ops");
  expect(await page.getByLabel("Sender id").inputValue()).toBe("7");

  yard.configure((config) => (config.bindings = []));
  await result(page, "takes the default route");
  await expect.poll(() => litPath(page), { timeout: 30_000 }).toEqual(["telegram", "Default route", "main"]);
});

test("thousands of bindings fit on a phone, and any of them can be found", async ({ open }) => {
  await using yard = await startYard({
    config(config, self) {
      withAgents({ ops: {} })(config, self);
      config.bindings = Array.from({ length: 2000 }, (_, index) => bindUser("ops", 10_000 + index));
    },
  });
  const page = await open(yard, "/routing?channel=telegram&peer=11999", { viewport: { width: 375, height: 740 } });

  await result(page, "bindings[1999] wins");
  await picture(page).getByText("1,999 bindings").waitFor();
  expect(await page.getByRole("row").count()).toBe(20);
  expect(await page.locator("#content").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);

  await page.getByLabel("Find a binding").fill("10777");
  await page.getByRole("row", { name: "direct 10777" }).waitFor();
  expect(await page.getByRole("row").allTextContents()).toEqual([expect.stringContaining("No match")]);
});
