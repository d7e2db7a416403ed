import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { answer } from "../scripts.ts";
import { test } from "./browser.ts";

test("a schedule is made, run, disabled and removed, and a heartbeat is the file's", async ({ open }) => {
  await using yard = await startYard({
    script: answer,
    config: (config) => {
      config.agents.defaults.heartbeat = { every: "2h" };
      config.agents.list = [
        { id: "archivist", heartbeat: { every: "0m" } },
        { id: "main", default: true },
      ];
    },
  });
  const page = await open(yard, "/schedules");
  const row = (text: string) => page.getByRole("listitem").filter({ hasText: text });
  await row("Heartbeat").getByRole("link", { name: "Change it in the configuration" }).waitFor();
  expect(await row("Heartbeat").getByRole("button").allTextContents()).toEqual(["History", "Run now"]);

  await page.getByRole("button", { name: "New schedule" }).click();
  const form = page.getByRole("dialog");
  expect(await form.getByLabel("Agent").inputValue()).toBe("main");
  await form.getByLabel("What to do").fill("Summarise the news");
  await form.getByLabel("Name").fill("Digest");
  await form.getByLabel("Cron expression").fill("0 25 1 1 *");
  await form.getByLabel("Time zone").fill("Europe/Paris");
  await form.getByLabel("Results go to").selectOption("telegram/default");
  await form.getByLabel("Chat id").fill("1");
  await form.getByRole("button", { name: "Schedule" }).click();
  await page.getByText(/is not a cron expression/).waitFor();
  await form.getByLabel("Cron expression").fill("0 8 29 2 *");
  await form.getByRole("button", { name: "Schedule" }).click();
  await row("Digest").getByText("cron 0 8 29 2 * (Europe/Paris)").waitFor();

  const ada = yard.user(1, "Ada");
  await row("Digest").getByRole("button", { name: "Run now" }).click();
  await ada.sees("re: Summarise the news");
  await row("Digest").getByRole("button", { name: "History" }).click();
  await row("Digest").getByRole("link", { name: "succeeded" }).waitFor();
  await row("Digest").getByText("sent", { exact: true }).waitFor();

  await row("Digest").getByRole("button", { name: "Disable" }).click();
  await row("Digest").getByRole("button", { name: "Enable" }).waitFor();
  await row("Digest").getByRole("button", { name: "Remove" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await row("Digest").waitFor({ state: "detached" });
  expect(await yard.call("cron.list", {})).toMatchObject([{ isHeartbeat: true }]);
});
