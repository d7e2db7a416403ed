import { startYard } from "@switchyard/testkit";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { asked, never } from "../scripts.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "a-read-only-token-for-the-console-tests";

async function typeToken(page: Page, token: string) {
  await page.getByLabel("Token", { exact: true }).fill(token);
  await page.keyboard.press("Enter");
}

test("a link signs in once, leaves the address bar, and lasts until signing out", async ({ open }) => {
  await using yard = await startYard();
  const { url } = await yard.call("signin.create", {});
  const page = await open(yard, `/${new URL(url).hash}`, { signIn: false });
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  expect(page.url()).not.toContain("signin");
  expect(JSON.stringify(await page.context().storageState())).not.toContain(yard.gateway.token);

  // A new visit with the link that is used up.
  await page.goto(url.replace("/#", "/runs#"));
  const token = await page.evaluate(() => localStorage.getItem("switchyard.token"));
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  await typeToken(page, token!);
  await page.getByText("This browser was signed out.").waitFor();
  await page.reload();
  await page.getByText("npx switchyard console").waitFor();

  await page.goto(url);
  await page.getByRole("alert").waitFor();
  expect(await page.getByRole("navigation").count()).toBe(0);

  const offline = await open(yard);
  await offline.getByRole("heading", { name: "Overview" }).waitFor();
  await yard.crash();
  await offline.getByRole("button", { name: "Sign out" }).click();
  await offline.getByRole("alert").getByText("switchyard call signin.revoke").waitFor();
  expect(await offline.evaluate(() => localStorage.getItem("switchyard.token"))).toBeNull();
});

test("a wrong token is refused, and the read-only one can look and not act", async ({ open }) => {
  await using yard = await startYard({
    script: () => never,
    config: (config) => Object.assign(config.gateway, { auth: { readToken: READ_TOKEN } }),
  });
  await yard.call("chat.send", { text: "Take your time" });
  await asked(yard);
  const page = await open(yard, "/", { signIn: false });
  await typeToken(page, "not-the-token");
  await page.getByRole("alert").waitFor();
  await typeToken(page, ` ${READ_TOKEN} `);

  expect(await page.getByRole("button", { name: "Reconnect" }).isDisabled()).toBe(true);
  await page.getByRole("link", { name: "Take your time" }).click();
  expect(await page.getByRole("button", { name: "Cancel" }).isDisabled()).toBe(true);
  await page.getByRole("link", { name: "Chat" }).click();
  expect(await page.getByRole("button", { name: "Stop" }).isDisabled()).toBe(true);
  expect(await page.getByLabel("Your message").isDisabled()).toBe(true);
  expect(await page.getByRole("button", { name: "Attach files" }).isDisabled()).toBe(true);
});

test("a lost connection is shown, keeps what was typed, and comes back by itself", async ({ open }) => {
  await using yard = await startYard({ script: () => "Back again." });
  const port = Number(new URL(yard.gateway.url).port);
  const page = await open(yard, "/chat");
  const box = page.getByLabel("Your message");
  await box.fill("Are you there?");

  await yard.crash();
  await page.getByText("Reconnecting…").waitFor();
  await box.press("Enter");
  await page.getByText("That did not work").waitFor();
  expect(await box.inputValue()).toBe("Are you there?");

  yard.configure((config) => Object.assign(config.gateway, { port }));
  await yard.start();
  await yard.call("chat.send", { text: "Sent while the page was away" });
  await page.getByRole("log").getByText("Back again.").waitFor();
  expect(await page.getByText("Reconnecting…").count()).toBe(0);
});

test("on a phone the menu reaches the views, and nothing is wider than the screen", async ({ open }) => {
  await using yard = await startYard();
  await yard.call("chat.send", { text: "long".repeat(200) });
  await yard.idle();
  const page = await open(yard, "/nowhere", { viewport: { width: 360, height: 700 } });
  await page.getByText("There is no page at this address").waitFor();
  for (const name of ["Overview", "Chat", "Runs"]) {
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("dialog").getByRole("link", { name }).click();
    await page.getByRole("heading", { name, exact: true, level: 1 }).waitFor();
    await page.getByText("longlong").filter({ visible: true }).first().waitFor();
    expect(await page.locator("#content").evaluate((main) => main.scrollWidth)).toBe(360);
  }
});
