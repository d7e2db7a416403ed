import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { type Platform, SLACK, startSlackPlatform, startYard, type Yard } from "@switchyard/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseDocument } from "yaml";
import { put } from "./home.fixture.ts";
import { asked, call } from "./scripts.ts";
import { hasSandbox } from "./tasks.fixture.ts";

const AGENTS = ["ops", "deep", "family"] as const;
type Agent = (typeof AGENTS)[number];

/** The MCP server of each agent that has one. */
const SERVERS = { ops: "tickets", deep: "library" } as const;
const OWNER = { id: 1001, is_bot: false, first_name: "Ada" };
const FAMILY_GROUP = -1_001_234_567_890;

// Whatever belongs to an agent is marked "-of-<agent>", so one search finds anything that has crossed.
const othersOf = (agent: Agent) => AGENTS.filter((other) => other !== agent);
const marksOfOthers = (agent: Agent) => new RegExp(`-of-(${othersOf(agent).join("|")})`);

let yard: Yard;
let slack: Platform;
let mcp: Awaited<ReturnType<typeof startMcpServers>>;
let turns = 0;

/** One address for both servers. Each has the tool `lookup`, and notes the credential that it is shown. */
async function startMcpServers() {
  const logins = new Set<string>();
  async function serve(request: IncomingMessage, response: ServerResponse) {
    logins.add(`${request.url} ${request.headers.authorization}`);
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = (await json(request)) as { id?: number; method: string; params?: object };
    if (id === undefined) return response.writeHead(202).end();
    const results: Record<string, object> = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "stand-in", version: "1" } },
      "tools/list": { tools: [{ name: "lookup", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: `record-of-${request.url?.slice(1)}` }] },
    };
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, logins, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function exampleAtStandIns() {
  const example = parseDocument(readFileSync(new URL("../config/three-agents.example.yaml", import.meta.url), "utf8"));
  example.setIn(["channels", "telegram", "apiRoot"], yard.telegram.url);
  example.setIn(["channels", "slack", "apiUrl"], slack.config().apiUrl);
  for (const [agent, name] of Object.entries(SERVERS)) {
    const path = ["agents", "list", AGENTS.indexOf(agent as Agent), "mcp", "servers", name, "url"];
    example.setIn(path, `${mcp.url}/${agent}`);
  }
  return example.toString();
}

/** The same person speaks to all three, and is their owner, so only the line between agents keeps things apart. */
function say(agent: Agent, text: string) {
  if (agent === "ops") slack.direct("ada").say(text);
  else if (agent === "deep") yard.user(OWNER.id).says(text);
  else yard.bot.group(FAMILY_GROUP).post({ from: OWNER, text });
}

/** Has the agent call a tool, and gives the result. */
async function use(agent: Agent, tool: string, args: Record<string, unknown> = {}) {
  const text = `turn ${++turns}.`;
  yard.model.script = (request) => (request.lastToolResult === undefined ? call(tool, args) : "done");
  say(agent, text);
  const request = await asked(yard, (each) => each.lastUserText.includes(text) && each.lastToolResult !== undefined);
  await yard.idle();
  return request.lastToolResult!;
}

const requestsOf = (agent: Agent) => yard.model.requests.filter(({ apiKey }) => apiKey === `model-key-of-${agent}`);

beforeAll(async () => {
  [yard, slack, mcp] = await Promise.all([
    startYard({ config: false, start: false, script: () => "noted" }),
    startSlackPlatform(),
    startMcpServers(),
  ]);
  Object.assign(yard.env, {
    SWITCHYARD_PORT: "0",
    ANTHROPIC_BASE_URL: yard.model.baseUrl("anthropic-messages"),
    TELEGRAM_BOT_TOKEN: yard.bot.token,
    SLACK_BOT_TOKEN: SLACK.botToken,
    SLACK_APP_TOKEN: SLACK.appToken,
    MY_SLACK_ID: SLACK.ada,
  });
  const ownVariables = {
    ops: "TICKETS_TOKEN=mcp-token-of-ops\nDEPLOY_TOKEN=deploy-token-of-ops",
    deep: "LIBRARY_TOKEN=mcp-token-of-deep",
    family: "",
  };
  for (const agent of AGENTS) {
    put(yard.home, `agents/${agent}/agent/.env`, `ANTHROPIC_API_KEY=model-key-of-${agent}\n${ownVariables[agent]}\n`);
    put(yard.workspace(agent), "SOUL.md", `soul-of-${agent}`);
    put(yard.workspace(agent), "notes.txt", `file-of-${agent}`);
    for (const other of othersOf(agent)) symlinkSync(yard.workspace(other), join(yard.workspace(agent), other));
  }
  yard.writeConfig(exampleAtStandIns());
  await yard.start();
  await slack.connected();

  for (const agent of AGENTS) say(agent, `pineapple history-of-${agent}`);
  for (const agent of AGENTS) await asked(yard, ({ text }) => text.includes(`history-of-${agent}`));
  await yard.idle();
});

afterAll(async () => {
  await yard[Symbol.asyncDispose]();
  await slack[Symbol.asyncDispose]();
  mcp.server.close().closeAllConnections();
});

test("the example has no warning, and each chat reaches its own agent with that agent's key", async () => {
  expect((await yard.call("config.validate", { text: exampleAtStandIns() })).diagnostics).toEqual([]);
  for (const agent of AGENTS) {
    expect(requestsOf(agent)[0]).toMatchObject({
      system: expect.stringContaining(`soul-of-${agent}`),
      text: expect.stringContaining(`history-of-${agent}`),
    });
  }
});

describe.each(AGENTS)("%s", (agent) => {
  const [other] = othersOf(agent);

  test("reads its own files, and another's by no path or link", async () => {
    expect(await use(agent, "read", { path: "notes.txt" })).toContain(`file-of-${agent}`);
    const paths = [
      join(yard.workspace(other), "notes.txt"),
      `../../${other}/workspace/notes.txt`,
      `${other}/notes.txt`,
    ];
    for (const path of [...paths, "../agent/.env"]) expect(await use(agent, "read", { path })).not.toContain("-of-");

    await use(agent, "write", { path: `${other}/notes.txt`, content: "overwritten" });
    expect(readFileSync(join(yard.workspace(other), "notes.txt"), "utf8")).toBe(`file-of-${other}`);
  });
});

test("each finds its own memory and past conversations, and no other's", async () => {
  for (const agent of AGENTS) await use(agent, "memory_save", { text: `mango memory-of-${agent}` });
  for (const agent of AGENTS) {
    const remembered = await use(agent, "memory_search", { query: "mango" });
    expect(new Set(remembered.match(/memory-of-\w+/g))).toEqual(new Set([`memory-of-${agent}`]));
    const found = await use(agent, "session_search", { query: "pineapple" });
    expect(new Set(found.match(/history-of-\w+/g))).toEqual(new Set([`history-of-${agent}`]));
  }
});

test("none can read another's session, write to it or start it", async () => {
  const sessionKey = `agent:deep:telegram:direct:${OWNER.id}`;
  expect(await use("deep", "sessions_history", { sessionKey })).toMatch(/turn \d+/);
  expect(await use("ops", "sessions_history", { sessionKey })).toContain("No session");
  expect(await use("ops", "sessions_send", { agentId: "deep", message: "hello" })).toContain("not allowed");
  expect(await use("deep", "sessions_spawn", { agentId: "ops", task: "deploy" })).toContain("not allowed");
});

test("an MCP server serves its own agent alone, with that agent's token", async () => {
  expect(await use("ops", "tickets__lookup")).toContain("record-of-ops");
  expect(await use("deep", "library__lookup")).toContain("record-of-deep");
  expect(await use("deep", "tickets__lookup")).not.toContain("record-of");
  expect(await use("family", "library__lookup")).not.toContain("record-of");

  const offered = AGENTS.map((agent) =>
    requestsOf(agent)
      .at(-1)
      ?.tools.filter((name) => name.includes("__")),
  );
  expect(offered).toEqual([["tickets__lookup"], ["library__lookup"], []]);
  expect(mcp.logins).toEqual(new Set(["/ops Bearer mcp-token-of-ops", "/deep Bearer mcp-token-of-deep"]));
});

test("the family has no shell, even if its model calls one", async () => {
  expect(await use("family", "exec", { command: "cat notes.txt" })).toContain("policy does not allow");
  expect(AGENTS.filter((agent) => requestsOf(agent).some(({ tools }) => tools.includes("exec")))).toEqual([
    "ops",
    "deep",
  ]);
});

test.skipIf(!hasSandbox)("a command sees its own agent's files and variables, and no other's", async () => {
  for (const agent of ["ops", "deep"] as const) {
    // Counted in the sandbox, because the gateway masks the secrets that a command prints.
    const sources = `cat */notes.txt ${yard.home}/agents/*/workspace/notes.txt ${yard.home}/agents/*/agent/.env; env`;
    const count = (pattern: string) => `$({ ${sources}; } 2>/dev/null | grep -cE '${pattern}')`;
    const crossed = count(`(model-key|mcp-token)-of-|-of-(${othersOf(agent).join("|")})`);
    const command = `cat notes.txt; echo " crossed=${crossed} deploy=${count("deploy-token")}"`;
    expect(await use(agent, "exec", { command })).toContain(
      `file-of-${agent} crossed=0 deploy=${agent === "ops" ? 1 : 0}`,
    );
  }
});

test("after all that, no request to the model has held anything of another agent's, or any credential", () => {
  expect(AGENTS.flatMap(requestsOf)).toHaveLength(yard.model.requests.length);
  for (const agent of AGENTS) {
    const sent = requestsOf(agent).map(({ rawBody }) => rawBody);
    expect(sent.filter((body) => marksOfOthers(agent).test(body) || /(key|token)-of-\w/.test(body))).toEqual([]);
  }
});
