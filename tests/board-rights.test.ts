import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { block, cardIs, requestsFor, titleOf, workersDo } from "./board.fixture.ts";
import { reconfigure, withAgents } from "./home.fixture.ts";
import { call, said } from "./scripts.ts";

const GROUP = -55;
const hourly = { kind: "every", everyMs: 3_600_000 } as const;

test("a group shares its folder but not its members' rights, and a block always reaches someone", async () => {
  const worker = workersDo({ Venue: [block("Hall or barn?")], Backups: [block("No disk.")] });
  let order = call("kanban_list", {});
  await using yard = await startYard({
    script(request) {
      if (titleOf(request)) return worker(request);
      return request.lastToolResult === undefined && said(request).includes("do it") ? order : "did it";
    },
    config(config, yard) {
      const main = { kanban: { role: "orchestrator" }, subagents: { allowAgents: ["*"] } };
      withAgents({ main, writer: {} })(config, yard);
      config.commands = { ownerAllowFrom: ["telegram:9"] };
      config.channels.telegram.groups = { [GROUP]: { requireMention: false } };
    },
  });
  const group = yard.bot.group(GROUP);
  const [ada, bob, owner] = [yard.user(1), yard.user(2), yard.user(9)];
  async function use({ from }: typeof ada, tool: string, args: Record<string, unknown>) {
    const before = yard.model.requests.length;
    order = call(tool, args);
    group.post({ from, text: "do it" });
    const result = await eventually(
      "the tool's result",
      () => yard.model.requests.slice(before).find((each) => !titleOf(each) && each.lastToolResult)?.lastToolResult,
    );
    await yard.idle();
    return result;
  }
  const workspaceOf = async (id: number) => (await yard.call("board.get", { id })).workspace;
  const launch = { kind: "dir", path: "launch" };

  group.post({ from: ada.from, text: "/kanban here launch" });
  await use(ada, "kanban_create", { title: "Venue", assignee: "writer" });
  await cardIs(yard, 1, "blocked");
  expect(await workspaceOf(1)).toEqual(launch);
  const refusal = "Only the person who asked for card 1";
  expect(await use(bob, "kanban_comment", { task_id: 1, body: "The barn" })).toContain(refusal);
  expect(await use(bob, "kanban_unblock", { task_id: 1 })).toContain(refusal);
  for (const user of [ada, owner]) {
    expect(await use(user, "kanban_comment", { task_id: 1, body: "Wait" })).toContain('"task_id":1');
  }

  const job = { schedule: hourly, payload: { message: "Sweep" }, sessionTarget: "card", assignee: "writer" };
  await use(ada, "cron", { action: "add", job });
  expect(await workspaceOf((await yard.call("cron.run", { id: 1 })).cardId!)).toEqual(launch);
  await use(bob, "cron", { action: "update", jobId: 1, job: { name: "Do as Bob says" } });
  expect(await yard.call("cron.list", {})).toMatchObject([{ madeBy: bob.from.first_name }]);

  const draft = { when: hourly, target: { kind: "card", assignee: "writer" } } as const;
  const chat = { channel: "telegram", accountId: "default", chatId: String(GROUP) };
  await yard.call("cron.add", { ...draft, prompt: "Report", chat });
  expect(await workspaceOf((await yard.call("cron.run", { id: 2 })).cardId!)).toEqual({ kind: "scratch" });
  await yard.call("cron.add", { ...draft, prompt: "Backups" });
  await yard.call("cron.run", { id: 3 });
  await owner.sees(/"Backups", is blocked: No disk/);

  await reconfigure(yard, (config) => (config.channels.telegram.groupPolicy = "disabled"));
  await yard.call("board.move", { id: 1, to: "ready" });
  expect((await cardIs(yard, 1, "blocked")).reason).toContain("may no longer talk there");
  expect(requestsFor(yard, "Venue")).toHaveLength(1);
});
