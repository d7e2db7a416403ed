import { type ConfigEdit, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { answer } from "../scripts.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "read-only-token-for-the-tests";

const withPairing: ConfigEdit = (config) => {
  Object.assign(config.channels.telegram, { dmPolicy: "pairing", allowFrom: [] });
  config.gateway.auth = { readToken: READ_TOKEN };
};

test("strangers appear as they write, and are approved, rejected and revoked", async ({ open }) => {
  await using yard = await startYard({ config: withPairing, script: answer });
  const page = await open(yard, "/pairing");
  const row = (panel: string, name: string) =>
    page.getByRole("region", { name: panel }).getByRole("listitem").filter({ hasText: name });
  await page.getByText("Nobody is waiting").waitFor();

  const ada = yard.user(1, "Ada");
  ada.says("hello");
  yard.user(2, "<b>Bob</b>").says("hello");
  await row("Waiting", "<b>Bob</b>").getByRole("button", { name: "Reject" }).click();
  await row("Waiting", "Ada").getByRole("button", { name: "Approve" }).click();
  await row("Paired", "Ada").getByText("Owner").waitFor();
  await page.getByText("Nobody is waiting").waitFor();
  ada.says("May I?");
  await ada.sees("re: May I?");

  await row("Paired", "Ada").getByRole("button", { name: "Revoke" }).click();
  const confirm = page.getByRole("dialog").getByRole("button", { name: "Revoke" });
  await confirm.waitFor();
  expect(await yard.call("pairing.approved", {})).toMatchObject([{ senderId: "1" }]);
  await confirm.click();
  await page.getByText("Nobody is paired yet").waitFor();
  expect(await yard.call("pairing.approved", {})).toEqual([]);
});

test("the read-only token sees people and undelivered messages, and can press nothing", async ({ open }) => {
  await using yard = await startYard({ config: withPairing, script: answer });
  yard.user(1, "Ada").says("hello");
  yard.user(2, "Bob").says("hello");
  await yard.idle();
  const [request] = await yard.call("pairing.list", {});
  yard.user(Number(request!.senderId)).hasBlockedBot = true;
  await yard.call("pairing.approve", { channel: "telegram", code: request!.code });
  yard.user(Number(request!.senderId)).says("again");
  await yard.idle();

  const page = await open(yard, "/pairing", { signIn: false });
  await page.getByLabel("Token", { exact: true }).fill(READ_TOKEN);
  await page.keyboard.press("Enter");

  const isDisabled = (name: string) => page.getByRole("button", { name, exact: true }).first().isDisabled();
  for (const name of ["Approve", "Reject", "Revoke"]) expect(await isDisabled(name)).toBe(true);
  await page.getByRole("link", { name: "Deliveries" }).click();
  for (const name of ["Retry", "Dismiss"]) expect(await isDisabled(name)).toBe(true);
});
