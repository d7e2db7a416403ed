// The lease outlasts every wait here, so nothing that is awaited can come from a lease running out or being renewed.
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, gate, type SeenRequest, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { addCard, done, titleOf } from "../board.fixture.ts";
import { bindUser, withAgents } from "../home.fixture.ts";
import { answer, asked, call, isWake, never, said, taskOf } from "../scripts.ts";
import { startCluster } from "./failover.fixture.ts";

const store = { leaseSeconds: 300 };
const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);
const requestsTo = (yard: Yard, model: string) => yard.model.requests.filter((request) => request.model === model);

/** Holds model calls back, and knows how many were ever under way together. */
function crowd() {
  const held = gate();
  const seen = { now: 0, most: 0, release: held.open };
  const join = async () => {
    seen.most = Math.max(seen.most, ++seen.now);
    await held.opened.then(() => sleep(50));
    seen.now -= 1;
  };
  return Object.assign(seen, { join });
}

describe.skipIf(!process.env.TEST_POSTGRES_URL)("several gateways", () => {
  test("share budgets, caps and schedules", async () => {
    const [children, cards, soloCards] = [crowd(), crowd(), crowd()];
    const tasks = ["a", "b", "c", "d", "e"];
    await using cluster = await startCluster(3, {
      config(config, self) {
        withAgents({
          main: { kanban: { maxInProgress: 8 } },
          daily: { budget: { day: { steps: 7 } } },
          tree: { budget: { run: { steps: 12 } }, subagents: { maxConcurrent: 5 } },
          parent: { subagents: { maxConcurrent: 2, maxChildrenPerAgent: 4 } },
          solo: {},
        })(config, self);
        config.bindings = [
          ...range(1, 12).map((id) => bindUser("daily", id)),
          bindUser("tree", 20),
          bindUser("parent", 21),
        ];
        config.agents.defaults.maxConcurrent = 2;
        config.kanban = { maxInProgress: 3 };
        config.store = store;
      },
      async script(request) {
        const { model, toolResults } = request;
        if (titleOf(request)) return (model === "solo" ? soloCards : cards).join().then(() => done("did it"));
        if (model === "tree" && taskOf(request))
          return { ...call("read", { path: `${toolResults.length}` }), paceMs: 20 };
        if (model === "tree") return call("delegate_task", { tasks: tasks.map((goal) => ({ goal })) });
        if (model !== "parent") return { text: answer(request), paceMs: 30 };
        if (taskOf(request)) return children.join().then(() => "found");
        if (isWake(request) || toolResults.length > 0) return "noted";
        return { calls: tasks.map((task) => ({ name: "sessions_spawn", args: { task } })) };
      },
    });
    const { yard, nodes } = cluster;
    const queued = async () => (await yard.call("status", {})).runs.queued;

    for (const id of [...range(1, 12), 20]) yard.user(id).says("go");
    await yard.idle();
    expect(requestsTo(yard, "daily")).toHaveLength(7);
    expect(range(1, 12).filter((id) => /daily budget of 7 steps/.test(yard.user(id).received().join()))).toHaveLength(
      5,
    );
    expect(requestsTo(yard, "tree")).toHaveLength(12);
    expect(yard.user(20).received().join()).toContain("budget of 12 steps");
    expect(new Set(yard.model.requests.map(cluster.askerOf)).size).toBeGreaterThan(1);

    yard.user(21).says("go");
    const told = await asked(yard, ({ model, toolResults }) => model === "parent" && toolResults.length > 0);
    expect(told.toolResults.filter((result) => result.includes("maxChildrenPerAgent"))).toHaveLength(1);
    await eventually("two children to work and two to wait", async () => children.now >= 2 && (await queued()) >= 2);
    children.release();
    await yard.idle();
    expect([children.most, requestsTo(yard, "parent").filter(taskOf).length]).toEqual([2, 4]);

    await Promise.all(range(0, 6).map((index) => addCard(nodes[index % 3]!, `Card ${index}`)));
    await eventually("three cards to be worked on", async () => cards.now >= 3 && (await queued()) >= 3);
    cards.release();
    await Promise.all(nodes.map((node) => addCard(node, "Alone", { assignee: "solo" })));
    await eventually("the agent's first card", () => soloCards.now > 0);
    soloCards.release();
    await eventually("every card", () => yard.model.requests.filter(titleOf).length === 9);
    expect([cards.most, soloCards.most]).toEqual([3, 1]);

    const when = { kind: "at", at: "1s" } as const;
    const { id } = await nodes[1]!.call("cron.add", { when, prompt: "ring the bell" });
    await eventually("the schedule", async () => (await yard.call("cron.runs", { id }))[0]?.status === "succeeded");
    await yard.idle();
    expect(await yard.call("cron.runs", { id })).toHaveLength(1);
    expect(yard.model.requests.filter(({ text }) => text.includes("ring the bell"))).toHaveLength(1);
  });

  test("keep an account's rate and a chat's, wherever the answers were made", async () => {
    const answers = crowd();
    await using cluster = await startCluster(2, {
      config(config) {
        config.agents.defaults.maxConcurrent = 20;
        config.store = store;
      },
      script: (request) => answers.join().then(() => answer(request)),
    });
    const { yard } = cluster;
    // A slow machine only lengthens these.
    const timeToSend = async (total: number, cause: () => void) => {
      const began = performance.now();
      cause();
      await eventually(`${total} sends`, () => yard.bot.calls("sendMessage").length >= total);
      return performance.now() - began;
    };

    for (const id of range(1, 40)) yard.user(id).says("hello");
    await eventually("every slot of both nodes to be taken", () => answers.now === 40);
    expect(await timeToSend(31, answers.release)).toBeGreaterThanOrEqual(1000);
    await yard.idle();
    const chatter = () => range(1, 4).forEach((number) => yard.user(50).says(`${number}`));
    expect(await timeToSend(44, chatter)).toBeGreaterThanOrEqual(3000);
    await yard.idle();
    expect(yard.user(50).received()).toEqual(["re: 1", "re: 2", "re: 3", "re: 4"]);
  });

  test("stream, stop and hand over each other's runs", async () => {
    const [more, rest] = [gate(), gate()];
    await using cluster = await startCluster(2, {
      config(config) {
        config.agents.defaults.maxConcurrent = 1;
        config.store = store;
      },
      script: (request) =>
        said(request) === "stream" ? { text: ["One ", more.opened, "two ", rest.opened, "three."] } : never,
    });
    const { yard, nodes, askerOf } = cluster;
    const holder = await cluster.holder();
    const other = nodes.find((node) => node !== holder)!;
    const ask = (userId: number, text: string) => {
      yard.user(userId).says(text);
      return asked(yard, (request) => said(request) === text);
    };
    const aborts = (request: SeenRequest) => eventually("the model call to be cut off", () => request.aborted);

    // One run fills the holder's slot for good, so that all later ones go to the other node.
    const pair = await Promise.all([ask(1, "1"), ask(2, "2")]);
    const [atHolder, elsewhere] = [holder, other].map((node) => pair.find((request) => askerOf(request) === node)!);
    yard.user(Number(said(elsewhere!))).says("/stop");
    await aborts(elsewhere!);

    const { runId } = await other.call("chat.send", { text: "cancel me" });
    const doomed = await asked(yard, (request) => said(request) === "cancel me");
    await holder.call("runs.cancel", { id: runId });
    await aborts(doomed);

    const ada = yard.user(3);
    const before = holder.events.length;
    expect(askerOf(await ask(3, "stream"))).toBe(other);
    await ada.sees("One");
    more.open();
    await ada.sees("One two");
    rest.open();
    await ada.sees("three.");
    await eventually("the end", () =>
      holder.events.slice(before).some(({ event, payload }) => event === "run.ended" && payload.status === "succeeded"),
    );
    const heard = holder.events.slice(before);
    expect(heard.map((each) => (each.event === "chat.delta" ? each.payload.text : "")).join("")).toMatch(/^One two/);
    expect(heard.map(({ event }) => event)).toEqual(expect.arrayContaining(["run.queued", "run.started"]));

    yard.model.script = answer;
    expect(await holder.stop()).toBe(0);
    await yard.user(Number(said(atHolder!))).sees(answer(atHolder!));
    yard.user(4).says("still there?");
    await yard.user(4).sees("re: still there?");
    expect(ada.received()).toEqual(["One two three."]);
  });
});
