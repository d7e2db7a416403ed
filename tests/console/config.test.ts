import { readFileSync } from "node:fs";
import { BOT_TOKEN, eventually, startYard, type Yard } from "@switchyard/testkit";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { test } from "./browser.ts";

const saved = (yard: Yard) => readFileSync(yard.configFile, "utf8");
const editor = (page: Page) => page.getByRole("textbox", { name: "switchyard.yaml" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function append(page: Page, text: string) {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

async function apply(page: Page) {
  await button(page, "Review changes").click();
  await button(page, "Apply").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("an error shows as it is typed; a mended edit is reviewed, applied and rolled back", async ({ open }) => {
  await using yard = await startYard();
  const original = saved(yard);
  const page = await open(yard, "/config");

  await append(page, "logging: { levl: debug }");
  await page.getByRole("region", { name: "Problems" }).getByText('Did you mean "level"?').waitFor();
  await page.locator(".cm-lintRange-error").getByText("levl").waitFor();
  expect(await button(page, "Review changes").isDisabled()).toBe(true);
  expect(await editor(page).textContent()).not.toContain(BOT_TOKEN);

  await button(page, "Discard").click();
  await append(page, "logging: { level: debug } # for now");
  await page.keyboard.press("ControlOrMeta+s");
  await page.getByRole("dialog").locator(".cm-changedLine").getByText("# for now").waitFor();
  expect(saved(yard)).toBe(original);
  await button(page, "Apply").click();
  await page.getByText("The configuration was applied").waitFor();
  expect(saved(yard)).toBe(`${original}logging: { level: debug } # for now`);

  await page.getByRole("tab", { name: "History" }).click();
  await page.getByLabel("What this version changed").getByText("# for now").waitFor();
  await page.getByRole("link", { name: "Version 1" }).click();
  await page.getByRole("region", { name: "Version 1" }).getByRole("button", { name: "Roll back to this" }).click();
  await button(page, "Roll back").click();
  await page.getByText("Rolled back to version 1").waitFor();
  expect(saved(yard)).toBe(original);
});

test("an edit survives leaving the view and someone else's save, and both are kept", async ({ open }) => {
  await using yard = await startYard();
  const page = await open(yard, "/config");
  await append(page, "# mine");
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("region", { name: "Versions" }).waitFor();
  await page.getByRole("tab", { name: "Editor" }).click();

  const theirs = `# theirs\n${saved(yard)}`;
  yard.writeConfig(theirs);
  await page.getByLabel("Their change").getByText("# theirs").waitFor();
  expect(await button(page, "Review changes").isDisabled()).toBe(true);
  await button(page, "Keep both").click();
  await apply(page);

  await eventually("the save", () => saved(yard) !== theirs);
  expect(saved(yard)).toBe(`${theirs}# mine`);
});

test("a reader sees what needs a restart and what is not serving, and can change nothing", async ({ open }) => {
  const readToken = "a-read-only-token-for-the-console";
  await using yard = await startYard({ config: ({ gateway }) => (gateway.auth = { readToken }) });
  const page = await open(yard, "/config", { signIn: false });
  await page.getByLabel(/token/i).first().fill(readToken);
  await page.keyboard.press("Enter");
  await editor(page).waitFor();

  yard.configure(({ gateway }) => (gateway.port = 18_799));
  await page.getByRole("alert").getByText("gateway.port").waitFor();
  yard.configure(({ gateway }) => (gateway.prot = 1));
  await page.getByText("The last good version is serving").waitFor();
  expect(await editor(page).getAttribute("contenteditable")).toBe("false");

  await page.getByRole("tab", { name: "History" }).click();
  await page.getByLabel("What this version changed").waitFor();
  expect(await button(page, "Roll back to this").isDisabled()).toBe(true);

  await page.goto(new URL("/setup", page.url()).href);
  expect(await page.getByLabel("API key", { exact: true }).isDisabled()).toBe(true);
  expect(await button(page, "Send a test message").isDisabled()).toBe(true);
  await page.goto(new URL("/agents/main?file=AGENTS.md", page.url()).href);
  expect(await page.getByRole("textbox", { name: "AGENTS.md" }).getAttribute("contenteditable")).toBe("false");
});
