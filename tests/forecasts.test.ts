import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  eventually,
  type ModelScript,
  type ScriptedCall,
  type SeenRequest,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { expect, test } from "vitest";
import { withAgents } from "./home.fixture.ts";
import { closed, dutifully, inputOf, isFirstStep, logOf, owes, send, startRound } from "./rounds.fixture.ts";
import { asked, never } from "./scripts.ts";

const LONG = { timeout: 120_000 };
const ROSTER = ["--lead", "lead", "--member", "left", "--member", "right"];

const yardOf = (script: ModelScript) =>
  startYard({ script, config: withAgents({ lead: {}, left: { tools: { profile: "minimal" } }, right: {} }) });

const act = (action: string, more: object = {}): ScriptedCall => ({
  name: "round_forecast",
  args: { action, ...more },
});

const isBlind = (request: SeenRequest) => inputOf(request).includes("Give your first view first");
const allOf = ({ messages }: SeenRequest) => messages.map(({ text }) => text).join("\n");

const refusalsOf = async (yard: Yard, id: number) =>
  (await logOf(yard, id)).flatMap((event) => (event.kind === "refused" ? `${event.from}: ${event.reason}` : []));

test("a forecast keeps its losers across kill -9, and a later round revives one", LONG, async () => {
  let isHanging = true;
  const blindInputs: string[] = [];
  await using yard = await yardOf((request) => {
    const { model, messages } = request;
    if (owes(request) !== "final_view") return dutifully(request);
    if (inputOf(request).includes("Topic: Again")) {
      if (!isFirstStep(request)) return { text: "Done." };
      blindInputs.push(allOf(request));
      const revival = model === "left" ? [act("revive", { id: "h2", text: "A canary failed too." })] : [];
      return {
        calls: [act("propose", { items: [{ text: "The deploy", weight: 90 }] }), ...revival, send("final_view")],
      };
    }
    if (model === "left") {
      if (!isFirstStep(request)) return { text: "I wait." };
      if (!isBlind(request)) return { calls: [send("final_view")] };
      const items = [
        { text: "The cache", weight: 80, evidence: "Hits fell at nine." },
        { text: "The deploy", weight: 20, evidence: "It went out at nine." },
      ];
      return { calls: [act("propose", { items }), send("question", { to: "right", text: "The cache?" })] };
    }
    if (isHanging) return never;
    if (isFirstStep(request)) {
      const peeks = [act("show"), act("show", { id: "h1" }), act("refute", { id: "h1", text: "No." })];
      return { calls: [...peeks, send("question", { to: "left" }), send("final_view")] };
    }
    if (messages.length > 7) return { text: "Done." };
    blindInputs.push(allOf(request));
    return {
      calls: [
        act("propose", { items: [{ text: "Expired tokens", weight: 10 }] }),
        act("fork", { id: "h1", items: [{ text: "The cache's keys", weight: 30 }] }),
        act("merge", { id: "h4", into: "h1", text: "It is one cause." }),
        act("refute", { id: "h2", text: "The rollback changed nothing." }),
        send("final_view"),
      ],
    };
  });

  const { id } = JSON.parse((await yard.cli("round", "start", "Why?", ...ROSTER, "--forecast", "--json")).stdout);
  await asked(yard, ({ model, lastToolResult }) => model === "left" && /could sway it/.test(lastToolResult ?? ""));
  const before = await yard.call("rounds.forecast", { id });
  expect(before).toMatchObject({ awaited: ["right"], hypotheses: [{ id: "h1", memberWeights: { left: 0.8 } }, {}] });
  expect((await yard.cli("round", "start", "Again", ...ROSTER, "--from", String(id))).stderr).toContain("still open");

  await yard.crash();
  isHanging = false;
  await yard.start();
  expect((await closed(yard, id)).result).toBe(
    [
      "main_final_delivery of lead",
      "**Leading path**\n- h1, 84%: The cache\n  - evidence from left: Hits fell at nine.",
      "**Minority paths**\n- h3, 16%: Expired tokens",
      "**Refuted paths**\n- h2: The deploy\n  - evidence from left: It went out at nine.\n" +
        "  - refuted by right: The rollback changed nothing.",
      "**Merged paths**\n- h4, forked from h1, now part of h1: The cache's keys\n  - merged by right: It is one cause.",
    ].join("\n\n"),
  );
  expect(await refusalsOf(yard, id)).toEqual([
    expect.stringMatching(/^left: right has given no first view.*You may ask: nobody yet/),
    expect.stringMatching(/^right: Give your first view first/),
    expect.stringMatching(/^right: Give your first view first/),
  ]);
  const first = await yard.call("rounds.forecast", { id });
  expect(first.history.map(({ by }) => by)).toEqual(["left", "right", "right", "right", "right"]);
  expect(first.history[0]).toEqual(before.history[0]);
  const summarising = await asked(yard, (request) => owes(request) === "final_summary");
  expect(inputOf(summarising)).toContain("refuted by right");
  expect(summarising.tools).not.toContain("round_forecast");

  const later = JSON.parse(
    (await yard.cli("round", "start", "Again", ...ROSTER, "--from", String(id), "--json")).stdout,
  );
  expect((await closed(yard, later.id)).result).toMatch(/\*\*Leading path\*\*\n- h2, 63%: The deploy/);
  expect((await yard.cli("round", "hypotheses", String(later.id))).stdout).toContain(
    `refuted by right in round ${id}: The rollback changed nothing.\n  revived by left: A canary failed too.`,
  );
  await yard.cli("round", "export", String(id), join(yard.home, "export"));
  expect(JSON.parse(readFileSync(join(yard.home, "export", "forecast.json"), "utf8"))).toEqual(first);
  expect(blindInputs).toHaveLength(3);
  const views = yard.model.requests.filter((request) => request.model === "right" && isBlind(request));
  expect(allOf(views.at(-1)!)).toContain("you may send nothing before your first view");
  expect(blindInputs.join("\n")).not.toContain("you may send:");
  expect(views.flatMap(({ tools }) => tools).filter((name) => /^sessions?_(list|history|search)/.test(name))).toEqual(
    [],
  );
  expect(blindInputs.join("\n")).not.toMatch(/cache|deploy|nine|\d%/);
});

test("an excused member holds nobody up, an abort still shows the set, and other rounds have none", LONG, async () => {
  await using yard = await yardOf((request) => {
    if (owes(request) === "final_summary") return never;
    if (owes(request) !== "final_view") return dutifully(request);
    if (request.model === "right" || !request.tools.includes("round_forecast")) return never;
    if (!isFirstStep(request)) return { text: "I wait." };
    return {
      calls: [isBlind(request) ? act("propose", { items: [{ text: "Rain", weight: 1 }] }) : send("final_view")],
    };
  });
  const id = await startRound(yard, { forecast: true });
  await eventually("left to wait", async () => {
    const { hypotheses } = await yard.call("rounds.forecast", { id });
    const { participants } = await yard.call("rounds.get", { id });
    return hypotheses.length > 0 && !participants.find(({ name }) => name === "left")!.runId;
  });
  await yard.call("rounds.excuse", { id, agentId: "right", reason: "its model is down" });
  await asked(yard, (request) => owes(request) === "final_summary");
  await yard.call("rounds.abort", { id, reason: "enough" });
  expect((await closed(yard, id)).result).toMatch(/aborted.*\*\*Leading path\*\*\n- h1, 100%: Rain\n\n\*\*Gaps/s);

  const plain = await startRound(yard, { topic: "Plain" });
  const turn = await asked(yard, (each) => inputOf(each).includes("Topic: Plain") && owes(each) === "final_view");
  expect(turn.tools).not.toContain("round_forecast");
  expect(inputOf(turn)).not.toContain("forecast");
  await expect(yard.call("rounds.forecast", { id: plain })).rejects.toThrow("is not a forecast");
  await expect(startRound(yard, { carriedFrom: plain })).rejects.toThrow("is not a forecast");
  await expect(startRound(yard, { carriedFrom: plain + 1 })).rejects.toThrow("There is no round");
  expect(await yard.call("rounds.list", {})).toHaveLength(2);
});
