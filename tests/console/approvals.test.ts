import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ConfigEdit, type ModelScript, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { call, said, spawn } from "../scripts.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "read-only-token-for-the-tests";

const config: ConfigEdit = (edited) => {
  Object.assign(edited, { approvals: { tools: ["write"] } });
  edited.gateway.auth = { readToken: READ_TOKEN };
};

const script: ModelScript = (request) => {
  const [verb, name] = said(request).split(" ");
  if (request.lastToolResult) return `Result: ${request.lastToolResult}`;
  if (verb === "delegate") return spawn(`write ${name}`);
  if (verb === "write") return call("write", { path: name, content: "<b>hello</b>" });
  return verb === "choose" ? call("clarify", { question: "Which train?", choices: ["Early", "Late"] }) : "Done.";
};

test("requests appear live and are decided, though not with the read-only token", async ({ open }) => {
  await using yard = await startYard({ config, script });
  const page = await open(yard, "/approvals");
  const card = (panel: string, text: string) =>
    page.getByRole("region", { name: panel }).getByRole("article").filter({ hasText: text });
  await page.getByText("Nothing is waiting").waitFor();

  for (const [index, text] of ["write a.txt", "write b.txt", "choose"].entries()) {
    await yard.call("chat.send", { session: `s${index}`, text });
  }
  await page.getByRole("link", { name: /Approvals.*3/ }).waitFor();
  expect(await card("Waiting", "a.txt").locator("pre").textContent()).toContain("<b>hello</b>");

  const reader = await open(yard, "/", { signIn: false });
  await reader.getByLabel("Token", { exact: true }).fill(READ_TOKEN);
  await reader.keyboard.press("Enter");
  await reader.getByRole("link", { name: "3 requests from your agents" }).click();
  for (const name of ["Approve", "Deny", "Early", "Decline"]) {
    expect(await reader.getByRole("button", { name, exact: true }).first().isDisabled()).toBe(true);
  }

  await card("Waiting", "a.txt").getByRole("button", { name: "Approve" }).click();
  await card("Settled", "a.txt").getByText("Approved by operator").waitFor();
  await card("Waiting", "b.txt").getByRole("textbox").fill("Wrong file");
  await card("Waiting", "b.txt").getByRole("button", { name: "Deny" }).click();
  await card("Settled", "b.txt").getByText("Wrong file").waitFor();
  await card("Waiting", "Which train?").getByRole("button", { name: "Late" }).click();
  await card("Settled", "Answer: Late").waitFor();

  await yard.idle();
  const { workspace } = (await yard.call("status", {})).agents[0]!;
  expect(["a.txt", "b.txt"].filter((name) => existsSync(join(workspace, name)))).toEqual(["a.txt"]);
});

test("a chat shows its own requests, a child's too, and the run says what it waits for", async ({ open }) => {
  await using yard = await startYard({ config, script });
  await yard.call("chat.send", { session: "other", text: "write elsewhere.txt" });
  await yard.call("chat.send", { text: "choose" });
  const page = await open(yard, "/chat");
  await page.getByLabel("Your answer").fill("The sleeper");
  await page.keyboard.press("Enter");
  await page.getByRole("article", { name: "Answer" }).getByText("Result: The answer: The sleeper").waitFor();

  await yard.call("chat.send", { text: "delegate c.txt" });
  const card = page.getByRole("article", { name: /^Approval/ });
  await card.getByText("c.txt").waitFor();
  expect(await card.count()).toBe(1);
  await card.getByRole("link", { name: "Open the run" }).click();
  await page.getByText("waiting for a person", { exact: true }).filter({ visible: true }).first().waitFor();
  await card.getByRole("button", { name: "Approve" }).click();
  await card.waitFor({ state: "detached" });
  expect(await yard.call("approvals.list", {})).toMatchObject([{ text: expect.stringContaining("elsewhere.txt") }]);
});
