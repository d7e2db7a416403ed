import { gate, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { never, spawn, taskOf } from "../scripts.ts";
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
  await page.getByRole("region", { name: "Wagons" }).getByText("Count every wagon").waitFor();

  await tree.getByRole("link", { name: "Take stock" }).click();
  await page.getByRole("region", { name: "Take stock" }).getByRole("button", { name: "Cancel" }).click();
  await tree.getByRole("link", { name: "cancelled Wagons" }).waitFor();
  expect(await yard.call("runs.list", { status: "cancelled" })).toMatchObject([{ label: "Wagons" }]);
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
