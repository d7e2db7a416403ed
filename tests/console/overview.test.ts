import { eventually, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { test } from "./browser.ts";

test("spend, runs and what needs a person appear without a reload", async ({ open }) => {
  await using yard = await startYard({
    script: () => ({ text: "Hello.", usage: { input: 1000, output: 1000 } }),
    config(config) {
      config.models.providers.stub.models[0]!.cost = { input: 100, output: 150 };
      Object.assign(config.channels.telegram, { dmPolicy: "pairing", allowFrom: ["1"] });
    },
  });
  const page = await open(yard);
  const needs = page.getByRole("region", { name: "Needs you" });
  await needs.getByText("All clear").waitFor();
  expect(await page.getByText("Finish setting up").count()).toBe(0);

  yard.user(1).hasBlockedBot = true;
  yard.user(1).says("Good morning");
  yard.user(2).says("Let me in");
  await page.getByRole("region", { name: "Spent today" }).getByText("$0.25").waitFor();
  await page.getByRole("region", { name: "Recent runs" }).getByText("Good morning").waitFor();
  expect(await needs.getByRole("link", { name: "1 pairing request" }).getAttribute("href")).toBe("/pairing");
  expect(await needs.getByRole("link", { name: "1 undelivered message" }).getAttribute("href")).toBe("/deliveries");

  yard.writeConfig("agents: [");
  await needs.getByText("The last good version is serving").waitFor();
});

test("a channel that does not receive says why, and can be reconnected", async ({ open }) => {
  await using yard = await startYard();
  const page = await open(yard);
  const channels = page.getByRole("region", { name: "Channels" });
  await channels.getByText("receiving", { exact: true }).waitFor();

  const fault = yard.bot.refuses("getUpdates", { code: 401, description: "Unauthorized" }, { times: Infinity });
  yard.user(1).says("Hello");
  const problem = await eventually("a problem", async () => (await yard.call("channels.list", {}))[0]?.problem);
  await channels.getByText(problem).waitFor();

  fault.lift();
  await channels.getByRole("button", { name: "Reconnect" }).click();
  await channels.getByText("receiving", { exact: true }).waitFor();
  await expect
    .poll(() => yard.call("audit.list", { action: "channels.reconnect" }), { timeout: 30_000 })
    .toHaveLength(1);
});

test("a first start points to the guide", async ({ open }) => {
  await using yard = await startYard({
    config: (config) => Object.assign(config, { channels: {}, agents: {}, models: {} }),
  });
  const page = await open(yard);
  await page.getByText("A scripted demo model is answering. No chat app is connected.").waitFor();
  expect(await page.getByRole("link", { name: "Open the guide" }).getAttribute("href")).toBe("/setup");
});
