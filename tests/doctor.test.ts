import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import type { Finding } from "@switchyard/protocol";
import { eventually, serve, startYard, type Yard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";

async function doctor(yard: Yard, ...flags: string[]) {
  const { code, stdout, stderr } = await yard.cli("doctor", "--json", ...flags);
  const { findings } = JSON.parse(stdout) as { findings: Finding[] };
  const lines = findings.map(({ level, subject, message, remedy }) =>
    `${level} ${subject}: ${message} ${remedy ?? ""}`.trim(),
  );
  const about = (area: string) => lines.filter((_, index) => findings[index]?.area === area);
  const risks = findings.filter(({ area, remedy }) => area === "security" && remedy).map(({ subject }) => subject);
  return { code, about, risks, output: stdout + stderr };
}

const like = (pattern: RegExp) => expect.stringMatching(pattern);

test("a sound home has no risk, and a running gateway is not disturbed", async () => {
  await using yard = await startYard({ start: false, store: "sqlite" });
  const env = `KEY=stub-key-for-tests\nBOT_TOKEN=${yard.bot.token}\n`;
  writeFileSync(join(yard.home, ".env"), env, { mode: 0o600 });
  yard.configure((config) => {
    config.models.providers.stub.apiKey = "${KEY}";
    Object.assign(config.channels.telegram, { botToken: "${BOT_TOKEN}", dmPolicy: "allowlist", allowFrom: [1] });
    config.commands = { ownerAllowFrom: ["telegram:1"] };
    config.agents.list = [{ id: "main", default: true }, { id: "second" }];
  });
  chmodSync(yard.configFile, 0o644);

  const first = await doctor(yard);
  expect([first.code, first.risks]).toEqual([0, []]);
  expect(first.about("models")).toEqual(["ok stub/m: Accepts the key, and answers."]);
  expect(first.about("channels")).toEqual([
    like(/^ok .*@yard_700100_bot/),
    like(/^ok .*No webhook/),
    like(/^ok .*Privacy/),
  ]);
  expect(readdirSync(yard.home).sort()).toEqual([".env", "switchyard.yaml"]);
  expect([yard.model.requests.length, yard.bot.calls("getUpdates").length]).toEqual([1, 0]);

  await yard.start();
  const running = await doctor(yard);
  expect(running.about("files")).toEqual([like(/^ok /)]);
  expect(running.about("store")).toEqual([like(/^ok switchyard.db: Intact/), like(/^ok jobs/), like(/^ok messages/)]);

  const ada = yard.user(1);
  yard.bot.refuses(
    "sendMessage",
    { code: 403, description: "Forbidden: bot was blocked by the user" },
    { times: Infinity },
  );
  ada.says("Hello");
  await eventually("a failed delivery", async () => (await yard.call("status", {})).deliveries.undelivered > 0);
  expect((await doctor(yard, "--offline")).about("store")).toContainEqual(
    like(/^warning messages: 1 .*deliveries list/),
  );
  expect((await yard.call("doctor.run", { offline: true })).findings).toContainEqual(
    expect.objectContaining({ level: "warning", subject: "messages" }),
  );

  await yard.stop();
  yard.writeConfig("gateway: { prot: 1 }\n");
  for (const ending of ["", "-wal", "-shm"]) rmSync(join(yard.home, `switchyard.db${ending}`), { force: true });
  const broken = await doctor(yard);
  expect(broken.code).toBe(78);
  expect(broken.about("configuration")).toEqual([
    like(/^error switchyard.yaml:1: .*"port"/),
    like(/last good version/),
  ]);
  expect(broken.about("models")).toEqual([like(/^ok stub\/m/)]);
  expect(broken.about("store")).toEqual([like(/^error switchyard.db: It is missing.*switchyard restore/)]);
});

test("each risky setting is named with a remedy, no secret is shown, and warnings leave the status at 0", async () => {
  await using yard = await startYard({
    start: false,
    config(config) {
      config.gateway = { bind: "lan", auth: { token: "short-token" } };
      config.channels.telegram.groupPolicy = "open";
      config.session = { dmScope: "per-peer" };
      config.bindings = [{ agentId: "main", match: { channel: "telegram" }, session: { dmScope: "main" } }];
      config.hooks = { enabled: true, token: "a-long-token-for-the-hooks", allowedAgentIds: ["*"] };
      config.models.providers.far = { api: "openai-completions", baseUrl: "http://models.invalid/v1", apiKey: "none" };
      config.mcp = { servers: { files: { command: "never-started" } } };
      config.acp = { allowedAgents: ["coder"], harnesses: { coder: { command: "never-started" } } };
      config.tools = {
        deny: ["write"],
        exec: { mode: "full", allowlist: ["ls", "python3"] },
        sessions: { visibility: "all" },
        agentToAgent: { enabled: true, allow: ["*"] },
      };
      Object.assign(config.agents.defaults, {
        model: { primary: "stub/m", fallbacks: ["far/m"] },
        timeoutSeconds: 172_800,
        subagents: { runTimeoutSeconds: 0 },
        budget: { run: { steps: false }, project: { steps: false, usd: false }, day: { usd: false } },
      });
      config.agents.list = [
        { id: "main", default: true, sandbox: { mode: "off" } },
        { id: "second", sandbox: { network: true } },
      ];
    },
  });
  const envFile = join(yard.home, ".env");
  writeFileSync(envFile, "");
  chmodSync(envFile, 0o644);
  mkdirSync(join(yard.home, "backups"));
  chmodSync(join(yard.home, "backups"), 0o777);
  chmodSync(yard.configFile, 0o600);

  const { code, about, risks, output } = await doctor(yard, "--offline");
  expect(about("configuration")).toEqual([like(/^ok /)]);
  expect(code).toBe(0);
  expect(risks.map((subject) => subject.replace(" (agents main, second)", ""))).toEqual([
    "gateway.bind",
    "gateway.auth.token",
    "switchyard.yaml",
    "models.providers.far.baseUrl",
    "channels.telegram.dmPolicy",
    "channels.telegram.groupPolicy",
    "session.dmScope",
    "commands.ownerAllowFrom",
    "hooks.allowedAgentIds",
    "tools.exec.mode",
    "tools.exec.allowlist",
    "sandbox.network (agent second)",
    "tools",
    "tools.sessions.visibility",
    "tools.agentToAgent.allow",
    "budget.run",
    "budget.project",
    "budget.day",
    "timeoutSeconds",
    "subagents.runTimeoutSeconds",
  ]);
  expect(about("files")).toEqual([
    like(new RegExp(`^warning .env: Its mode 644 .* read it.*chmod 600 ${envFile}$`)),
    like(/^warning backups: Its mode 777 .* change it.*chmod 700/),
  ]);
  expect(about("sandbox")).toEqual(
    expect.arrayContaining([
      like(/^warning exec: Commands of the agent main are not sandboxed.*need no approval/),
      like(/^warning stdio MCP servers: .*: files\./),
      like(/^warning outside harnesses: .*: coder\./),
    ]),
  );
  expect(output).toMatch(/channels\.telegram\.botToken \(line \d+\)/);
  expect(output).not.toMatch(/short-token|stub-key|yard-bot-token|token-for-the-hooks|far\.apiKey/);
  expect([yard.model.requests.length, yard.bot.calls("getMe").length]).toEqual([0, 0]);
});

test("errors give status 1, requests go through the proxy, and a sandbox that is demanded must work", async () => {
  await using yard = await startYard({
    start: false,
    script: ({ apiKey }) => ({ error: { status: 401, message: `Incorrect key ${apiKey}` } }),
    config: (config) => void (config.agents.defaults.sandbox = { mode: "all" }),
  });
  yard.bot.webhookUrl = "https://other.example/hook";
  const tunnels = new Set<string>();
  const proxy = await serve((_request, _body, response) => void response.writeHead(405).end());
  onTestFinished(() => proxy.close());
  proxy.server.on("connect", ({ url = "" }, client) => {
    tunnels.add(`http://${url}`);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, connect(Number(url.split(":")[1]), "127.0.0.1"), client, () => {});
  });
  Object.assign(yard.env, { HTTP_PROXY: proxy.url, PATH: yard.home });

  const { code, stdout } = await yard.cli("doctor");
  expect(code).toBe(1);
  expect(stdout).toMatch(/^error {4}stub\/m: It did not accept the API key .*\n {9}→ Check the key/m);
  expect(stdout).toMatch(/^error {4}telegram\/default: The bot has a webhook at other\.example/m);
  expect(stdout).toMatch(/^error {4}exec: Every command of the agent main is refused/m);
  expect(stdout).not.toContain("stub-key");
  expect(tunnels).toEqual(new Set([yard.model.url, yard.telegram.url]));
});

test("a home that does not exist is not made", async () => {
  await using yard = await startYard({ start: false, config: false });
  yard.env.SWITCHYARD_HOME = join(yard.home, "nothing");
  const { code, about } = await doctor(yard);
  expect(code).toBe(78);
  expect(about("configuration")).toEqual([like(/no configuration yet.*switchyard init/)]);
  expect(about("disk")).toEqual([like(/ free/)]);
  expect(existsSync(yard.env.SWITCHYARD_HOME)).toBe(false);
});
