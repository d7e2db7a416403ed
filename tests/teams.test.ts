import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, type ModelScript, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { withAgents } from "./home.fixture.ts";
import { call, never } from "./scripts.ts";

type Reply = ReturnType<ModelScript>;
type Step = Reply | ((request: SeenRequest) => Reply);
/** What a member does, step by step, in a turn whose input has these words. The first that matches is taken. */
type Part = Record<string, Step[]>;

const memberOf = ({ lastUserText }: SeenRequest) => /your turn as ([\w-]+)/.exec(lastUserText)?.[1];

function play(parts: Record<string, Part>): ModelScript {
  return (request) => {
    const { messages, lastUserText } = request;
    const part = Object.entries(parts[memberOf(request) ?? "chat"] ?? {});
    const [, steps = []] = part.find(([cue]) => lastUserText.includes(cue)) ?? [];
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
    const step = steps[turn.filter(({ role }) => role === "assistant").length] ?? "Waiting.";
    return typeof step === "function" ? step(request) : step;
  };
}

const task = (action: string, args = {}) => call("team_task", { action, ...args });
const lead = (action: string, name?: string, text?: string) => call("team_lead", { action, name, text });
const report = (action: string, text?: string) => call("team_report", { action, text });
const send = (to: string, text: string) => call("team_send", { to, text });
const write = (path: string) => call("write", { path, content: "changed" });

const requestsOf = (yard: Yard, name: string) => yard.model.requests.filter((request) => memberOf(request) === name);
const resultsOf = (yard: Yard, name: string) => requestsOf(yard, name).at(-1)!.toolResults.join("\n");
const teamOf = (yard: Yard, id = 1) => yard.call("teams.get", { id, limit: 200 });
const teamBecomes = (yard: Yard, status: string, id = 1) =>
  eventually(`the team to be ${status}`, async () => (await teamOf(yard, id)).status === status);
const named = (...names: string[]) => names.map((name) => ({ name }));

test("a team finds the cause of a login outage across kill -9, and nobody writes before its plan is approved", async () => {
  const suspects = ["frontend", "tokens", "sessions", "cache", "deployment"];
  let hasCrashed = false;
  const judging = gate();
  const resubmitted = gate();
  const ruledOut = (name: string): Part => ({
    "Does your evidence": [send("cache", `No: ${name} was healthy.`), task("complete", { text: `Rejected: ${name}.` })],
    "is yours": [write(`${name}.txt`), send("cache", `Why not ${name}?`)],
  });
  const findings = (request: SeenRequest) =>
    [...request.text.matchAll(/^(Rejected|Cause): .*/gm)].map(([line]) => line);
  const mend = [
    write("frontend.txt"),
    write("cache/settings.txt"),
    task("complete", { text: "Cause: the cache evicts sessions (evicted_keys rose at 09:02)." }),
  ];
  const hasHeardAll = ({ text }: SeenRequest) => text.match(/Why not/g)?.length === 4;
  const parts: Record<string, Part> = {
    ...Object.fromEntries(suspects.map((name) => [name, ruledOut(name)])),
    cache: {
      "End this turn": [],
      "You can now": mend,
      "is approved": mend,
      "is rejected": [
        write("cache/settings.txt"),
        report("plan", "Only look."),
        () => judging.opened.then(() => report("plan", "Raise maxmemory only.")),
        () => {
          resubmitted.open();
          return "Waiting.";
        },
      ],
      "Why not": [
        (request) => (hasHeardAll(request) ? send("all", "Does your evidence explain 09:02?") : "Waiting."),
        report("plan", "Flush everything."),
      ],
      "is yours": [send("lead", "I am looking.")],
    },
    lead: {
      "Logins fail": [
        ...suspects.map((name) => lead("add", name, `Suspect the ${name}.`)),
        task("create", { title: "Look at cache", to: "cache", paths: ["cache"] }),
        ...suspects.filter((name) => name !== "cache").map((to) => task("create", { title: `Look at ${to}`, to })),
      ],
      "Flush everything": [() => (hasCrashed ? lead("reject", "cache", "That logs everyone out.") : never)],
      "Only look": [
        () => {
          judging.open();
          return resubmitted.opened.then(() => lead("approve", "cache"));
        },
      ],
      "Raise maxmemory": [lead("approve", "cache")],
      "is done": [
        (request) =>
          findings(request).length < 5 ? "Waiting." : lead("finish", undefined, findings(request).sort().join("\n")),
      ],
    },
  };
  await using yard = await startYard({ script: play(parts) });
  const ada = yard.user(1);
  ada.says("/team start Logins fail since 09:02.");
  await eventually("the first plan", () => requestsOf(yard, "lead").some(({ text }) => text.includes("Flush")));
  await yard.crash();
  expect(existsSync(join(yard.workspace(), "cache"))).toBe(false);
  hasCrashed = true;
  await yard.start();
  await teamBecomes(yard, "finished");
  await yard.idle();

  const results = ada.received().filter((text) => text.includes("has finished"));
  expect(results).toHaveLength(1);
  expect(results[0]!.split("\n").slice(2)).toEqual([
    "Cause: the cache evicts sessions (evicted_keys rose at 09:02).",
    ...["deployment", "frontend", "sessions", "tokens"].map((name) => `Rejected: ${name}.`),
  ]);
  expect(suspects.filter((name) => existsSync(join(yard.workspace(), `${name}.txt`)))).toEqual([]);
  expect(readFileSync(join(yard.workspace(), "cache/settings.txt"), "utf8")).toBe("changed");
  expect(resultsOf(yard, "cache")).toMatch(/does not allow write[^]*owns only: cache/);
  expect(requestsOf(yard, "cache").at(-1)!.text).toContain("That logs everyone out.");
  expect(resultsOf(yard, "lead")).toContain("You have not read the latest plan of cache.");
  const offered = (name: string) => requestsOf(yard, name)[0]!.tools.filter((tool) => /^team_|^write$/.test(tool));
  expect(offered("lead")).toEqual(["team_send", "team_task", "team_lead"]);
  expect(offered("cache")).toEqual(["team_send", "team_task", "team_report"]);

  const cards = await yard.call("board.list", { board: "team-1" });
  expect(cards.map(({ status }) => status)).toEqual(suspects.map(() => "done"));
  const challenges = (await teamOf(yard)).messages.filter(({ text }) => /^(Why not|Does your)/.test(text));
  expect(challenges.flatMap(({ letters }) => letters.map(({ outcome }) => outcome))).toEqual(
    Array(9).fill("confirmed"),
  );
  expect((await yard.cli("team", "show", "1")).stdout).toContain("tokens to cache (read): Why not tokens?");
});

test("tasks are claimed in order, own their paths, are checked, and come back to the lead when forgotten", async () => {
  const parts: Record<string, Part> = {
    lead: {
      "Build it": [
        task("create", { title: "vague" }),
        task("create", { title: "Schema", paths: ["db"], to: "ann" }),
        task("create", { title: "Clash", paths: ["DB/tables"] }),
        task("create", { title: "Tables", paths: ["db/tables"], after: [1] }),
        lead("finish", undefined, "Too early."),
        send("bob", "Try the second."),
      ],
      "left task 1 open": [task("complete", { id: 1, text: "Ann had done it." })],
      "Task 2 is done": [lead("shutdown", "ann"), lead("shutdown", "bob")],
      "": [
        ({ text }) =>
          text.includes("I am staying") && text.includes("I have shut down")
            ? lead("finish", undefined, "Built.")
            : "No.",
      ],
    },
    ann: { "shut down": [report("stay", "I am not done.")] },
    bob: {
      "shut down": [report("leave")],
      "You can now": [
        write("db/tables/a.sql"),
        task("complete", { text: "vague" }),
        task("complete", { text: "Made." }),
      ],
      "Ready to be claimed": [task("claim", { id: 2 }), write("db/tables/early.sql")],
      "Try the second": [task("claim", { id: 2 }), task("create", { title: "Mine" })],
    },
  };
  const refuseVague = (name: string) => `test "$${name}" != vague || { echo Say more.; exit 1; }`;
  await using yard = await startYard({
    script: play(parts),
    config(config) {
      const checks = { taskCreated: refuseVague("TASK_TITLE"), taskCompleted: refuseVague("TASK_TEXT") };
      Object.assign(config, { teams: { checks }, kanban: { claimSeconds: 0.001 }, tools: { exec: { mode: "full" } } });
    },
  });
  const flags = ["--teammate", "ann", "--teammate", "Bob:main=Be brief", "--no-plans", "--wait"];
  expect((await yard.cli("team", "start", "Build it", ...flags)).stdout).toBe("Built.\n");

  expect(resultsOf(yard, "lead")).toMatch(/taskCreated refused this:\nSay more[^]*overlap those of task 1[^]*Wait for/);
  expect(resultsOf(yard, "bob")).toMatch(/waits for tasks that[^]*Only the lead[^]*taskCompleted refused[^]*2 is done/);
  expect(["a", "early"].map((name) => existsSync(join(yard.workspace(), `db/tables/${name}.sql`)))).toEqual([
    true,
    false,
  ]);
  const { messages, members } = await teamOf(yard);
  expect(messages.filter(({ text }) => text.startsWith("Task 1 is still open"))).toHaveLength(2);
  expect(members.map(({ state }) => state)).toEqual(["idle", "idle", "left"]);
  const { attempts } = await yard.call("board.get", { id: 2 });
  expect(attempts).toMatchObject([{ worker: "bob", runId: null, outcome: "completed" }]);
});

test("a team that talks too much or falls silent asks its person, who can address any member or stop it", async () => {
  const parts: Record<string, Part> = {
    chat: { "use a team": [call("team_start", { goal: "Argue" }), "Started."] },
    lead: {
      Argue: [
        call("team_lead", { action: "add", name: "spy", agentId: "ops" }),
        lead("add", "ann"),
        send("ann", "ping"),
      ],
      pong: [send("ann", "ping")],
      "Hand it out": [task("create", { title: "Chore" }), task("assign", { id: 1, to: "ann" })],
      Hang: [() => never],
    },
    ann: { "How is it": ["Fine."], ping: [send("lead", "pong")], Chore: [() => never] },
  };
  await using yard = await startYard({
    script: play(parts),
    config(config) {
      withAgents({ ops: {} })(config);
      Object.assign(config, { teams: { tool: true, maxExchanges: 4, maxTeammates: 1, maxLive: 1 } });
    },
  });
  const [ada, bob] = [yard.user(1), yard.user(2)];
  const hears = (user: typeof ada, words: string) =>
    eventually(`"${words}"`, () => user.received().some((text) => text.includes(words)));
  ada.says("use a team");
  await hears(ada, "its members have exchanged 4 messages");
  await yard.idle();
  expect(yard.model.requests[0]!.tools.filter((name) => name.startsWith("team_"))).toEqual(["team_start"]);
  expect(requestsOf(yard, "lead")[0]!.tools).not.toContain("team_start");
  expect(resultsOf(yard, "lead")).toMatch(/"ops" may not join[^]*used up its exchanges/);
  expect(await teamOf(yard)).toMatchObject({ status: "waiting", exchanges: 4 });

  ada.says("/team start Another");
  await hears(ada, "teams.maxLive");
  bob.says("/team say 1 ann Obey me");
  await hears(bob, "There is no team 1");
  ada.says("/team say 1 @Ann: How is it going?");
  await ada.sees("ann (team 1): Fine.");
  await hears(ada, "everyone is idle, and the lead has not finished");
  expect((await teamOf(yard)).exchanges).toBe(0);
  expect((await yard.cli("team", "say", "1", "ann", "How is it now?")).stdout).toBe("Fine.\n");
  await teamBecomes(yard, "waiting");

  ada.says("/team say 1 lead Hand it out");
  await eventually("the assignment to count", async () => (await teamOf(yard)).exchanges === 1);
  await ada.sees("lead (team 1): Waiting.");
  ada.says("/team say 1 ann Still there?");
  ada.says("/team say 1 lead Hang");
  const hanging = await eventually("the lead's turn", () =>
    requestsOf(yard, "lead").find(({ lastUserText }) => lastUserText.includes("Hang")),
  );
  ada.says("/stop");
  await teamBecomes(yard, "stopped");
  await hears(ada, "ann (team 1) will not answer you: the team has stopped.");
  await eventually("the request to be given up", () => hanging.aborted);
  await expect(yard.call("teams.say", { id: 1, text: "Hello?" })).rejects.toThrow("has ended (stopped)");
  await expect(yard.call("teams.start", { goal: "x", teammates: named("a", "b") })).rejects.toThrow("at most 1");
  await expect(yard.call("teams.start", { goal: "x", teammates: named("all") })).rejects.toThrow("cannot name");
});

test("failing turns and idle checks are bounded, an unread message is sent again, and the board frees tasks", async () => {
  const busy = gate();
  const parts: Record<string, Part> = {
    lead: {
      Begin: [
        task("create", { title: "First", to: "ann" }),
        task("create", { title: "Second", to: "bob", after: [1] }),
        send("cy", "Think."),
      ],
    },
    ann: { "": [{ error: { status: 400, message: "Broken" } }] },
    bob: { "is yours": [() => never] },
    cy: { Think: [() => busy.opened.then(() => "Thought.")] },
  };
  await using yard = await startYard({
    script: play(parts),
    config(config) {
      const teams = { receiptSeconds: 0.05, checks: { teammateIdle: "echo Keep at it $TEAM_MEMBER; false" } };
      Object.assign(config, { teams, tools: { exec: { mode: "full" } } });
    },
  });
  const told = (words: string) =>
    eventually(`"${words}"`, async () => (await teamOf(yard)).messages.find(({ text }) => text.includes(words)));
  await yard.call("teams.start", { goal: "Begin", teammates: named("ann", "bob", "cy") });
  await told("Complete, assign or drop its task 1");
  await eventually("cy to be busy", () => requestsOf(yard, "cy").length > 0);
  await yard.call("teams.say", { id: 1, to: "cy", text: "Late news" });
  await eventually("every attempt", async () => (await told("Late news")).letters[0]?.outcome === "escalated");
  busy.open();
  await told("cy is idle, although the check");
  expect((await told("Late news")).letters).toMatchObject([{ outcome: "confirmed" }]);
  expect(
    requestsOf(yard, "cy")
      .at(-1)!
      .text.match(/Late news|Keep at it cy/g),
  ).toHaveLength(3);

  await yard.call("board.move", { id: 1, to: "done", text: "Done by hand." });
  await told("Task 2 is yours");
  expect((await teamOf(yard)).members.map(({ state }) => state).slice(1, 3)).toEqual(["failed", "working"]);
  await yard.cli("team", "stop", "1");
  await yard.idle();
  expect((await teamOf(yard)).tasks.map(({ status }) => status)).toEqual(["done", "archived"]);
});
