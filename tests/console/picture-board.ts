// Takes docs/images/board.png anew. Usage: npx tsx tests/console/picture-board.ts
import { HOUR_MS, type MethodInput } from "@switchyard/protocol";
import { eventually, startYard } from "@switchyard/testkit";
import { withAgents } from "../home.fixture.ts";
import { call, never } from "../scripts.ts";
import { launchChromium } from "./chromium.ts";

const PICTURE = new URL("../../docs/images/board.png", import.meta.url).pathname;
const QUESTION = "The quote is over budget. May I order half?";

const FINISHED = [
  { title: "Survey signal suppliers", assignee: "scout" },
  { title: "Collect last year's fault reports", assignee: "scout" },
  { title: "Compare maintenance contracts", assignee: "reviewer" },
];
const OPEN: MethodInput<"board.create">[] = [
  { title: "Draft the renewal proposal", assignee: "writer", priority: 5 },
  { title: "Price the cabling for the north yard", assignee: "scout", tenant: "north" },
  { title: "Review the proposal's figures", assignee: "reviewer", parents: [5, 6] },
  { title: "Publish the proposal", assignee: "writer", parents: [7], priority: 2 },
  { title: "Check the tender portal", assignee: "scout", scheduledAt: Date.now() + 3.5 * HOUR_MS },
  { title: "Photograph the signal box" },
  { title: "Something about delays on the coast line", triage: true },
  { title: "A newsletter for season ticket holders?", triage: true },
];

const yard = await startYard({ config: withAgents({ scout: {}, writer: {}, reviewer: {} }) });
const browser = await launchChromium();
try {
  const reach = (status: "done" | "blocked" | "running", count: number) =>
    eventually(`${count} ${status}`, async () => (await yard.call("board.list", { status })).length === count);

  yard.model.script = () => call("kanban_complete", { summary: "Done." });
  for (const card of FINISHED) await yard.call("board.create", card);
  await reach("done", FINISHED.length);
  yard.model.script = () => call("kanban_block", { reason: QUESTION, kind: "needs_input" });
  await yard.call("board.create", { title: "Approve the order of relays", assignee: "reviewer", priority: 8 });
  await reach("blocked", 1);
  yard.model.script = () => never;
  for (const card of OPEN) await yard.call("board.create", card);
  await reach("running", 2);

  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, reducedMotion: "reduce" });
  await page.goto((await yard.call("signin.create", {})).url.replace("/#", "/board#"));
  for (const { title } of [...FINISHED, ...OPEN, { title: QUESTION }]) await page.getByText(title).waitFor();
  await page.screenshot({ path: PICTURE });
} finally {
  await browser.close();
  await yard[Symbol.asyncDispose]();
}
