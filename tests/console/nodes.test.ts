import { startYard } from "@switchyard/testkit";
import { describe, expect } from "vitest";
import { acquainted, nodeOf } from "../nodes.fixture.ts";
import { test } from "./browser.ts";

test("SQLite is explained, and the navigation fits the window", async ({ open }) => {
  await using yard = await startYard({ store: "sqlite" });
  const page = await open(yard, "/nodes");
  await page.getByText("This gateway works alone").waitFor();
  const navigation = page.getByRole("navigation", { name: "Views" });
  await navigation.getByRole("link", { name: "Audit" }).waitFor();
  const overflow = () => navigation.evaluate((list) => list.scrollHeight - list.clientHeight);
  for (const height of [860, 800, 700, 1000]) {
    await page.setViewportSize({ width: 1360, height });
    await expect.poll(overflow, { timeout: 30_000 }).toBe(0);
  }
});

describe.skipIf(!process.env.TEST_POSTGRES_URL)("in a cluster", () => {
  test("another node is drained and resumed, and its account and log lines are followed", async ({ open }) => {
    await using holder = await startYard({ store: "postgres" });
    const other = await holder.addNode();
    await acquainted(holder, other);
    const { id } = await nodeOf(holder);
    const page = await open(other, "/nodes");
    const theirs = page.getByRole("listitem").filter({ hasText: id });
    const ours = page.getByRole("listitem").filter({ hasText: "serves this console" });
    await theirs.getByText("telegram/default").waitFor();

    await theirs.getByRole("button", { name: "Drain" }).click();
    await theirs.getByText("drained, and can be stopped").waitFor();
    await ours.getByText("telegram/default").waitFor();
    await ours.getByRole("button", { name: "Drain" }).click();
    await page.getByText("Drain the last node that serves?").waitFor();
    await page.getByRole("button", { name: "Cancel" }).click();
    await theirs.getByRole("button", { name: "Resume" }).click();
    await theirs.getByText("serving").waitFor();

    await page.getByRole("link", { name: "Logs" }).click();
    await page.getByText(`[${id}] Serving again`).waitFor();
    expect((await nodeOf(holder)).isDraining).toBe(false);
  });
});
