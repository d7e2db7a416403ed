import { type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect } from "vitest";
import { withAgents } from "../home.fixture.ts";
import { closed, dutifully, inputOf, isFirstStep, owes, send, startRound } from "../rounds.fixture.ts";
import { never } from "../scripts.ts";
import { insertRows } from "../store.fixture.ts";
import { test } from "./browser.ts";

const READ_TOKEN = "a-token-that-only-reads-0123456789";
const MARKUP = "<img src=x onerror=alert(1)>";
const CROWD = Array.from({ length: 39 }, (_, index) => `agent${index + 1}`);
const FIRST_VIEWS: Record<string, Record<string, number>> = {
  left: { Postgres: 60, [`Files ${MARKUP}`]: 40 },
  right: { Postgres: 30, SQLite: 70 },
};

const forecast = (args: object) => ({ name: "round_forecast", args });

/** Members give a first view and then wait. `left` asks when it is told to, and `right` never answers. */
function deliberation() {
  const proposed = new Set<string>();
  return (request: SeenRequest) => {
    const { model } = request;
    if (model === "lead" || owes(request) === "ROUND_ACK" || inputOf(request).includes("Conclude"))
      return dutifully(request);
    if (owes(request).startsWith("an answer")) return never;
    if (!isFirstStep(request)) return "Done.";
    if (!proposed.has(model)) {
      proposed.add(model);
      const items = Object.entries(FIRST_VIEWS[model]!).map(([text, weight]) => ({ text, weight }));
      return { calls: [forecast({ action: "propose", items })] };
    }
    if (!inputOf(request).includes("Ask right") || proposed.has("question")) return "Waiting.";
    proposed.add("question");
    const id = /(h\d)\b.*Files/.exec(inputOf(request))![1];
    const question = send("question", { to: "right", text: `How many writes? ${MARKUP}` });
    return { calls: [forecast({ action: "refute", id, text: "They have no locks" }), question, send("final_view")] };
  };
}

/** Adds questions to a closed round's log, as a long one would have them. */
function lengthen(yard: Yard, roundId: number, count: number) {
  const rows = Array.from({ length: count - 1 }, (_, index) => {
    const number = index + 2;
    const [from, to] = [CROWD[number % CROWD.length], CROWD[(number * 7 + 1) % CROWD.length]];
    const message = { id: `m${number}`, type: "question", from, to, recipients: [to], text: `Number ${number}` };
    return { round_id: roundId, kind: "message", at: Date.now(), body: JSON.stringify({ kind: "message", message }) };
  });
  return insertRows(yard, "round_events", rows);
}

test("a forecast is started, followed, steered and carried forward, and a long round pages", async ({ open }) => {
  await using yard = await startYard({
    script: deliberation(),
    config(config) {
      withAgents(Object.fromEntries(["lead", "left", "right", ...CROWD].map((id) => [id, {}])))(config);
      config.gateway.auth = { readToken: READ_TOKEN };
    },
  });
  const page = await open(yard, "/rounds");
  const dialog = page.getByRole("dialog");
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const rows = page.getByRole("figure", { name: "Sequence diagram" }).getByRole("button");
  const row = (name: RegExp) => rows.and(page.getByRole("button", { name }));
  const hypothesis = (text: RegExp) => region("Hypotheses").getByRole("listitem").filter({ hasText: text });
  async function say(to: string, text: string) {
    await region("Interject").getByLabel("To").selectOption(to);
    await region("Interject").getByLabel("Message").fill(text);
    await button("Say").click();
  }
  async function rule(name: string, reason: string) {
    await button(name).click();
    await dialog.getByLabel("Reason").fill(reason);
    await page.keyboard.press("Enter");
    await dialog.waitFor({ state: "detached" });
  }

  await page.getByText("There is no round yet").waitFor();
  await button("Start a round").click();
  await dialog.getByLabel("Topic").fill(`Which database? ${MARKUP}`);
  await dialog.getByLabel("Lead", { exact: true }).selectOption("lead");
  expect(await button("Start").isDisabled()).toBe(true);
  for (const name of ["left", "right", "Forecast"]) await dialog.getByRole("checkbox", { name, exact: true }).check();
  await dialog.getByLabel("Deadline").fill("30");
  await button("Start").click();
  await hypothesis(/Postgres leading.*44%/s).waitFor();
  expect(await yard.call("rounds.get", { id: 1 })).toMatchObject({ members: ["left", "right"], deadlineSeconds: 1800 });

  await say("left", "Ask right about writes.");
  await row(/Refused: final_view from left/).click();
  await region("Selected entry").getByText("still open").waitFor();
  await row(/question from left to right; stored and confirmed/).waitFor();
  await region("Open questions").getByRole("button", { name: "How many writes?" }).click();
  await region("Selected entry").getByText(`How many writes? ${MARKUP}`).waitFor();
  await hypothesis(/Files <img.* refutedThey have no locks/).waitFor();
  await hypothesis(/SQLite minority/).waitFor();
  expect(await region("Hypotheses").locator(".recharts-line").count()).toBe(3);
  expect(await region("Gate").innerText()).toMatch(/answers to m\d+ \(left to right\)\s+final_view from left, right/);
  expect(await page.locator("[aria-current=step]").innerText()).toBe("executing");
  await say("right", "Are you there?");
  await row(/interjection from the operator to right; stored, not yet confirmed/).waitFor();

  const reader = await open(yard, "/rounds/1", { signIn: false, viewport: { width: 390, height: 760 } });
  await reader.getByLabel("Token", { exact: true }).fill(READ_TOKEN);
  await reader.keyboard.press("Enter");
  for (const name of ["Abort", "Waive", "Excuse left", "Say"])
    expect(await reader.getByRole("button", { name }).isDisabled()).toBe(true);
  await reader.locator(".recharts-line").first().waitFor();
  expect(await reader.locator("#content").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  await reader.close();

  const [question] = (await yard.call("rounds.get", { id: 1 })).openQuestions;
  await rule(`Waive ${question!.id}`, "it can wait");
  await region("Open questions").getByText("No question waits").waitFor();
  await rule("Excuse right", "it hangs");
  await say("Everyone", "Conclude.");
  await row(/main_final_delivery from lead to user/).waitFor();
  await region("Result").getByText("right was excused by the operator: it hangs").waitFor();
  expect(await page.locator("#content img").count()).toBe(0);

  await yard.call("gateway.pause", {});
  await button("Carry forward").click();
  await button("Start").click();
  await page.getByRole("link", { name: "carried forward from round 1" }).waitFor();
  await hypothesis(/Files <img.* refuted/).waitFor();
  await rule("Abort round 2", "asked too soon");
  await row(/Aborted by the operator/).waitFor();

  const long = await startRound(yard, { members: CROWD });
  await yard.call("rounds.abort", { id: long, reason: "enough" });
  await closed(yard, long);
  await lengthen(yard, long, 20_000);
  await page.getByRole("link", { name: "All rounds" }).click();
  await page.getByRole("link", { name: `${long}. Which database?` }).click();
  await row(/^m20000 /).click();
  expect(await rows.count()).toBe(100);
  await button("Earlier").click();
  await row(/^m19900 /).waitFor();
  await region("Selected entry").getByText("Number 20000").waitFor();
  await button("First").click();
  await row(/^m1 ROUND_START/).waitFor();
  await button("Later").click();
  const { event } = (await yard.call("rounds.messages", { id: long, limit: 101 })).at(-1)!;
  const next = new RegExp(`^${event.kind === "message" && event.message.id} `);
  await row(next).waitFor();
  expect(await rows.first().getAttribute("aria-label")).toMatch(next);
  await button("Latest").click();
  await row(/^m20000 /).waitFor();
}, 120_000);
