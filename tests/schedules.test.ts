import { eventually, gate, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { answer, asked, call, isWake, said, spawn, taskOf, useTool } from "./scripts.ts";

const hourly = { kind: "every", everyMs: 3_600_000 };
const add = (yard: Yard, userId: number, message: string, job: Record<string, unknown> = {}) =>
  useTool(yard, userId, "cron", { action: "add", job: { schedule: hourly, payload: { message }, ...job } });
const isScheduled = ({ messages }: SeenRequest) => messages.some(({ text }) => text.includes("scheduled run"));
const ended = (yard: Yard, id: number, status: string) =>
  eventually(`schedule ${id} to have ${status}`, async () => {
    const [last] = await yard.call("cron.runs", { id });
    return last?.status === status && last.delivery !== "pending" && last.delivery !== "sending" && last;
  });

test("a digest survives a crash, arrives once, cannot schedule, and can be asked about", async () => {
  const crashed = gate();
  await using yard = await startYard({
    async script(request) {
      if (!isScheduled(request)) return answer(request);
      await crashed.opened;
      const again = { action: "add", job: { schedule: hourly, payload: { message: "again" } } };
      return request.lastToolResult === undefined ? call("cron", again) : "1. Tea 2. Trains";
    },
  });
  const ada = yard.user(1, "Ada");
  const job = {
    name: "Digest",
    schedule: { kind: "at", at: "1s", tz: null },
    sessionTarget: "isolated",
    payload: { kind: "agentTurn", message: "Send a digest every morning" },
    delivery: { mode: "announce" },
  };
  expect(await useTool(yard, 1, "cron", { action: "add", job })).toContain('Scheduled: 1. "Digest"');
  await ada.sees("used");
  await asked(yard, isScheduled);
  await yard.crash();
  crashed.open();
  await yard.start();

  expect(await ended(yard, 1, "succeeded")).toMatchObject({ delivery: "sent" });
  expect(ada.received().filter((text) => text.includes("Trains"))).toEqual(["1. Tea 2. Trains"]);
  expect(yard.model.requests.at(-1)!.lastToolResult).toContain("is not allowed in the work of a schedule");
  expect(await yard.call("cron.list", {})).toMatchObject([{ state: "finished" }]);
  expect(await yard.call("cron.runs", { id: 1 })).toHaveLength(1);

  ada.says("the second item?");
  const question = await asked(yard, (request) => said(request) === "the second item?");
  expect(question.lastUserText).toContain("2. Trains");
});

test("schedules are their audience's, run in each target, and stop with their maker's rights", async () => {
  await using yard = await startYard({
    script(request) {
      if (taskOf(request)) return "from the child";
      if (isWake(request)) return `passed on: ${said(request)}`;
      if (said(request) === "delegate") return request.lastToolResult ? "waiting" : spawn("look");
      if (said(request) === "hush") return "NO_REPLY";
      if (said(request) === "save") return request.lastToolResult ? "saved" : call("write", { path: "a", content: "" });
      if (request.lastUserText.includes("Outcome of your pending call")) return "saved";
      const isCard = request.lastUserText.startsWith("⟦Card");
      return isCard ? call("kanban_complete", { summary: "swept" }) : answer(request);
    },
  });
  const [ada, bob] = [yard.user(1, "Ada"), yard.user(2, "Bob")];
  await add(yard, 2, "stretch", { sessionTarget: "current" });
  await add(yard, 2, "hush");
  await add(yard, 2, "delegate");
  await add(yard, 2, "sweep", { sessionTarget: "card" });
  expect(await add(yard, 2, "sweep", { assignee: "other" })).toContain("only an orchestrator or a person");
  expect(await add(yard, 2, "spin", { schedule: { everyMs: 1000 } })).toContain("at most once in 1m");
  expect(await useTool(yard, 3, "cron", { action: "remove", jobId: 1 })).toContain("There is no schedule 1");
  expect(await useTool(yard, 3, "cron", { action: "list" })).toBe("Nothing is scheduled.");

  bob.says("/cron run 1");
  await bob.sees("re: stretch");
  const inSession = await asked(yard, (request) => said(request) === "stretch");
  expect(inSession.messages[0]!.text).toContain("use the tool");
  for (const id of [2, 3, 4]) await yard.call("cron.run", { id });
  expect(await ended(yard, 2, "succeeded")).toMatchObject({ delivery: null });
  await bob.sees("passed on: from the child");
  await bob.sees(/Card 1, "sweep", is done/);

  const made = await yard.cli("cron", "add", "--cron", "0 8 29 2 *", "--to", "telegram:1", "from", "the", "terminal");
  expect(made.stdout).toContain('Schedule 5, "from the terminal"');
  await yard.call("cron.run", { id: 5 });
  await ada.sees("re: from the terminal");
  await add(yard, 2, "leap", { schedule: { expr: "0 8 29 2 *", tz: "Asia/Tokyo" }, enabled: false });
  bob.says("/cron enable 6");
  await eventually("its next time", async () => (await yard.call("cron.list", {})).at(-1)!.nextAt);

  await reconfigure(yard, (config) => (config.approvals = { tools: ["write"] }));
  await add(yard, 2, "save", { sessionTarget: "current" });
  await yard.call("cron.run", { id: 7 });
  const approval = await openRequest(yard);
  bob.says("meanwhile");
  await bob.sees("re: meanwhile");
  await yard.cli("approvals", "approve", String(approval.id));
  expect(await ended(yard, 7, "succeeded")).toMatchObject({ result: "saved", delivery: "sent" });

  await reconfigure(yard, (config) => {
    Object.assign(config.channels.telegram, { dmPolicy: "allowlist", allowFrom: ["1"] });
  });
  await yard.call("cron.run", { id: 1 });
  await bob.sees(/Schedule 1, "stretch", has stopped/);
  expect((await yard.cli("cron", "list")).stdout).toMatch(/stretch.*stopped.*may no longer talk there/);
  expect(bob.received().join()).not.toContain("NO_REPLY");
});

test("a heartbeat follows the file, and speaks only when it has something to say", async () => {
  const beats = ["HEARTBEAT_OK", "", "The disk is full."];
  await using yard = await startYard({
    script: (request) => (said(request) === "check" ? (beats.shift() ?? "NO_REPLY") : answer(request)),
  });
  const ada = yard.user(1, "Ada");
  ada.says("hello");
  await ada.sees("re: hello");
  expect(await yard.call("cron.list", {})).toEqual([]);

  await reconfigure(yard, (config) => {
    config.commands = { ownerAllowFrom: ["telegram:1"] };
    config.cron = { minIntervalSeconds: 0.1 };
    config.agents.defaults.heartbeat = { every: "200ms", prompt: "check" };
  });
  await ada.sees("The disk is full.");
  await reconfigure(yard, (config) => {
    config.agents.defaults.heartbeat = { every: "0m" };
  });
  await eventually("the heartbeat to go", async () => (await yard.call("cron.list", {})).length === 0);
  expect(ada.received()).toEqual(["re: hello", "The disk is full."]);
});
