import { gate, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { answer, call, never, spawn, taskOf } from "../scripts.ts";
import { quoted, sql } from "../store.fixture.ts";
import { test } from "./browser.ts";
import { seedRuns } from "./seed.ts";

test("the tree grows as it is watched, each run has its transcript, and cancel reaches a child", async ({ open }) => {
  const held = gate();
  await using yard = await startYard({
    async script(request) {
      if (taskOf(request)) return never;
      await held.opened;
      return request.lastToolResult ? "Started." : spawn("Count every wagon", { label: "Wagons" });
    },
  });
  const page = await open(yard, "/runs");
  await page.getByText("Nothing has run yet").waitFor();
  yard.user(1).says("Take stock");
  await page.getByRole("link", { name: "Take stock" }).click();
  const tree = page.getByRole("region", { name: "Task tree" });
  await tree.getByRole("link", { name: "running Take stock" }).waitFor();

  held.open();
  await tree.getByRole("link", { name: "succeeded Take stock" }).waitFor();
  await tree.getByRole("link", { name: "running Wagons" }).click();
  await page.reload();
  await page.getByRole("region", { name: "Wagons" }).getByRole("article").getByText("Count every wagon").waitFor();

  await tree.getByRole("link", { name: "Take stock" }).click();
  await page.getByRole("region", { name: "Take stock" }).getByRole("button", { name: "Cancel" }).click();
  await tree.getByRole("link", { name: "cancelled Wagons" }).waitFor();
  expect(await yard.call("runs.list", { status: "cancelled" })).toMatchObject([{ label: "Wagons" }]);
});

test("a task is retried, paused, taken over, steered and finished, and shows its terms", async ({ open }) => {
  const held = gate();
  await using yard = await startYard({
    script(request) {
      if (!taskOf(request))
        return request.lastToolResult ? "Noted." : call("delegate_task", { goal: "Wagons", ownedPaths: ["tally.md"] });
      if (!request.text.includes("Go on from where")) return { error: { status: 401, message: "Bad key" } };
      return held.opened.then(() => answer(request));
    },
  });
  yard.user(1).says("Take stock");
  await yard.user(1).sees("Noted.");
  const [failed] = await yard.call("runs.list", { status: "failed" });
  const diff = "diff --git a/tally.md b/tally.md\n--- a/tally.md\n+++ b/tally.md\n@@ -1 +1 @@\n-eight\n+<b>nine</b>";
  await sql(yard, `update runs set artifacts = ${quoted(JSON.stringify({ diff }))} where id = ${quoted(failed!.id)}`);

  const page = await open(yard, `/runs/${failed!.id}`);
  const panel = page.getByRole("region", { name: "Wagons" });
  const press = (name: string) => panel.getByRole("button", { name, exact: true }).click();
  await panel.getByText("Why it failed (permanent)").waitFor();
  await panel.getByText("tally.md", { exact: true }).waitFor();
  await page.getByRole("region", { name: "Artifact: diff" }).locator("pre").getByText("+<b>nine</b>").waitFor();

  await press("Retry");
  await panel.getByText("running", { exact: true }).waitFor();
  await press("Pause");
  await panel.getByText("paused", { exact: true }).waitFor();
  await press("Resume");
  await panel.getByText("running", { exact: true }).waitFor();
  await press("Take over");
  await panel.getByText("taken over", { exact: true }).waitFor();
  held.open();
  await panel.getByRole("textbox").fill("How many?");
  await press("Steer");
  await panel.getByText("re: How many?").waitFor();
  await panel.getByRole("textbox").fill("Nine wagons.");
  await press("Finish with this result");
  await page.getByRole("region", { name: "Result" }).getByText("Nine wagons.").waitFor();
  expect((await yard.call("runs.list", { status: "succeeded" })).map(({ label }) => label)).toContain("Wagons");
});

test("a long list draws few rows, pages to its end, and filters by its address", async ({ open }) => {
  await using yard = await startYard();
  await seedRuns(yard, 650);
  const page = await open(yard, "/runs");
  const list = page.getByRole("navigation", { name: "Runs" });
  await list.getByText("Run 650", { exact: true }).waitFor();
  await expect
    .poll(
      async () => {
        await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
        return list.getByText("Run 1", { exact: true }).count();
      },
      { timeout: 30_000 },
    )
    .toBe(1);
  expect(await list.getByRole("link").count()).toBeLessThan(40);

  await page.getByRole("combobox", { name: "Status" }).click();
  await page.getByRole("option", { name: "failed" }).click();
  await page.getByText("No run matches").waitFor();
  expect(new URL(page.url()).search).toBe("?status=failed");
});

test("an address of a run that does not exist says so", async ({ open }) => {
  await using yard = await startYard();
  const page = await open(yard, "/runs/missing");
  expect(await page.getByRole("alert").innerText()).toContain('"missing"');
});
