import { type ConfigEdit, eventually, gate, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { bindUser, reconfigure, withAgents } from "./home.fixture.ts";
import { answer, asked, call, isWake, never, said, spawn, taskOf } from "./scripts.ts";

const OWNER = 99;
/** A call of 10,000 input tokens costs a dollar. */
const COST = { input: 100, output: 0 };

/** Each agent has a model of its own name, and talks with the user whose id is its place in the list, from 1. */
const team =
  (agents: Record<string, Record<string, unknown>>, priced: string[] = []): ConfigEdit =>
  (config, yard) => {
    withAgents(agents)(config, yard);
    config.bindings = Object.keys(agents).map((id, index) => bindUser(id, index + 1));
    config.commands = { ownerAllowFrom: [`telegram:${OWNER}`] };
    for (const model of config.models.providers.stub.models) if (priced.includes(String(model.id))) model.cost = COST;
  };

/** Never ends, and never repeats itself. */
const toil = ({ toolResults: { length } }: SeenRequest, input = 10_000) => ({
  ...call("read", { path: `file-${length}` }),
  text: `Found ${length + 1}.`,
  usage: { input, output: 0 },
});
const callsOf = (yard: Yard, model: string) => yard.model.requests.filter((request) => request.model === model);
const spent = async (yard: Yard, agentId: string | null, measure: string) =>
  (await yard.call("budgets.list", {})).find((one) => one.agentId === agentId && one.measure === measure)!.spent;

test("tokens, money and time each stop a run, with its partial result and the setting", async () => {
  await using yard = await startYard({
    config: team(
      {
        tokens: { budget: { run: { tokens: 35_000 } } },
        money: { budget: { run: { usd: 3.5 } } },
        unpriced: { budget: { run: { usd: 0.0175 } } },
        time: { budget: { run: { seconds: 2 } } },
        short: { budget: { run: { tokens: 6000 } } },
        plain: {},
      },
      ["money"],
    ),
    script(request) {
      if (request.model === "time") return { text: ["So far ", "so good. ", never] };
      if (["short", "plain"].includes(request.model)) return { text: "It began", stop: "length" };
      return toil(request);
    },
  });
  for (const id of [1, 2, 3, 5, 6]) yard.user(id).says("go");
  await yard.idle();
  yard.user(4).says("go");
  await yard.idle();

  const told = (id: number) => yard.user(id).received().at(-1);
  expect(told(1)).toMatch(/budget of 35,000 tokens.*budget\.run\.tokens\.\n\nPartial answer:\nFound 3\.$/);
  expect(told(2)).toMatch(/budget of \$3\.50.*budget\.run\.usd\.\n\nPartial answer:\nFound 3\.$/);
  expect(told(3)).toMatch(/budget of 35,000 tokens of models without a price.*Give the model a cost.*Found 3/s);
  expect(told(4)).toMatch(/budget of 2 seconds.*budget\.run\.seconds\.\n\nPartial answer:\nSo far/);
  expect(told(5)).toMatch(/cut short.*budget of 6,000 tokens.*budget\.run\.tokens\.\n\nPartial answer:\nIt began$/);
  expect(told(6)).toBe("It began\n\n(Cut off here by the model's output limit.)");
  expect(["tokens", "money", "unpriced", "short"].map((model) => callsOf(yard, model).length)).toEqual([3, 3, 3, 1]);
  expect(callsOf(yard, "short")[0]!.body.max_tokens).toBeLessThan(6000);

  const { stdout, stderr } = await yard.cli("usage", "--by", "tree");
  expect(stdout.split("\n")[1]).toMatch(/^\w+ +money +3 +30,000 +0 +0 +\$3\.00 +go$/);
  expect(stderr).toMatch(/without a price: .*stub\/unpriced.*money +usd +\$20\.00 +\$3\.00 +\$17\.00/s);
  expect(JSON.parse((await yard.cli("usage", "--by", "tree", "--json")).stdout)[0]).toMatchObject({ usd: 3 });
  const flagged = (await yard.call("status", {})).notices.map(({ subject }) => subject);
  expect(flagged.filter((subject) => /stub\/(money|tokens)/.test(subject))).toEqual(["price of stub/tokens"]);
});

test("children share their tree's budget, however many tokens the provider counts, and a task keeps to its own", async () => {
  const tasks = ["a", "b", "c", "d", "e"].map((goal) => ({ goal }));
  await using yard = await startYard({
    config: team(
      {
        tokens: { budget: { run: { tokens: 450_000 } } },
        money: { budget: { run: { usd: 45 }, day: { usd: 1000 } } },
        circle: { budget: { run: { tokens: 750_000 } } },
        task: {},
      },
      ["money"],
    ),
    script(request) {
      const usage = { input: 100_000, output: 0 };
      if (request.model === "circle") {
        const startsMore = !taskOf(request) && (isWake(request) || said(request) === "go") && !request.lastToolResult;
        return { ...(startsMore ? spawn("again") : { text: "ok" }), usage };
      }
      // Slow, so that the children's calls overlap.
      if (taskOf(request)) return { ...toil(request, usage.input), paceMs: 20 };
      if (request.lastToolResult) return { text: request.lastToolResult, usage };
      const args = request.model === "task" ? { tasks: tasks.slice(0, 1), budget: { steps: 2 } } : { tasks };
      return { ...call("delegate_task", args), usage };
    },
  });
  for (const id of [1, 2, 3, 4]) yard.user(id).says("go");
  await yard.idle();

  // A call that runs alone may pass the limit by what it was underestimated, but no two calls do together.
  for (const model of ["tokens", "money"]) expect([4, 5]).toContain(callsOf(yard, model).length);
  expect(yard.user(1).received().at(-1)).toMatch(/budget\.run\.tokens.*Found 1/s);
  expect(yard.user(2).received().at(-1)).toMatch(/budget\.run\.usd.*Found 1/s);
  expect([7, 8]).toContain(callsOf(yard, "circle").length);
  expect(yard.user(3).received().join()).toContain("budget of 750,000 tokens");
  expect(callsOf(yard, "task").filter(taskOf)).toHaveLength(2);
  expect(yard.user(4).received().at(-1)).toContain("the task reached its budget of 2 steps");
});

test("the day's budgets warn once, hold across kill -9 with a cut-off call charged, and can be raised", async () => {
  await using yard = await startYard({
    config(config, self) {
      team({ ops: { budget: { day: { steps: 5 } } }, other: {} })(config, self);
      config.budget = { day: { steps: 7, tokens: 1_000_000 } };
    },
    script: () => never,
  });
  const [ada, bob, owner] = [yard.user(1), yard.user(2), yard.user(OWNER)];
  const reply = async (user: typeof ada, text: string) => {
    user.says(text);
    await yard.idle();
    return user.received().at(-1);
  };
  ada.says("one");
  await asked(yard);
  await yard.crash();
  yard.model.script = (request) => ({ text: answer(request), usage: { input: 1, output: 0 } });
  await yard.start();
  await ada.sees("re: one");
  expect(await spent(yard, "ops", "steps")).toBe(2);
  expect(await spent(yard, null, "tokens")).toBeGreaterThan(200);

  for (const text of ["two", "three", "four"]) expect(await reply(ada, text)).toBe(`re: ${text}`);
  expect(owner.received()).toEqual([
    expect.stringContaining("The agent ops has used 80% of its daily budget of 5 steps"),
  ]);
  await yard.crash();
  await yard.start();
  expect(await reply(ada, "five")).toMatch(/reached its daily budget of 5 steps.*the agent's budget\.day\.steps/);
  for (const text of ["six", "seven"]) expect(await reply(bob, text)).toBe(`re: ${text}`);
  expect(await reply(bob, "eight")).toMatch(/daily budget of 7 steps.*the top-level budget\.day\.steps/);
  expect(yard.model.requests).toHaveLength(7);
  expect(owner.received().slice(1)).toEqual([expect.stringContaining("The gateway has used 85%")]);
  expect((await yard.call("status", {})).notices.filter(({ subject }) => subject.startsWith("budget"))).toMatchObject([
    { severity: "warning", message: expect.stringContaining("The agent ops has spent") },
    { severity: "warning", message: expect.stringContaining("The gateway has spent") },
  ]);

  await reconfigure(yard, (config) => (config.budget = { day: { steps: 11 } }));
  for (const text of ["nine", "ten"]) expect(await reply(bob, text)).toBe(`re: ${text}`);
  expect(owner.received().slice(2)).toEqual([expect.stringContaining("81% of its daily budget of 11 steps")]);
  expect(await reply(owner, "/usage")).toContain("Left today for all agents: 2 steps");
  expect(await reply(bob, "/usage")).not.toContain("Left today");
});

test("summaries and recall are paid from the budget, and a loop is broken while polling is not", async () => {
  await using yard = await startYard({
    config: team({
      recall: { activeMemory: { enabled: true, mode: "always", timeoutMs: 60_000 }, budget: { run: { steps: 1 } } },
      loop: {},
      poll: { tools: { exec: { mode: "full" } } },
      summary: { budget: { day: { steps: 3 } } },
    }),
    script({ model, toolResults, system }) {
      if (model === "loop") return call("read", { path: "same" });
      if (model === "poll") return toolResults.length < 8 ? call("process", { action: "list" }) : "Done.";
      return system.startsWith("You summarise") ? "GIST" : "NONE";
    },
  });
  for (const id of [1, 2, 3]) yard.user(id).says("go");
  const long = "filler ".repeat(550);
  for (const text of [long, long, "/compact", long]) {
    yard.user(4).says(text);
    await yard.idle();
  }

  expect(callsOf(yard, "recall").map(({ text }) => text)).toEqual([expect.stringMatching(/^⟦Recall before/)]);
  expect(yard.user(1).received()).toEqual([expect.stringContaining("budget of 1 step.")]);
  expect(callsOf(yard, "loop")).toHaveLength(6);
  expect(yard.user(2).received()).toEqual([expect.stringContaining("kept repeating the same call of read")]);
  expect(yard.user(3).received()).toEqual(["Done."]);
  expect(callsOf(yard, "summary").map(({ system }) => system.startsWith("You summarise"))).toEqual([
    false,
    false,
    true,
  ]);
  expect(yard.user(4).received().at(-1)).toContain("daily budget of 3 steps");
});

test("a pause halts every model call, across kill -9, and what was written meanwhile is answered afterwards", async () => {
  const held = gate();
  await using yard = await startYard({
    config: team({}),
    script: (request) =>
      said(request) === "one" && !request.lastToolResult
        ? held.opened.then(() => call("read", { path: "x" }))
        : answer(request),
  });
  const [ada, owner] = [yard.user(1), yard.user(OWNER)];
  ada.says("/pause");
  await ada.sees("Only an owner");
  ada.says("one");
  await asked(yard);
  owner.says("/pause");
  await owner.sees("Paused");
  held.open();
  await ada.sees("I am paused");
  await eventually("the sends to be stored", async () => (await yard.call("status", {})).deliveries.pending === 0);
  await yard.crash();
  await yard.start();

  ada.says("/status");
  await ada.sees("Paused: no model");
  ada.says("two");
  ada.says("/resume");
  await ada.sees("Only an owner may resume");
  const asks = ["first", "second"].map((text) => yard.cli("ask", text));
  await eventually("both to be told", () => yard.events.filter(({ event }) => event === "chat.message").length === 2);
  expect((await yard.cli("status")).stdout).toContain(`halted by telegram:${OWNER}`);
  expect((await yard.cli("pause")).stdout).toContain("paused already");
  const { url, token } = yard.gateway;
  const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  expect(metrics).toMatch(/switchyard_paused 1\n.*switchyard_daily_budget_limit\{agent="main",measure="usd"\} 20\n/s);
  expect(yard.model.requests).toHaveLength(1);

  expect((await yard.cli("resume")).stdout).toBe("Resumed.\n");
  expect(await Promise.all(asks)).toMatchObject(
    ["first", "second"].map((text) => ({
      code: 0,
      stdout: `re: ${text}\n`,
      stderr: expect.stringContaining("paused"),
    })),
  );
  await yard.idle();
  expect(ada.received().filter((text) => /^(re:|I am paused)/.test(text))).toEqual([
    expect.stringContaining("I am paused"),
    "re: one",
    "re: two",
  ]);
  const audit = await yard.call("audit.list", {});
  expect(audit).toContainEqual(expect.objectContaining({ actor: `telegram:${OWNER}`, action: "/pause" }));
  expect(audit).toContainEqual(expect.objectContaining({ action: "gateway.resume" }));

  await yard.call("gateway.pause", {});
  ada.says("three");
  await eventually("a second notice", () => ada.received().at(-1)!.startsWith("I am paused"));
  owner.says("/resume");
  await ada.sees("re: three");
});
