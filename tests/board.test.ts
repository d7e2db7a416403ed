import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { addCard, block, cardIs, done, requestsFor, titleOf, workersDo } from "./board.fixture.ts";
import { put, withAgents } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { asked, call, isWake, never, useTool } from "./scripts.ts";
import { commit, git } from "./tasks.fixture.ts";

const LONG = { timeout: 120_000 };
const BOSS = { kanban: { role: "orchestrator" }, subagents: { allowAgents: ["worker"] } };

const write = (path: string, content: string) => call("write", { path, content });
const outcomesOf = (card: { attempts: { outcome: string | null }[] }) => card.attempts.map(({ outcome }) => outcome);
const boardToolsOf = ({ tools }: SeenRequest) => tools.flatMap((name) => name.split("kanban_")[1] ?? []);
const begun = (yard: Yard, title: string) => asked(yard, (request) => titleOf(request) === title);
const runOf = async (yard: Yard, id: number) => (await yard.call("board.get", { id })).attempts.at(-1)!.runId!;
const ask = async (yard: Yard, title: string, more: object = {}): Promise<number> =>
  JSON.parse(await useTool(yard, 1, "kanban_create", { title, assignee: "worker", ...more })).task_id;

test("cards hand over across kill -9, in series and by priority", LONG, async () => {
  let isHanging = true;
  await using yard = await startYard({
    config: withAgents({ writer: { tools: { profile: "minimal", alsoAllow: ["read"] } } }),
    script: workersDo({
      research: [
        write("notes.md", "the findings"),
        done("x", { artifacts: ["missing.md"] }),
        () => (isHanging ? never : done("three sources", { artifacts: ["notes.md"], metadata: { sources: 3 } })),
      ],
      write: [call("read", { path: "inputs/1/notes.md" })],
    }),
  });
  for (const name of ["AGENTS", "SOUL", "MEMORY"]) put(yard.workspace(), `${name}.md`, `text of ${name}`);
  const research = await addCard(yard, "research");
  const writing = await addCard(yard, "write", { assignee: "writer", parents: [research] });
  const low = await addCard(yard, "low");
  await addCard(yard, "high", { priority: 5 });
  const refused = await asked(yard, ({ toolResults }) => toolResults.length === 2);
  expect(refused.lastToolResult).toMatch(/missing.md: it does not exist.*still open/);
  expect(refused.system).toMatch(/text of AGENTS.*text of SOUL.*text of MEMORY/s);
  expect(refused.system).not.toContain("chat");
  expect(new Set(yard.model.requests.map(titleOf))).toEqual(new Set(["research"]));
  const scratch = join(yard.workspace(), "people/operator/cards/1");
  expect(existsSync(join(scratch, "notes.md"))).toBe(true);

  await yard.crash();
  isHanging = false;
  await yard.start();
  expect((await cardIs(yard, writing, "done")).summary).toContain("the findings");
  expect(outcomesOf(await cardIs(yard, research, "done"))).toEqual(["completed"]);
  expect(requestsFor(yard, "write")[0]!.text).toMatch(/three sources.*"sources":3.*inputs\/1\/notes.md/s);
  await cardIs(yard, low, "done");
  expect(yard.model.requests.map(titleOf).filter((title) => /low|high/.test(title!))).toEqual(["high", "low"]);
  await eventually("the scratch folder to go", () => !existsSync(scratch));

  const racers = await Promise.all([1, 2, 3].map(() => yard.call("board.create", { title: "a", idempotencyKey: "k" })));
  expect([new Set(racers.map(({ id }) => id)).size, racers.filter(({ isNew }) => isNew).length]).toEqual([1, 1]);
  await expect(addCard(yard, "lost", { assignee: "nobody" })).rejects.toThrow(/no agent "nobody"/);
});

test("a silent worker trips the breaker, and a stale one cannot complete", LONG, async () => {
  const held = gate();
  await using yard = await startYard({
    config: (config) => (config.kanban = { claimSeconds: 0.2 }),
    script: workersDo({
      hangs: [() => never],
      silent: ["one", "two", "three"],
      slow: [async ({ text }) => (text.includes("reclaimed") ? done("fresh") : held.opened.then(() => done("stale")))],
    }),
  });
  const silent = await addCard(yard, "silent");
  const slow = await addCard(yard, "slow");
  const first = await begun(yard, "slow");
  await yard.call("board.move", { id: slow, to: "ready" });
  await eventually("the first worker to be cut off", () => first.aborted);
  held.open();
  const finished = await cardIs(yard, slow, "done");
  expect([finished.summary, outcomesOf(finished)]).toEqual(["fresh", ["reclaimed", "completed"]]);

  const id = await addCard(yard, "by hand", { assignee: undefined });
  const { id: attempt } = await yard.call("board.claim", { id });
  expect(outcomesOf(await cardIs(yard, id, "ready"))).toEqual(["crashed"]);
  await expect(yard.call("board.move", { id, to: "done", attempt })).rejects.toThrow("no longer yours");

  expect(outcomesOf(await cardIs(yard, silent, "blocked"))).toEqual(["protocol_violation", "protocol_violation"]);
  const hung = await cardIs(yard, await addCard(yard, "hangs", { maxRuntimeSeconds: 1, maxRetries: 0 }), "blocked");
  expect([outcomesOf(hung), hung.reason]).toEqual([["timed_out"], expect.stringContaining("maxRuntimeSeconds")]);
  await yard.idle();
  const reminded = requestsFor(yard, "silent").map(({ lastUserText }) => lastUserText.includes("still open"));
  expect(reminded).toEqual([false, true, true, false, true, true]);
});

test("the chat that asked hears once of a block, gets the files, and can have its agent woken", LONG, async () => {
  await using yard = await startYard({
    config: withAgents({ main: BOSS, worker: {} }),
    script: workersDo({
      order: [
        ({ text }) => (text.includes("blue") ? write("order.txt", "blue") : block("Which colour?")),
        done("ordered", { artifacts: ["order.txt"] }),
      ],
      stuck: [block("No access.")],
    }),
  });
  const ada = yard.user(1);
  const order = await ask(yard, "order");
  const ship = await ask(yard, "ship", { parents: [order] });
  await ada.sees("is blocked: Which colour?");
  await yard.idle();
  await yard.crash();
  await yard.start();
  await yard.idle();
  expect(await cardIs(yard, ship, "todo")).toMatchObject({ waitingOn: [{ id: order, status: "blocked" }] });
  expect([requestsFor(yard, "order").length, requestsFor(yard, "ship").length]).toEqual([1, 0]);
  expect(ada.received().filter((text) => text.includes("is blocked"))).toHaveLength(1);

  await useTool(yard, 1, "kanban_comment", { task_id: order, body: "blue" });
  await useTool(yard, 1, "kanban_unblock", { task_id: order });
  await ada.sees('"ship", is done');
  expect(ada.sent.flatMap(({ file }) => file?.name ?? [])).toEqual(["order.txt"]);

  const stuck = await ask(yard, "stuck");
  await cardIs(yard, stuck, "blocked");
  await yard.call("board.move", { id: stuck, to: "ready" });
  await ada.sees("back in triage: No access.");

  await ask(yard, "quiet", { notify: "wake" });
  expect((await asked(yard, isWake)).lastUserText).toContain("did quiet");
  await ada.sees("heard");
  expect(ada.received().join()).not.toContain("did quiet");
});

test("workers, orchestrators, audiences and tenants each keep to their own", LONG, async () => {
  const oversteps = [call("kanban_create", { title: "x", assignee: "worker" }), done("x", { task_id: 99 })];
  await using yard = await startYard({
    config: withAgents({ main: BOSS, worker: {}, other: {} }),
    script: workersDo({
      oversteps: [...oversteps, call("delegate_task", { goal: "look" })],
      plans: [call("kanban_create", { title: "part", assignee: "worker" }), call("kanban_list")],
      saves: [call("memory_save", { text: "acme pays late" }), write("ledger.txt", "sums")],
      pries: [call("read", { path: "groups/tenant.acme/MEMORY.md" }), call("kanban_show", { task_id: 1 })],
    }),
  });
  const { summary } = await cardIs(yard, await ask(yard, "oversteps"), "done");
  expect(summary).toMatch(/only for an orchestrator.*only on your own card.*child had: (?!.*kanban)/s);
  expect(boardToolsOf(requestsFor(yard, "oversteps")[0]!)).toEqual([
    "show",
    "comment",
    "complete",
    "block",
    "heartbeat",
  ]);
  const [chat] = yard.model.requests;
  expect(boardToolsOf(chat!)).toEqual(["show", "comment", "create", "link", "unblock", "list"]);
  expect(chat!.tools.filter((name) => /^(exec|write|edit|process)/.test(name))).toEqual([]);
  await yard.call("chat.send", { agentId: "other", text: "hello" });
  expect(boardToolsOf(await asked(yard, ({ model }) => model === "other"))).toEqual([]);

  const make = (more: object) => useTool(yard, 2, "kanban_create", { title: "x", assignee: "worker", ...more });
  expect(await make({ assignee: "other" })).toContain("Choose from: main, worker");
  expect(await make({ workspace_path: "people/telegram-1" })).toContain("kept for other people");
  expect(await make({ parents: [1] })).toBe((await useTool(yard, 2, "kanban_show", { task_id: 9 })).replace("9", "1"));
  expect(await useTool(yard, 2, "kanban_list")).toBe("[]");

  const plans = await cardIs(yard, await ask(yard, "plans", { assignee: "main", tenant: "acme" }), "done");
  expect(plans.summary).toMatch(/"part".*"plans"/);
  expect(plans.summary).not.toContain("oversteps");
  expect(await cardIs(yard, plans.id + 1, "done")).toMatchObject({ tenant: "acme", createdBy: "agent:main" });
  await yard.user(1).sees('"part", is done');

  const inDir = (tenant: string, path: string) => ({ assignee: "worker", tenant, workspace: { kind: "dir", path } });
  await addCard(yard, "saves", inDir("acme", "clients/acme"));
  await addCard(yard, "recalls", inDir("acme", "clients/acme"));
  const pries = await cardIs(yard, await addCard(yard, "pries", inDir("beta", "")), "done");
  expect(pries.summary).toMatch(/kept for other people.*There is no card 1/s);
  expect(requestsFor(yard, "recalls")[0]!.system).toContain("acme pays late");
  expect(requestsFor(yard, "pries")[0]!.system).not.toMatch(/acme pays late|chat/);
  expect(readFileSync(join(yard.workspace("worker"), "clients/acme/ledger.txt"), "utf8")).toBe("sums");
});

test("triage specifies a card, or splits it and judges the parts", LONG, async () => {
  const part = (title: string, parents: number[], assignee = "worker") => ({ title, body: "", assignee, parents });
  const plan = (...cards: object[]) => JSON.stringify({ cards });
  await using yard = await startYard({
    config: withAgents({ main: BOSS, worker: {}, other: {} }),
    script: workersDo({
      idea: [JSON.stringify({ title: "spec", body: "In full.", assignee: "worker" })],
      launch: [
        ({ tools }) => (tools.includes("kanban_complete") ? done("judged") : plan(part("a", [], "other"))),
        plan(part("second", [1]), part("first", [])),
      ],
      circle: Array(2).fill(plan(part("a", [1]), part("b", [0]))),
    }),
  });
  const triage = async (title: string, how: "specify" | "decompose") => {
    const id = await addCard(yard, title, { assignee: undefined, triage: true });
    await yard.call("board.triage", { id, how });
    return id;
  };
  const circle = await triage("circle", "decompose");
  const failed = await eventually("a reason", async () =>
    (await yard.call("board.list", {})).find(({ reason }) => reason),
  );
  expect(failed).toMatchObject({ id: circle, status: "triage", reason: expect.stringContaining("cycle") });
  expect(await yard.call("board.list", {})).toHaveLength(1);

  const idea = await cardIs(yard, await triage("idea", "specify"), "done");
  expect(idea).toMatchObject({ title: "spec", body: "In full.", assignee: "worker" });
  expect(
    requestsFor(yard, "idea")[0]!.tools.filter((name) => !/^(read|ls|find|grep|memory_(get|search))$/.test(name)),
  ).toEqual([]);
  await expect(yard.call("board.triage", { id: idea.id, how: "specify" })).rejects.toThrow("not in triage");

  await cardIs(yard, await triage("launch", "decompose"), "done");
  const [, corrected, judging] = requestsFor(yard, "launch");
  expect(corrected!.lastUserText).toContain("Choose from: main, worker");
  expect(requestsFor(yard, "second")[0]!.text).toContain("did first");
  expect(judging!.text).toMatch(/Judge.*did first.*did second/s);
});

test("a person's hand on a run, and the project's budget, leave the card right", LONG, async () => {
  const beat = (note: string) => call("kanban_heartbeat", { note });
  await using yard = await startYard({
    config: withAgents({ thrifty: { budget: { project: { steps: 2 } } } }),
    script: workersDo({ hangs: [() => never], long: ["1", "2", "3", "4", "5", "6"].map(beat) }),
  });
  const id = await addCard(yard, "hangs");
  const cancelled = await runOf(yard, id);
  await yard.call("runs.cancel", { id: cancelled });
  await cardIs(yard, id, "blocked");
  await expect(yard.call("runs.retry", { id: cancelled })).rejects.toThrow(`board unblock ${id}`);
  await yard.call("board.move", { id, to: "ready" });
  await yard.call("runs.finish", { id: await runOf(yard, id), text: "Did it myself." });
  expect((await cardIs(yard, id, "done")).summary).toContain("Did it myself.");

  const long = await addCard(yard, "long", { assignee: "thrifty" });
  const first = await openRequest(yard);
  expect(requestsFor(yard, "long")).toHaveLength(2);
  await yard.call("approvals.approve", { id: first.id });
  await yard.call("approvals.deny", { id: (await openRequest(yard)).id });
  expect((await cardIs(yard, long, "blocked")).reason).toContain("budget");
  expect(requestsFor(yard, "long")).toHaveLength(4);
  await yard.call("board.move", { id: long, to: "ready" });
  expect((await openRequest(yard)).text).toContain("same budget again");
});

test("a worktree is kept across attempts, and the hand-off names its branch", LONG, async () => {
  const again = (request: SeenRequest) => request.text.includes("Earlier attempts");
  await using yard = await startYard({
    config: (config) => Object.assign(config.agents.defaults, { sandbox: { mode: "off" } }),
    script: workersDo({
      fix: [
        (seen) => write(again(seen) ? "c.txt" : "b.txt", "new"),
        (seen) => (again(seen) ? done("fixed") : block("May I?")),
      ],
    }),
  });
  const repo = join(yard.workspace(), "repo");
  commit(repo, { "a.txt": "one\n" });
  const id = await addCard(yard, "fix", { workspace: { kind: "worktree", path: "repo" } });
  await cardIs(yard, id, "blocked");
  await yard.call("board.move", { id, to: "ready" });
  const branch = String((await cardIs(yard, id, "done")).metadata?.branch);
  expect(git(repo, "ls-tree", "--name-only", branch)).toBe("a.txt\nb.txt\nc.txt");
  expect([git(repo, "status", "--short"), git(repo, "worktree", "list").split("\n").length]).toEqual(["", 2]);
});
