import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { test } from "./browser.ts";

test("the switch pauses, the banner follows to other views and resumes, and usage shows what is left", async ({
  open,
}) => {
  await using yard = await startYard({
    script: () => ({ text: "Hi", usage: { input: 10_000, output: 0 } }),
    config: (config) => (config.models.providers.stub.models[0]!.cost = { input: 100, output: 0 }),
  });
  const page = await open(yard, "/");
  const banner = page.getByRole("alert").filter({ hasText: "paused" });
  await page.getByRole("switch", { name: "Pause all model calls" }).click();
  await banner.waitFor();
  await yard.call("chat.send", { text: "Plan the trip" });
  await page.getByRole("link", { name: "Usage" }).click();
  await page.getByText("$20.00 left of $20.00").waitFor();
  expect(yard.model.requests).toEqual([]);

  await banner.getByRole("button", { name: "Resume" }).click();
  await banner.waitFor({ state: "detached" });
  await page.getByText("$19.00 left of $20.00").waitFor();
  await page.getByRole("region", { name: "Costliest work" }).getByRole("link", { name: "Plan the trip" }).waitFor();
});
