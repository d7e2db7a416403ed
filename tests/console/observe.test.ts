// The usage, logs and audit views.
import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { withAgents } from "../home.fixture.ts";
import { said } from "../scripts.ts";
import { test } from "./browser.ts";

test("usage adds up as calls are made, by agent and by model", async ({ open }) => {
  await using yard = await startYard({
    script: () => ({ text: "Hi", usage: { input: 1000, output: 200 } }),
    config(config, self) {
      withAgents({ ops: { model: "stub/v1.5" } })(config, self);
      config.models.providers.stub.models.push({ id: "v1.5" });
      config.models.providers.stub.models[0]!.cost = { input: 1000, output: 5000 };
    },
  });
  const page = await open(yard, "/usage");
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  await page.getByText("No model calls in the last 30 days").waitFor();

  for (const agentId of ["main", "ops"]) await yard.call("chat.send", { agentId, text: "Hello" });
  await region("Tokens").getByText("2,400").waitFor();
  expect(await region("Cost").textContent()).toBe("Cost$2.00Leaves out 1 model without a price");
  expect(await region("Agents").getByRole("cell").allTextContents()).toEqual(
    ["main", "1", "1,200", "$2.00"].concat(["ops", "1", "1,200", "no price"]),
  );

  await region("Over time").getByText("Tokens").click();
  await region("Over time").getByText("By model").click();
  await page.waitForURL(/show=tokens&by=model/);
  await page.reload();
  await region("Over time").getByText("stub/v1.5", { exact: true }).waitFor();
  await region("Over time").locator("path.recharts-rectangle").nth(1).waitFor();
  await page.getByLabel("Agent", { exact: true }).selectOption("ops");
  await region("Model calls").getByText("1", { exact: true }).waitFor();
});

test("the log follows new lines, filters them, and holds still while paused", async ({ open }) => {
  await using yard = await startYard({ script: (request) => ({ error: { status: 400, message: said(request) } }) });
  const page = await open(yard, "/logs?level=warn&q=signal");
  const lines = page.getByRole("list", { name: "Log lines" }).getByRole("listitem");
  await page.getByText("No line matches").waitFor();

  yard.user(1).says("leaves on the line");
  await yard.idle();
  yard.user(2).says("<b>first</b> signal");
  await yard.idle();
  await lines.getByText("<b>first</b> signal").first().waitFor();
  expect((await lines.allTextContents()).join()).not.toContain("leaves");

  await page.getByRole("button", { name: "Pause" }).click();
  // Once this shows, no refresh from before the pause is left to come.
  await page.getByRole("searchbox").fill("second");
  await page.getByText("No line matches").waitFor();
  yard.user(3).says("second signal");
  await yard.idle();
  expect(await lines.count()).toBe(0);
  await page.getByRole("button", { name: "Resume" }).click();
  await lines.getByText("second signal").first().waitFor();
});

test("the audit trail pages, filters, and shows a refused change as it happens", async ({ open }) => {
  await using yard = await startYard();
  await Promise.all(Array.from({ length: 55 }, (_, index) => yard.call("chat.stop", { session: `s${index}` })));
  const page = await open(yard, "/audit?action=chat.");
  const entries = page.locator("#content").getByRole("listitem");

  await entries.nth(49).waitFor();
  expect(await entries.count()).toBe(50);
  await page.getByRole("button", { name: "Show earlier changes" }).click();
  await entries.nth(54).waitFor();

  await page.getByLabel("Kind of change").selectOption("Pairing");
  await page.getByText("No change matches").waitFor();
  await expect(yard.call("pairing.approve", { channel: "telegram", code: "WRONG" })).rejects.toMatchObject({
    code: "not_found",
  });
  await entries.getByRole("img", { name: "Failed" }).waitFor();
  expect(await entries.allTextContents()).toEqual([expect.stringMatching(/^pairing\.approve.*by .*WRONG/)]);
});
