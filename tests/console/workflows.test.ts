import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { put } from "../home.fixture.ts";
import { taskOf } from "../scripts.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "a-token-that-only-reads-0123456789";
const MARKUP = "<img src=x onerror=alert(1)>";
const RELEASE = `name: release
description: Drafts the notes, and ships them once a person agrees.
inputs: { topic: , regions: { type: list }, copies: { type: number, default: 2 } }
steps:
  - id: draft
    agent: main
    prompt: "Write about \${{ inputs.topic }}"
    rules: [{ check: "output != 'thin'", message: Say more }]
  - id: stage
    tool: write
    args: { path: state.txt, content: staged }
    undo: { tool: write, args: { path: state.txt, content: restored } }
  - { id: each, needs: draft, forEach: inputs.regions, workflow: echo, inputs: { text: "\${{ item }}" } }
  - { id: agree, needs: [each, stage], approval: "Ship \${{ steps.draft.output }}?" }
  - { id: hold, needs: agree, wait: { event: go } }
output: "\${{ steps.hold.output.word }}"
`;
const ECHO = `name: echo\ninputs: { text: }\nsteps: [{ id: rest, wait: { seconds: 0 } }]\noutput: "\${{ inputs.text }}"`;
const plan = (agent: string) =>
  JSON.stringify({ steps: [{ id: "look", agent, prompt: "Look it up" }], confidence: 0.9, risk: "high" });

test("a workflow is started, followed, steered and stopped, and a goal is pursued", async ({ open }) => {
  const plans = [plan("nobody"), plan("main")];
  const drafts = ["thin", MARKUP];
  await using yard = await startYard({
    script(request) {
      if (taskOf(request)?.startsWith("Plan the")) return plans.shift()!;
      if (taskOf(request)?.startsWith("Verify")) return JSON.stringify({ pass: true });
      return drafts.shift() ?? "High tide is at noon.";
    },
    config(config) {
      config.gateway.auth = { readToken: READ_TOKEN };
    },
  });
  const files = { release: RELEASE, echo: ECHO, broken: "name: broken\nsteps: [{ id: a, needs: b, approval: x }]" };
  for (const [name, text] of Object.entries(files)) put(yard.home, `workflows/${name}.yaml`, text);
  const page = await open(yard, "/workflows");
  const dialog = page.getByRole("dialog");
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const node = (text: string) => page.getByRole("figure", { name: "Steps" }).getByRole("button", { name: text });
  const file = (name: string) =>
    region("Files")
      .getByRole("listitem")
      .filter({ hasText: `${name}.yaml` });
  const confirm = async (name: string) => {
    await dialog.getByRole("button", { name }).click();
    await dialog.waitFor({ state: "detached" });
  };

  await page.getByText("No workflow has run yet").waitFor();
  await file("broken").getByText("broken.yaml:2").waitFor();
  expect(await file("broken").getByRole("button").isDisabled()).toBe(true);
  await file("release").getByRole("button", { name: "Start" }).click();
  await dialog.getByLabel("topic").fill("tides");
  await dialog.getByLabel("regions").fill("north\n\n south \n");
  await confirm("Start");

  await node("agree Needs a person").waitFor();
  const id = page.url().split("/").at(-1)!;
  expect((await yard.call("workflows.get", { id })).inputs).toEqual({
    topic: "tides",
    regions: ["north", "south"],
    copies: 2,
  });
  await node("draft Succeeded · ×2").click();
  await region("Input").getByText("Write about tides").waitFor();
  await region("Output").getByText(MARKUP).waitFor();
  await region("Agent").getByText("the step names it").waitFor();
  await region("Attempts")
    .getByText(/Because: .*Say more/s)
    .waitFor();
  expect(await region("Attempts").getByRole("link", { name: "Open its run" }).count()).toBe(2);

  const reader = await open(yard, `/workflows/${id}`, { signIn: false, viewport: { width: 390, height: 760 } });
  await reader.getByLabel("Token", { exact: true }).fill(READ_TOKEN);
  await reader.keyboard.press("Enter");
  for (const name of ["Approve", "Cancel and undo", "Cancel without undo", "Rerun from here"])
    expect(await reader.getByRole("button", { name }).isDisabled()).toBe(true);
  expect(await reader.locator("#content").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  await reader.getByRole("button", { name: "Menu" }).click();
  await reader.getByRole("button", { name: "Observe" }).waitFor();
  expect(await reader.getByRole("link", { name: "Logs" }).count()).toBe(0);
  await reader.getByRole("button", { name: "Observe" }).click();
  await reader.getByRole("link", { name: "Logs" }).waitFor();
  await reader.close();

  await button("Replace the output").click();
  await dialog.getByRole("textbox").fill("thin");
  await dialog.getByRole("button", { name: "Replace the output" }).click();
  await page.getByText(/That output cannot stand/).waitFor();
  await dialog.getByRole("textbox").fill("my notes");
  await confirm("Replace the output");
  await page.getByText("1 earlier version").click();
  await region("Step draft").getByText(MARKUP).waitFor();
  await region("agree needs a person").getByText("Ship my notes?").waitFor();

  await node("each Succeeded · 2/2").click();
  await region("Items").getByText("each[1]").click();
  await page.getByRole("link", { name: "Open its workflow" }).last().click();
  await region("Result").getByText("south").waitFor();
  await page.getByRole("link", { name: "Open the workflow that called it" }).click();

  await button("Approve").click();
  await node("hold Waiting").click();
  await button("Send the event").click();
  await dialog.getByText("JSON", { exact: true }).click();
  await dialog.getByRole("textbox").fill("{word");
  await dialog.getByRole("button", { name: "Send the event" }).click();
  await dialog.getByText(/This is not JSON/).waitFor();
  await dialog.getByRole("textbox").fill('{ "word": "shipped" }');
  await confirm("Send the event");
  await region("Result").getByText("shipped").waitFor();

  await node("stage").click();
  await button("Rerun from here").click();
  await confirm("Rerun from here");
  await node("agree Needs a person").waitFor();
  expect(page.url()).toContain((await yard.call("workflows.get", { id })).continuedAs);
  await button("Cancel and undo").click();
  await confirm("Cancel and undo");
  await node("stage Undone").waitFor();
  await region("Undo").getByText("stage/undo · Succeeded").waitFor();
  const state = () => readFileSync(join(yard.workspace(), "state.txt"), "utf8");
  expect(state()).toBe("restored");

  await button("Rerun from here").click();
  await confirm("Rerun from here");
  await node("agree Needs a person").waitFor();
  await button("Cancel without undo").click();
  await confirm("Cancel without undo");
  await node("hold Not run").waitFor();
  expect(state()).toBe("staged");

  await page.getByRole("link", { name: "All workflows" }).click();
  await region("Runs")
    .getByRole("listitem")
    .filter({ hasText: "cancelled" })
    .getByRole("link", { name: "release" })
    .waitFor();

  await button("Give a goal").click();
  await dialog.getByLabel("What should be achieved").fill("Find the high tide");
  await confirm("Start");
  await region("Plan 1").getByText("The gate refused it").waitFor();
  await region("Plan 2").getByText("The planner calls it risky.").waitFor();
  await button("Approve").click();
  await region("Result").getByText("High tide is at noon.").waitFor();
  await region("Plan 2").getByRole("link", { name: "Open its graph" }).click();
  await node("look Succeeded").waitFor();
  await page.getByRole("link", { name: "Open its goal" }).click();
  await region("Plan 2").getByText("approved by operator").waitFor();
});
