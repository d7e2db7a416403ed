// The built command, as a person or a script uses it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { launch, ROOT } from "./cli.fixture.ts";
import { asked, never } from "./scripts.ts";

describe("usage", () => {
  test("the version is the package's, and the help leads to a command's examples", async () => {
    await using yard = await startYard({ start: false });
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    expect(await yard.cli("--version")).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });

    const overview = await yard.cli("--help");
    for (const name of ["start", "status", "ask", "chat", "route", "config", "pairing", "call"]) {
      expect(overview.stdout).toContain(`\n  ${name}`);
      const help = await yard.cli("help", name);
      expect(help).toMatchObject({ code: 0, stdout: expect.stringContaining(`Examples:\n  switchyard ${name}`) });
    }
  });

  test.each([
    [[], "Usage:"],
    [["stauts"], "Did you mean status?"],
    [["start", "--fast"], "unknown option"],
    [["ask"], "missing required argument"],
    [["ask", " "], "empty"],
    [["ask", "Hi", "--image", "absent.png"], "absent.png"],
    [["ask", "Hi", "--image", "switchyard.yaml"], "format is unknown"],
    [["pairing", "approve", "telegram"], "missing required argument"],
    [["call", "status", "{oops"], "not JSON"],
    [["route"], "--channel"],
    [["route", "--channel", "telegram"], "--peer"],
    [["route", "--channel", "telegram", "--peer", "1001"], "direct:"],
  ])("%j is wrong usage", async (args, cause) => {
    await using yard = await startYard({ start: false });
    expect(await yard.cli(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });

  test("without a gateway, or after one was killed, a command says how to start it", async () => {
    await using yard = await startYard({ start: false });
    const refusal = { code: 1, stdout: "", stderr: expect.stringMatching(/No gateway is running.*switchyard start/) };
    expect(await yard.cli("status")).toEqual(refusal);
    await yard.start();
    await yard.crash();
    expect(await yard.cli("ask", "Hello")).toEqual(refusal);
  });
});

describe("start", () => {
  test("with no model or channel it suggests a command that works, and Ctrl-C ends it with 0", async () => {
    await using yard = await startYard({ start: false });
    yard.writeConfig("gateway: { port: 0 }\n");
    const gateway = launch(yard, "start");
    await gateway.shows(`SWITCHYARD_HOME=${yard.home} npx switchyard ask Hello\n`);
    expect((await yard.cli("ask", "Hello")).stdout).toContain("scripted");

    gateway.child.kill("SIGINT");
    const { code, stdout } = await gateway.ended;
    expect(code).toBe(0);
    expect(stdout).toMatch(/ANTHROPIC_API_KEY.*TELEGRAM_BOT_TOKEN.*pairing approve telegram/s);
  });

  test("a gateway that is set up gives no advice, and a second one on its home exits with 1", async () => {
    await using yard = await startYard();
    expect(await yard.cli("start")).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("already running"),
    });
    expect(await yard.stop()).toBe(0);
    expect(yard.log()).not.toContain("switchyard ask");
  });

  test("a bad configuration exits with 78", async () => {
    await using yard = await startYard({ start: false });
    yard.writeConfig("gateway:\n  prot: 0\n");
    expect(await yard.cli("start")).toEqual({ code: 78, stdout: "", stderr: expect.stringContaining("yaml:2") });
  });

  test("a second signal does not wait for the work in hand", async () => {
    await using yard = await startYard({ script: () => ({ text: [never] }) });
    await yard.call("chat.send", { text: "Hello" });
    await asked(yard);

    process.kill(yard.gateway.pid, "SIGINT");
    expect(await yard.stop()).toBe(0);
    // An orderly stop takes its address away.
    expect(readFileSync(join(yard.home, "gateway.json"), "utf8")).toContain("pid");
  });

  test("the gateway outlives the reader of its output", async () => {
    await using yard = await startYard({ start: false });
    yard.writeConfig("gateway: { port: 0 }\n");
    const gateway = launch(yard, "start");
    gateway.child.stdout.destroy();
    gateway.child.stderr.destroy();
    await eventually("an answer", async () => (await yard.cli("ask", "Hello")).code === 0);
    gateway.child.kill("SIGTERM");
    expect((await gateway.ended).code).toBe(0);
  });
});

describe("status and call", () => {
  test("status shows channels, agents and usage, and the errors of a file that is not serving", async () => {
    await using yard = await startYard();
    yard.user(1001).says("Hello");
    await yard.user(1001).sees("Hello");
    const healthy = await yard.cli("status");
    expect(healthy.stdout).toMatch(/is ready.*telegram\/default +receiving.*main \(default\) +stub\/m.*1 model call,/s);

    yard.writeConfig("gateway:\n  prot: 0\n");
    await eventually("the file to be refused", async () => (await yard.call("status", {})).config.serving !== "file");
    expect(await yard.cli("status")).toMatchObject({ code: 0, stdout: expect.stringMatching(/last good.*yaml:2/s) });
    expect(JSON.parse((await yard.cli("status", "--json")).stdout)).toMatchObject({ pid: yard.gateway.pid });
  });

  test("call prints a result as JSON, and tells wrong usage from failure", async () => {
    await using yard = await startYard();
    const sent = await yard.cli("call", "chat.send", "-", { stdin: '\uFEFF{"text":"Hello"}\r\n' });
    const listed = await yard.cli("call", "runs.list", '{"limit":1}');
    expect(JSON.parse(listed.stdout)).toMatchObject([{ id: JSON.parse(sent.stdout).runId }]);

    expect(await yard.cli("call", "runs.lsit")).toMatchObject({ code: 2, stdout: "" });
    expect(await yard.cli("call", "runs.list", '{"limit":0}')).toMatchObject({ code: 2, stdout: "" });
    expect(await yard.cli("call", "runs.cancel", '{"id":"none"}')).toMatchObject({ code: 1, stdout: "" });
  });
});

test("pairing lists, approves, rejects and revokes", async () => {
  await using yard = await startYard({
    config: (config) => void Object.assign(config.channels.telegram, { dmPolicy: "pairing", allowFrom: [] }),
  });
  const list = async (...flags: string[]) => JSON.parse((await yard.cli("pairing", "list", "--json", ...flags)).stdout);
  yard.user(1001, "Ada").says("Hello");
  yard.user(1002, "Eve\x1b[2J").says("Hello");
  await yard.idle();

  const requests: { senderId: string; code: string }[] = await list();
  const codeOf = (id: string) => requests.find(({ senderId }) => senderId === id)!.code;
  const { stdout } = await yard.cli("pairing", "list");
  expect(stdout).toMatch(new RegExp(`^telegram +default +${codeOf("1001")} .* 1001 +Ada$`, "m"));
  expect(stdout).not.toContain("\x1b");

  expect((await yard.cli("pairing", "approve", "telegram", codeOf("1001"))).stdout).toMatch(/Ada.*as the owner/);
  expect((await yard.cli("pairing", "reject", "telegram", codeOf("1002"))).code).toBe(0);
  expect(await yard.cli("pairing", "approve", "telegram", codeOf("1002"))).toMatchObject({ code: 1, stdout: "" });
  expect(await list()).toEqual([]);
  expect((await yard.cli("pairing", "list", "--approved")).stdout).toMatch(/1001 +yes +Ada/);

  expect((await yard.cli("pairing", "revoke", "telegram", "1001")).code).toBe(0);
  expect(await list("--approved")).toEqual([]);
  expect((await yard.cli("pairing", "revoke", "telegram", "1001")).code).toBe(1);
});

describe("route and config check", () => {
  const SNOWFLAKE = "1234567890123456789";
  const ROUTES = `agents: { list: [{ id: main, default: true }, { id: ops }, { id: help }] }
bindings:
  - { agentId: help, match: { channel: discord, guildId: "900", roles: ["71"] } }
  - { agentId: ops, match: { channel: discord, peer: { kind: channel, id: "${SNOWFLAKE}" } } }
  - { agentId: help, match: { channel: slack, accountId: work, teamId: T1 } }
`;
  const DIRECT = '{"channel":"telegram","peer":{"kind":"direct","id":"1001"}}';
  const linesOf = (stdout: string) => JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`);

  test("JSON lines are read as people save them, and a bad one is named without stopping the rest", async () => {
    await using yard = await startYard({ start: false });
    writeFileSync(join(yard.home, "routes.yaml"), ROUTES);
    const numeric = `{"channel":"Discord","peer":{"kind":"channel","id":${SNOWFLAKE}},"guildId":null}`;
    const stdin = `\uFEFF${numeric}\r\n\r\n{oops\r\n{"channel":"slack"}\r\n${DIRECT}`;

    const { code, stdout, stderr } = await yard.cli("route", "--json", "--config", "routes.yaml", { stdin });

    expect(linesOf(stdout)).toEqual([
      { agentId: "ops", matchedBy: "binding.peer", sessionKey: `agent:ops:discord:channel:${SNOWFLAKE}` },
      { line: 3, error: expect.stringContaining("not JSON") },
      { line: 4, error: expect.stringContaining("peer:") },
      { agentId: "main", matchedBy: "default", sessionKey: "agent:main:telegram:direct:1001" },
    ]);
    expect(stderr).toMatch(/^Line 3: .*\nLine 4: /m);
    expect(code).toBe(1);
  });

  test("flags get an explanation of every binding", async () => {
    await using yard = await startYard({ start: false });
    yard.writeConfig(ROUTES);
    const thread = `--channel discord --peer channel:5 --parent channel:${SNOWFLAKE} --guild 900 --role 71 --role 9`;
    const { code, stdout } = await yard.cli("route", ...thread.split(" "));
    expect(code).toBe(0);
    expect(stdout).toMatch(/Agent: +ops.*bindings\[1\] names the conversation that holds this thread/s);
    expect(stdout).toMatch(/\[0\] +help +outranked.*\[1\] +ops +won.*\[2\] +help +no-match +it is for slack/s);

    const slack = await yard.cli(
      ..."route --json --channel slack --account work --team T1 --peer direct:U1".split(" "),
    );
    expect(JSON.parse(slack.stdout)).toMatchObject({ agentId: "help", matchedBy: "binding.team" });
  });

  test("long output arrives whole, and a reader that leaves early ends the command quietly", async () => {
    await using yard = await startYard({ start: false });
    const stdin = `${DIRECT}\n`.repeat(20_000);
    expect(linesOf((await yard.cli("route", "--json", { stdin })).stdout)).toHaveLength(20_000);

    const route = launch(yard, "route", "--json");
    route.child.stdout.destroy();
    route.child.stdin.write(stdin);
    expect(await route.ended).toMatchObject({ code: 0, stderr: "" });
  });

  test("warnings leave the status 0, and errors make it 78", async () => {
    await using yard = await startYard({ start: false });
    yard.writeConfig(ROUTES);
    expect(await yard.cli("config", "check")).toEqual({
      code: 0,
      stdout: expect.stringContaining("is valid, with"),
      stderr: expect.stringContaining("warning"),
    });

    writeFileSync(join(yard.home, "draft.yaml"), "gateway:\n  prot: 0\n");
    const refusal = { code: 78, stdout: "", stderr: expect.stringMatching(/draft.yaml:2: .*gateway.prot.*"port"/s) };
    expect(await yard.cli("config", "check", "--config", "draft.yaml")).toEqual(refusal);
    expect(await yard.cli("route", "--json", "--config", "draft.yaml")).toEqual(refusal);

    const absent = await yard.cli("config", "check", "--config", "absent.yaml", "--json");
    expect(absent.code).toBe(78);
    expect(JSON.parse(absent.stdout)).toMatchObject({ valid: false, diagnostics: [{ severity: "error" }] });
  });
});
