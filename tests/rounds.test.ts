import { eventually, gate, type ModelScript, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure, withAgents } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import {
  closed,
  dutifully,
  inputOf,
  isFirstStep,
  logOf,
  messagesOf,
  owes,
  send,
  startRound,
} from "./rounds.fixture.ts";
import { asked, call, never, taskOf } from "./scripts.ts";

const LONG = { timeout: 120_000 };
const HASTY = { inspectSeconds: 0.02, remindSeconds: 0.04, maxReminders: 2 };

const yardOf = (script: ModelScript, rounds: object = {}, agents: Record<string, Record<string, unknown>> = {}) =>
  startYard({
    script,
    config(config) {
      withAgents({ lead: {}, aide: {}, left: { tools: { profile: "minimal" } }, right: {}, ...agents })(config);
      config.rounds = rounds;
    },
  });

const isDue = (request: SeenRequest, agent: string, owed: string) =>
  request.model === agent && isFirstStep(request) && owes(request).startsWith(owed);

const noticesOf = async (yard: Yard, id: number) =>
  (await logOf(yard, id)).flatMap((event) => (event.kind === "noticed" ? `${event.notice} ${event.to}` : []));

test("members question each other across kill -9, and one delivery follows the gate", LONG, async () => {
  let isHanging = true;
  let hasAsked = false;
  await using yard = await yardOf((request) => {
    if (isDue(request, "left", "final_view") && !hasAsked) {
      hasAsked = true;
      return { calls: [send("question", { to: "right", text: "How many writes?" }), send("final_view")] };
    }
    if (isDue(request, "right", "an answer") && isHanging) return never;
    if (isDue(request, "lead", "EXECUTION_OPEN"))
      return { calls: [send("main_final_delivery"), send("EXECUTION_OPEN")] };
    return dutifully(request);
  });
  const roster = ["--lead", "lead", "--assistant", "aide", "--member", "left", "--member", "right"];
  const { id } = JSON.parse((await yard.cli("round", "start", "Which database?", ...roster, "--json")).stdout);
  const hanging = await asked(yard, (request) => isDue(request, "right", "an answer"));
  expect(inputOf(hanging)).toMatch(/Topic: Which database\?.*question m\d+ from left⟧\nHow many writes\?/s);
  expect(hanging.system).not.toContain("chat");
  expect(
    hanging.tools.filter((name) => /^(round|message|sessions_send|clarify|workflow|automations|kanban)/.test(name)),
  ).toEqual(["round_send"]);
  expect(await yard.call("rounds.get", { id })).toMatchObject({
    phase: "executing",
    openQuestions: [{ from: "left", to: "right" }],
    isGateReady: false,
  });
  await yard.call("rounds.say", { id, text: "Mind the cost.", to: "left" });
  await asked(yard, (request) => /interjection m\d+ from a person.*\nMind the cost/.test(inputOf(request)));

  await yard.crash();
  isHanging = false;
  await yard.start();
  expect(await closed(yard, id)).toMatchObject({ result: "main_final_delivery of lead", isGateReady: true });
  const { messages } = JSON.parse((await yard.cli("round", "show", String(id), "--json")).stdout);
  const sent = await messagesOf(yard, id);
  expect(messages).toMatchObject(sent);
  expect(sent.map(({ type, from, to }) => `${type} ${from}>${to}`).sort()).toEqual([
    "EXECUTION_OPEN lead>all",
    "ROUND_ACK aide>lead",
    "ROUND_ACK left>lead",
    "ROUND_ACK right>lead",
    "ROUND_START lead>all",
    "answer right>left",
    "final_summary aide>lead",
    "final_view left>lead",
    "final_view right>lead",
    "interjection the operator>left",
    "main_final_delivery lead>user",
    "question left>right",
  ]);
  const letters = (await yard.call("rounds.messages", { id, limit: 500 })).flatMap((entry) => entry.letters);
  expect(new Set(letters.map(({ outcome }) => outcome))).toEqual(new Set(["confirmed"]));
  const delivering = yard.model.requests.findLast((request) => isDue(request, "lead", "main_final_delivery"))!;
  for (const text of ["final_view of left", "final_view of right", "final_summary of aide"]) {
    expect(inputOf(delivering)).toContain(text);
  }
  const refusals = (await logOf(yard, id)).flatMap((event) => (event.kind === "refused" ? event.reason : []));
  expect(refusals[0]).toMatch(
    /gate lacks: final_view from left, right; final_summary from aide.*may send: EXECUTION_OPEN/,
  );
  await expect(yard.call("rounds.say", { id, text: "Too late" })).rejects.toThrow(/is closed/);
  expect((await yard.cli("round", "show", String(id))).stdout).toMatch(/refused final_view.*Result:\nmain_final/s);
  await expect(startRound(yard, { members: ["left", "Left"] })).rejects.toThrow(/named twice/);
  await expect(startRound(yard, { members: ["nobody"] })).rejects.toThrow(/no agent "nobody"/);
  await yard.idle();
});

test("a silent member is reminded, reported and excused, and every gap is disclosed", LONG, async () => {
  let hasAsked = false;
  await using yard = await yardOf((request) => {
    if (request.model === "right" && !isDue(request, "right", "ROUND_ACK")) return "I have nothing to say.";
    if (isDue(request, "left", "final_view") && !hasAsked) {
      hasAsked = true;
      return { calls: [send("question", { to: "right", text: "How many writes?" })] };
    }
    if (isFirstStep(request) && inputOf(request).includes("Silent despite reminders: right")) {
      return call("round_manage", { action: "excuse", target: "right", reason: "it never answers" });
    }
    return dutifully(request);
  }, HASTY);
  const id = await startRound(yard);
  const { result, ending } = await closed(yard, id);
  expect(ending).toEqual({ outcome: "delivered", by: "lead" });
  expect(result).toMatch(/^main_final_delivery of lead\n\n\*\*Gaps/);
  expect(result).toMatch(
    /from left to right was waived by lead.*right was excused by lead: it never.*No view came from right/s,
  );
  expect(await noticesOf(yard, id)).toEqual(["reminder right", "reminder right", "silent lead"]);
  const reminded = yard.model.requests.findLast((request) => isDue(request, "right", "an answer"))!;
  expect(inputOf(reminded)).toMatch(/Still open: question m\d+ from left⟧\nHow many writes.*This is a reminder/s);
  const entries = await yard.call("rounds.messages", { id, limit: 500 });
  expect(new Set(entries.flatMap(({ letters }) => letters.map(({ attempts }) => attempts.length)))).toEqual(
    new Set([1]),
  );
});

test("a round ends whatever befalls it", LONG, async () => {
  await using yard = await yardOf(dutifully, HASTY, { poor: { budget: { project: { steps: 2 } } } });
  const hang = (): void => {
    yard.model.script = (request) => (isDue(request, "right", "final_view") ? never : dutifully(request));
  };
  const stuck = async (draft: object = {}) => {
    const id = await startRound(yard, draft);
    await asked(yard, (request) => isDue(request, "right", "final_view") && inputOf(request).includes(`Round ${id}:`));
    await eventually("a view", async () => (await messagesOf(yard, id)).some(({ type }) => type === "final_view"));
    return id;
  };

  yard.model.script = (request) => (isDue(request, "lead", "final_summary") ? "Hm." : dutifully(request));
  expect((await closed(yard, await startRound(yard))).result).toMatch(
    /closed early by the gateway: the lead, lead, stayed silent.*final_view of left.*final_view of right.*no summary/s,
  );

  yard.model.script = () => ({ error: { status: 400, message: "no such model" } });
  expect((await closed(yard, await startRound(yard))).result).toMatch(
    /left was excused by the gateway.*last turn failed/,
  );

  hang();
  expect((await closed(yard, await startRound(yard, { deadlineSeconds: 0.2 }))).result).toContain("seconds ran out");

  const stopped = await stuck();
  const { participants } = await yard.call("rounds.get", { id: stopped });
  const turn = { id: participants.find(({ name }) => name === "right")!.runId! };
  await yard.call("runs.cancel", turn);
  await expect(yard.call("runs.retry", turn)).rejects.toThrow(/cannot be retried, since it was begun by a round/);
  expect((await closed(yard, stopped)).result).toMatch(/a turn of right was stopped.*final_view of left/s);

  const aborted = await stuck();
  expect((await yard.cli("round", "abort", String(aborted), "no longer needed")).stdout).toContain("is closed");
  expect((await closed(yard, aborted)).result).toMatch(
    /aborted by the operator: no longer needed.*No view came from right/s,
  );

  const costly = await startRound(yard, { lead: "poor" });
  const request = await openRequest(yard);
  await yard.call("approvals.deny", { id: request.id });
  expect((await closed(yard, costly)).result).toMatch(/the lead, poor, could not go on/);

  const orphaned = await stuck();
  await reconfigure(yard, (config) => {
    config.agents.list = config.agents.list.filter(({ id }: { id: string }) => id !== "right");
  });
  expect((await closed(yard, orphaned)).result).toMatch(/^main_final_delivery.*no longer in the configuration/s);
  await yard.idle();
});

test("a pause does not run out the clock", LONG, async () => {
  await using yard = await yardOf(dutifully, HASTY);
  await yard.call("gateway.pause", {});
  const id = await startRound(yard, { deadlineSeconds: 0.01 });
  // Its timer is due long before a command can start and end.
  expect((await yard.cli("round", "list", "--open")).stdout).toMatch(/1 +starting +lead/);
  expect(await noticesOf(yard, id)).toEqual([]);
  yard.model.script = () => never;
  await yard.call("gateway.resume", {});
  expect((await closed(yard, id)).result).toContain("seconds ran out");
});

test("a member has three children in all, which cannot speak, and reads their results first", LONG, async () => {
  const held = gate();
  const delegate = (...goals: string[]) => ({
    name: "delegate_task",
    args: { tasks: goals.map((goal) => ({ goal, role: "orchestrator" })) },
  });
  const script: ModelScript = async (request) => {
    const step = request.messages.filter(({ role }) => role === "assistant").length;
    if (taskOf(request)) {
      if (step === 0) return { calls: [send("final_view")] };
      if (step === 1 && /outer|slow/.test(taskOf(request)!)) return { calls: [delegate("inner")] };
      if (taskOf(request)!.includes("slow")) await held.opened;
      return "found it";
    }
    if (request.model !== "right") return dutifully(request);
    if (owes(request) === "ROUND_ACK") {
      return [{ calls: [delegate("outer"), send("ROUND_ACK")] }, { calls: [send("ROUND_ACK")] }][step] ?? "Done.";
    }
    if (owes(request) !== "final_view") return "Done.";
    if (step === 2) held.open();
    const steps = [
      { calls: [delegate("three", "four")] },
      { calls: [{ name: "sessions_spawn", args: { task: "slow" } }, send("final_view")] },
    ];
    if (request.text.includes("Background result") && !request.lastToolResult) return { calls: [send("final_view")] };
    return steps[step] ?? "Done.";
  };
  await using yard = await yardOf(script, {}, { right: { subagents: { maxSpawnDepth: 2 } } });
  const id = await startRound(yard);
  const round = await closed(yard, id);
  expect(round).toMatchObject({ result: "main_final_delivery of lead" });
  const refusals = (await logOf(yard, id)).flatMap((event) =>
    event.kind === "refused" && event.from === "right" ? event : [],
  );
  expect(refusals.map(({ type, reason }) => [type, /not read the result/.test(reason)])).toEqual([
    ["ROUND_ACK", true],
    ["final_view", true],
  ]);
  const children = yard.model.requests.filter((request) => taskOf(request) && request.toolResults.length === 1);
  expect(children.map(({ lastToolResult }) => /not for its children/.test(lastToolResult!))).toEqual([
    true,
    true,
    true,
  ]);
  expect(children[0]!.tools.filter((name) => /^(round|message|sessions_send)/.test(name))).toEqual([]);
  expect(yard.model.requests.some(({ text }) => text.includes("may start 1 children in all"))).toBe(true);
  const slow = yard.model.requests.findLast((request) => taskOf(request)?.includes("slow"));
  expect(slow!.lastToolResult).toContain("theirs included");
});
