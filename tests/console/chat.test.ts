import { readFileSync } from "node:fs";
import { eventually, gate, startYard } from "@switchyard/testkit";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { PIXEL_PNG, put, withAgents } from "../home.fixture.ts";
import { answer, asked, call, never, said } from "../scripts.ts";
import { test } from "./browser.ts";

async function say(page: Page, text: string) {
  await page.getByLabel("Your message").fill(text);
  await page.keyboard.press("Enter");
}

test("an answer streams as Markdown, shows once, and its tool call folds open", async ({ open }) => {
  const held = gate();
  await using yard = await startYard({
    script: ({ lastToolResult }) =>
      lastToolResult
        ? { text: ["From **platform 4**, ", held.opened, "at noon."] }
        : call("read", { path: "times.md" }),
  });
  put(yard.workspace(), "times.md", "12:00 to the coast");
  const page = await open(yard, "/chat");
  const log = page.getByRole("log");
  await say(page, "When is my train?");
  await log.locator("strong", { hasText: "platform 4" }).waitFor();
  expect(await log.innerText()).not.toContain("noon");

  held.open();
  await log.getByText("at noon.").waitFor();
  await log.getByRole("button", { name: "Stop" }).waitFor({ state: "hidden" });
  expect(await log.getByRole("article", { name: "Answer" }).allInnerTexts()).toEqual(["From platform 4, at noon."]);
  expect(await log.getByText("When is my train?").count()).toBe(1);

  await page.reload();
  await log.locator("summary", { hasText: "read" }).waitFor();
  expect(await log.innerText()).not.toContain("to the coast");
  await log.locator("summary").press("Enter");
  await log.getByText("12:00 to the coast").waitFor();
});

test("hostile text from a person, a tool and a model stays text", async ({ open }) => {
  const markup = `<img src=x onerror="alert(1)"><script>alert(2)</script>`;
  await using yard = await startYard();
  const outside = `${yard.telegram.url}/pixel.png`;
  const links = `![tracker](${outside}) [script](javascript:alert(3)) [inside](/config) [mail](mailto:a@example.com)`;
  yard.model.script = ({ lastToolResult }) =>
    lastToolResult ? `${markup}\n\n${links}` : call("read", { path: "page.html" });
  put(yard.workspace(), "page.html", markup);
  const page = await open(yard, "/chat");
  await say(page, markup);
  await asked(yard);
  await yard.idle();
  await page.reload();

  const log = page.getByRole("log");
  await log.locator("summary").click();
  expect((await log.innerText()).split(markup)).toHaveLength(4);
  expect(await log.locator("img, script").count()).toBe(0);
  const targets = await log.locator("a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(targets).toEqual([outside, "mailto:a@example.com"]);
});

test("stop ends the turn, and a failure shows as a notice", async ({ open }) => {
  await using yard = await startYard({
    script: (request) =>
      said(request) === "Fail" ? { error: { status: 401, message: "Bad key" } } : { text: ["Once upon ", never] },
  });
  const page = await open(yard, "/chat");
  await say(page, "Tell a story");
  await page.getByRole("log").getByText("Once upon").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await eventually("the model's request to be cut off", () => yard.model.requests[0]?.aborted);
  await page.getByRole("button", { name: "Stop" }).waitFor({ state: "hidden" });
  expect(await yard.call("runs.list", {})).toMatchObject([{ status: "cancelled" }]);

  await say(page, "Fail");
  await page.getByRole("note").filter({ hasText: "stub/m" }).waitFor();
});

test("files go in and come out, and too many are refused", async ({ open }) => {
  await using yard = await startYard({
    script: ({ lastToolResult }) => (lastToolResult ? "Here it is." : call("message", { media: "out/chart.png" })),
  });
  put(yard.workspace(), "out/chart.png", PIXEL_PNG);
  const page = await open(yard, "/chat");
  const photo = { name: "photo.png", mimeType: "image/png", buffer: PIXEL_PNG };
  await page.locator("input[type=file]").setInputFiles(Array.from({ length: 9 }, () => photo));
  await page.getByText("up to 8 files").waitFor();
  await page.locator("input[type=file]").setInputFiles(photo);
  await say(page, "Chart this");
  expect((await asked(yard)).messages.at(-1)?.images).toMatchObject([{ base64: PIXEL_PNG.toString("base64") }]);

  await page.getByRole("img", { name: "chart.png" }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "chart.png" }).click(),
  ]);
  expect(readFileSync(await download.path())).toEqual(PIXEL_PNG);
});

test("each agent and session has its own history and address", async ({ open }) => {
  await using yard = await startYard({ script: answer, config: withAgents({ ops: {} }) });
  const page = await open(yard, "/chat");
  await page.getByRole("combobox", { name: "Agent" }).click();
  await page.getByRole("option", { name: "ops" }).click();
  await page.getByText("Talk to ops").waitFor();
  await say(page, "first");
  await page.getByRole("log").getByText("re: first").waitFor();

  await page.getByRole("button", { name: "New" }).click();
  await page.getByText("Talk to ops").waitFor();
  await say(page, "second");
  await page.getByRole("log").getByText("re: second").waitFor();
  expect(yard.model.requests.map(({ model, messages }) => [model, messages.length])).toEqual([
    ["ops", 1],
    ["ops", 1],
  ]);

  await page.getByRole("navigation", { name: "Sessions" }).getByRole("link", { name: "re: first" }).click();
  await page.getByRole("log").getByText("re: first").waitFor();
  expect(new URL(page.url()).pathname).toBe("/chat/ops/main");
});
