// The commands with which an operator watches and stops work.
import { eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";
import { withAgents } from "./home.fixture.ts";
import { answer, asked, never, said, spawn, taskOf } from "./scripts.ts";

const json = async (yard: Yard, ...args: string[]) => JSON.parse((await yard.cli(...args, "--json")).stdout);

test("runs are listed, shown as a tree, and cancelled with all under them", async () => {
  await using yard = await startYard({
    script: (request) => (taskOf(request) || request.lastToolResult ? never : spawn("count the trains")),
  });
  yard.user(1).says("How many?");
  await asked(yard, (request) => taskOf(request) !== undefined);

  const [child, parent] = await json(yard, "runs", "list");
  expect(parent).toMatchObject({ parentId: null, agentId: "main", status: "running" });
  expect(child).toMatchObject({ parentId: parent.id, status: "running" });
  expect((await yard.cli("runs", "show", child.id)).stdout).toMatch(
    new RegExp(`\n  ${parent.id}  running.*How many\\?\n    ${child.id}  running.*count the trains`),
  );
  expect((await yard.cli("runs", "cancel", parent.id)).stdout).toBe("Cancelled 2 runs.\n");
  expect(await yard.cli("runs", "--status", "cancelled", "--limit", "1")).toMatchObject({
    stdout: expect.stringMatching(new RegExp(`^ID.*\n${child.id} +cancelled.*\n$`)),
    stderr: expect.stringContaining("--limit"),
  });
  expect(await yard.cli("runs", "show", "nothing")).toMatchObject({ code: 1, stdout: "" });
  expect(await yard.cli("runs", "list", "--status", "asleep")).toMatchObject({ code: 2 });
});

test("sessions are listed, searched and read, and their text cannot drive the terminal", async () => {
  await using yard = await startYard({ script: (request) => `\x1b[2J${answer(request)}` });
  yard.user(1).says("Where is the night train?");
  await yard.idle();
  yard.user(2).says("Tea, please");
  await yard.idle();
  const key = "agent:main:telegram:direct:1";

  expect((await yard.cli("sessions")).stdout).toMatch(/^SESSION.*\n.*direct:2 .*Tea.*\n.*direct:1 .*\n$/);
  expect(await json(yard, "sessions", "search", "night", "train")).toMatchObject([{ key }]);
  const { stdout } = await yard.cli("sessions", "show", key);
  expect(stdout).toMatch(
    / user:\n.*\n  Where is the night train\?\n\n.* assistant:\n  re: Where is the night train\?\n$/,
  );
});

test("usage adds up by agent, and names the models that have no price", async () => {
  await using yard = await startYard({
    script: () => ({ text: "Hi", usage: { input: 1000, output: 200 } }),
    config(config, self) {
      withAgents({ ops: {} })(config, self);
      config.models.providers.stub.models[0]!.cost = { input: 1000, output: 5000 };
    },
  });
  for (const agentId of ["main", "ops"]) await yard.call("chat.send", { agentId, text: "Hello" });
  await yard.idle();

  const { stdout, stderr } = await yard.cli("usage", "--by", "agent");

  expect(stdout.split("\n").map((line) => line.split(/ {2,}/))).toEqual([
    ["AGENT", "CALLS", "INPUT", "OF IT CACHED", "OUTPUT", "COST"],
    ["main", "1", "1,000", "0", "200", "$2.00"],
    ["ops", "1", "1,000", "0", "200", "no price"],
    ["Total", "2", "2,000", "0", "400", "$2.00"],
    [""],
  ]);
  expect(stderr).toContain("stub/ops");
  expect((await yard.cli("status")).stdout).toContain("Today:\n  2 model calls, 2,400 tokens, $2.00");
});

test("logs --follow shows the earlier lines and then the new ones, each once, until Ctrl-C", async () => {
  await using yard = await startYard({ script: (request) => ({ error: { status: 400, message: said(request) } }) });
  yard.user(1).says("first signal failure");
  await yard.idle();
  const logs = launch(yard, "logs", "--follow", "--json", "--level", "warn", "SIGNAL");
  await logs.shows("first signal failure");

  yard.user(2).says("leaves on the line");
  await yard.idle();
  yard.user(3).says("second signal failure");
  await logs.shows("second signal failure");
  logs.child.kill("SIGINT");

  const { code, stdout } = await logs.ended;
  const ids = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).id as number);
  expect(code).toBe(0);
  expect(ids).toEqual([...new Set(ids)].sort((a, b) => a - b));
  expect(stdout).not.toContain("leaves");
  expect((await yard.cli("logs", "leaves")).stdout).toMatch(
    /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d WARN +.*leaves on the line/,
  );
});

test("start and console each print a link of their own without the token, and the audit trail names the client", async () => {
  await using yard = await startYard();
  const [, first] = await eventually("the link", () => /Open the console: (\S+)/.exec(yard.log()));

  const second = (await yard.cli("console")).stdout.trim();

  expect(second).not.toBe(first);
  for (const link of [first!, second]) {
    expect(new URL(link)).toMatchObject({ origin: yard.gateway.url, search: "", hash: expect.stringMatching(/.{16}/) });
    expect(link).not.toContain(yard.gateway.token);
  }
  expect(await yard.call("audit.list", { action: "signin" })).toMatchObject([
    { actor: expect.stringContaining("cli") },
  ]);
});

test("a dismissed delivery leaves the list, and why says so", async () => {
  await using yard = await startYard();
  const ada = yard.user(1);
  ada.hasBlockedBot = true;
  ada.says("Hello");
  await yard.idle();
  const [{ id }] = await json(yard, "deliveries", "list");

  expect(await yard.cli("deliveries", "dismiss", String(id))).toMatchObject({ code: 0 });

  expect(await json(yard, "deliveries", "list")).toEqual([]);
  expect((await yard.cli("why")).stdout).toContain(`Delivery ${id} was dismissed`);
});
