import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { answer } from "../scripts.ts";
import { test } from "./browser.ts";

test("undelivered answers are retried and dismissed, and each question shows its fate", async ({ open }) => {
  await using yard = await startYard({ script: answer });
  const page = await open(yard, "/deliveries");
  const row = (panel: string, text: string) =>
    page.getByRole("region", { name: panel }).getByRole("listitem").filter({ hasText: text });
  await page.getByText("Everything was delivered").waitFor();

  const [ada, bob] = [yard.user(1, "Ada"), yard.user(2, "Bob")];
  for (const user of [ada, bob]) user.hasBlockedBot = true;
  ada.says("night train");
  bob.says("tea");
  await yard.idle();
  await row("Undelivered", "re: night train")
    .getByText(/blocked/)
    .waitFor();
  for (const user of [ada, bob]) user.hasBlockedBot = false;

  await row("Undelivered", "re: night train").getByRole("button", { name: "Retry" }).click();
  await ada.sees("re: night train");
  await row("Undelivered", "re: tea").getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Dismiss" }).click();
  await page.getByText("Everything was delivered").waitFor();
  await row("Received lately", "Ada").getByText("sent", { exact: true }).waitFor();
  await row("Received lately", "Bob").getByText("dismissed").waitFor();
  expect(bob.received()).toEqual([]);

  await page.getByRole("searchbox").fill("night");
  await row("Received lately", "Bob").waitFor({ state: "detached" });
  await row("Received lately", "Ada").getByRole("link", { name: "Run" }).click();
  const [asked] = await yard.call("messages.list", { search: "night" });
  await page.waitForURL(`**/runs/${asked!.run!.id}`);
});
