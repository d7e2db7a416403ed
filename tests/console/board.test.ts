import { readFileSync } from "node:fs";
import { eventually, startYard } from "@switchyard/testkit";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { withAgents } from "../home.fixture.ts";
import { call, never } from "../scripts.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "a-token-that-can-only-read-0123456789";
const MARKUP = "<img src=x onerror=alert(1)> survey";

const cell = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const cardIn = (page: Page, name: string, title: string) =>
  cell(page, name).getByRole("listitem").filter({ hasText: title });
const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const legalTargets = (page: Page) =>
  page.locator("[data-legal]").evaluateAll((cells) => cells.map((element) => element.getAttribute("aria-label")));

async function pointIn(locator: Locator) {
  const { x, y } = (await locator.boundingBox())!;
  return { x: x + 20, y: y + 20 };
}

async function drag(page: Page, card: Locator, target: Locator) {
  await card.hover();
  await page.mouse.down();
  const { x, y } = await pointIn(target);
  await page.mouse.move(x, y, { steps: 4 });
  await target.and(page.locator("[data-over]")).waitFor();
  const offered = await legalTargets(page);
  await page.mouse.up();
  return offered;
}

/** By keyboard, since clicks are swallowed for a moment after a drop. */
async function answer(page: Page, field: string, text: string, verb: string) {
  await page.getByRole("dialog").getByLabel(field).fill(text);
  await button(page.getByRole("dialog"), verb).press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("cards are made, and moved by mouse, keyboard and touch", async ({ open }) => {
  await using yard = await startYard({ script: () => never, config: withAgents({ scout: {} }) });
  const page = await open(yard, "/board", { hasTouch: true });
  await page.getByText("No cards yet").waitFor();
  await button(page, "New card").click();
  await page.getByLabel("Priority").fill("5");
  await answer(page, "Title", MARKUP, "Create");
  await yard.call("board.create", { title: "Report", parents: [1] });
  await cardIn(page, "Ready", MARKUP).getByTitle("Priority 5").waitFor();
  await cardIn(page, "To do", "Report").getByText("Waits for #1").waitFor();

  await drag(page, cardIn(page, "To do", "Report"), cell(page, "Ready"));
  await page.getByText("Card 2 waits for parents that are not done").waitFor();
  const offered = await drag(page, cardIn(page, "Ready", MARKUP), cell(page, "Blocked"));
  expect(offered).toEqual(["Blocked", "Done", "Archived"]);
  await answer(page, "Reason", "Which line?", "Block");
  await cardIn(page, "Blocked", MARKUP).getByText("Which line?").waitFor();

  await button(page, "Move card 1").press("Space");
  await cell(page, "Blocked").and(page.locator("[data-over]")).waitFor();
  // The drag library begins to listen for keys in a timer, which a key can overtake on a busy machine.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.keyboard.press("ArrowLeft");
  await cell(page, "Ready").and(page.locator("[data-over]")).waitFor();
  await page.keyboard.press("Space");
  await answer(page, "Answer", "The coast line", "Unblock");
  expect((await yard.call("board.get", { id: 1 })).brief).toContain("The coast line");

  await page.getByRole("radio", { name: "Lanes" }).press("Space");
  const touch = await page.context().newCDPSession(page);
  const [from, to] = [cardIn(page, "Ready, unassigned", MARKUP), cell(page, "Ready, scout")];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await pointIn(from)] });
  await to.and(page.locator("[data-legal]")).waitFor();
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await pointIn(to)] });
  await to.and(page.locator("[data-over]")).waitFor();
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await cardIn(page, "Running, scout", MARKUP).waitFor();

  await yard.call("board.move", { id: 1, to: "archived" });
  await cardIn(page, "To do, unassigned", "Report").getByText("Never starts: #1 archived unfinished").waitFor();
});

test("a card's drawer, the graph, long columns and the read-only token", async ({ open }) => {
  await using yard = await startYard({
    script: ({ lastToolResult }) =>
      lastToolResult === undefined
        ? call("write", { path: "notes.txt", content: "Nine bridges" })
        : call("kanban_complete", { summary: "All bridges counted", artifacts: ["notes.txt"] }),
    config(config) {
      withAgents({ scout: {} })(config);
      Object.assign(config.gateway, { auth: { readToken: READ_TOKEN } });
    },
  });
  await yard.call("board.create", { title: "Survey", assignee: "scout" });
  await yard.call("board.create", { title: "Report", parents: [1], tenant: "acme" });
  for (let idea = 1; idea <= 31; idea++) await yard.call("board.create", { title: `Idea ${idea}`, triage: true });
  const page = await open(yard, "/board");
  await page.getByRole("heading", { name: "Triage 31" }).waitFor();
  await cardIn(page, "Triage", "Idea 31").waitFor();
  expect(await cell(page, "Triage").getByRole("listitem").count()).toBe(30);
  await button(page, "Show more").click();
  await button(page, "Idea 1").waitFor();

  await cardIn(page, "Done", "Survey").click();
  await cell(page, "Hand-off").getByText("All bridges counted").waitFor();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "notes.txt" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe("Nine bridges");
  const { attempts } = await yard.call("board.get", { id: 1 });
  expect(await cell(page, "Attempts").getByRole("link").getAttribute("href")).toBe(`/runs/${attempts[0]!.runId}`);

  await button(cell(page, "Children"), "#2").click();
  await page.getByRole("heading", { name: "Report" }).waitFor();
  await page.getByLabel("Number of a parent").fill("#3");
  await page.keyboard.press("Enter");
  await button(page, "Unlink card 1").click();
  await page.getByRole("textbox", { name: "Comment" }).fill(MARKUP);
  await button(page, "Comment").click();
  await cell(page, "History").getByRole("listitem").getByText(MARKUP).waitFor();
  await button(page, "Edit").click();
  await page.getByLabel("Title").fill("Final report");
  await yard.call("board.edit", { id: 2, priority: 7 });
  await button(page, "Save").click();
  await page.getByRole("heading", { name: "Final report" }).waitFor();
  expect(await yard.call("board.get", { id: 2 })).toMatchObject({ parents: [3], priority: 7 });

  await button(page, "Close").click();
  await button(page, "Survey").and(page.locator(":focus")).waitFor();
  await button(page, "Idea 31").click();
  yard.model.script = () => never;
  await button(page, "decompose").click();
  await cell(page, "Attempts").getByText("decompose: running").waitFor();

  const reader = await open(yard, "/board?layout=graph", { signIn: false });
  await reader.getByLabel("token").first().fill(READ_TOKEN);
  await reader.keyboard.press("Enter");
  const nodes = reader.getByRole("figure", { name: "Dependencies" }).locator("strong");
  await eventually("the graph", () => nodes.count());
  expect((await nodes.allTextContents()).sort()).toEqual(["Final report", "Idea 1"]);
  await nodes.getByText("Idea 1").click();
  expect(await button(reader, "specify").isDisabled()).toBe(true);
  await button(reader, "Close").click();
  await reader.getByText("Columns").click();
  await reader.getByLabel("Tenant").fill("Acme");
  await reader.getByRole("heading", { name: "Triage 0" }).waitFor();
  await cardIn(reader, "To do", "Final report").waitFor();
  expect(await reader.getByRole("button", { name: "Move card" }).count()).toBe(0);
});
