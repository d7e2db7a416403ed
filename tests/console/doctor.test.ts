import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { test } from "./browser.ts";

test("the doctor shows what needs no network at once, and asks models and channels on demand", async ({ open }) => {
  await using yard = await startYard({ script: () => ({ error: { status: 401 } }) });
  const page = await open(yard, "/doctor");
  const area = (name: string) => page.getByRole("region", { name });
  await area("Security").getByText("Use pairing or allowlist.").waitFor();
  await area("Models").getByText("Not asked").waitFor();
  expect(yard.model.requests).toEqual([]);

  await page.getByRole("button", { name: "Run all checks" }).click();
  await area("Models").getByText("did not accept the API key").waitFor();
  await area("Channels").getByText(`@${yard.bot.username}`).waitFor();

  yard.model.script = () => "OK";
  await page.getByRole("button", { name: "Run again" }).click();
  await area("Models").getByText("Accepts the key").waitFor();
  expect(yard.model.requests).toHaveLength(2);
  expect(await page.content()).not.toContain(yard.bot.token);
});
