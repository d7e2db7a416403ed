import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { call } from "../scripts.ts";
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

test("once the chosen member has left, a message goes to the one that the form shows", async ({ open }) => {
  await using yard = await startYard({
    script({ lastUserText, lastToolResult }) {
      if (lastToolResult !== undefined) return "Done.";
      if (lastUserText.includes("your turn as bob")) return call("team_report", { action: "leave" });
      return lastUserText.includes("Let bob go") ? call("team_lead", { action: "shutdown", name: "bob" }) : "Thinking.";
    },
  });
  const { id } = await yard.call("teams.start", { goal: "Tidy up", teammates: [{ name: "bob" }] });
  const page = await open(yard, `/teams?team=${id}`);
  await page.getByLabel("To", { exact: true }).selectOption("bob");
  await yard.call("teams.say", { id, text: "Let bob go." });
  await page.getByRole("region", { name: "Members" }).getByText("left", { exact: true }).waitFor();

  await page.getByLabel("Message", { exact: true }).fill("Any news?");
  await page.getByRole("button", { name: "Send" }).click();
  expect(await page.getByRole("listitem").filter({ hasText: "Any news?" }).textContent()).toContain("person to lead");
});
