import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { bindUser, withAgents } from "../home.fixture.ts";
import { answer } from "../scripts.ts";
import { test } from "./browser.ts";

test("sessions appear as they begin, are found by what was said, and read live as plain text", async ({ open }) => {
  await using yard = await startYard({
    script: answer,
    config(config, self) {
      withAgents({ ops: {} })(config, self);
      config.bindings = [bindUser("ops", 2)];
    },
  });
  const page = await open(yard, "/sessions");
  const sessions = page.getByRole("navigation", { name: "Sessions" }).getByRole("link");
  const transcript = page.getByRole("region", { name: "Transcript" });
  await page.getByText("No sessions yet").waitFor();

  yard.user(1).says("Where is the night train? <img src=x onerror=alert(1)>");
  yard.user(2).says("Tea, please");
  await sessions.nth(1).waitFor();
  await page.getByRole("searchbox").fill("night train");
  await sessions.filter({ hasText: "User 2" }).waitFor({ state: "detached" });
  await sessions.press("Enter");
  await transcript.getByRole("article", { name: "Message" }).getByText("<img src=x onerror=alert(1)>").waitFor();
  yard.user(1).says("And the next one?");
  await transcript.getByText("re: And the next one?").waitFor();
  expect(await transcript.locator("img").count()).toBe(0);

  await page.reload();
  await transcript.getByText("re: And the next one?").waitFor();
  expect(await page.getByRole("searchbox").inputValue()).toBe("night train");
  await page.getByLabel("Agent", { exact: true }).selectOption("ops");
  await page.getByText("No session matches").waitFor();
});

test("on a phone, a transcript takes the list's place, and leads back to it", async ({ open }) => {
  await using yard = await startYard({ script: answer });
  yard.user(1).says("Hello");
  const page = await open(yard, "/sessions", { viewport: { width: 390, height: 780 } });
  const list = page.getByRole("navigation", { name: "Sessions" });

  await list.getByRole("link").click();
  await page.getByRole("region", { name: "Transcript" }).getByText("re: Hello").waitFor();
  expect(await list.isVisible()).toBe(false);
  await page.getByRole("link", { name: "All sessions" }).click();
  await list.waitFor();
});
