import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createServer } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { ToolError } from "@switchyard/agent";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { HOST_HEADERS, TestHost } from "./host.fixture.ts";
import { McpServers } from "./servers.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const SLOW = "trigger-long-running-operation";

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const shell = (script: string) => ({ kind: "stdio", command: "sh", args: ["-c", script], env: {} });
const remote = (host: TestHost, kind = "streamable-http") => ({ kind, url: host.urlOf(kind), headers: HOST_HEADERS });
const hostEverything = () => new TestHost((transport) => createServer().server.connect(transport)).start();

/** One agent with one server, `s`. */
function setUp(transport, { timing = {}, ...settings } = {}) {
  const agentDir = mkdtempSync(join(tmpdir(), "switchyard-mcp-"));
  const server = { name: "s", transport, toolFilter: { exclude: [] }, timeoutSeconds: 60, ...settings };
  const agent = { id: "main", agentDir, toolRules: [], mcpServers: [server] };
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const servers = new McpServers(log, { startWaitMs: 60_000, restartMs: 1, ...timing });
  onTestFinished(async () => {
    await servers.stop();
    rmSync(agentDir, { recursive: true });
  });
  const find = async (name: string) => (await servers.tools(agent)).find((tool) => tool.name === `s__${name}`)!;
  const run = async (name: string, args = {}, signal = new AbortController().signal) =>
    (await find(name)).run(args, { signal });
  return {
    agent,
    servers,
    log,
    find,
    run,
    text: async (name: string, args = {}) => (await run(name, args))[0].text,
    names: async () => (await servers.tools(agent)).map((tool) => tool.name),
    warnings: () => servers.notices(new Map()).map((notice) => notice.message),
    /** The lines of a file that the server wrote in its own folder. */
    lines(name: string) {
      const path = join(agentDir, "mcp/s", name);
      return existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
    },
  };
}

describe("the reference server", () => {
  test("over stdio gives every kind of result, and comes back after a kill", async () => {
    const mcp = setUp(shell(`echo $$ >> pids; echo A banner; exec "${process.execPath}" "${EVERYTHING}"`));
    const names = await mcp.names();
    expect(names).toEqual(names.toSorted());
    expect(names).not.toContain("s__simulate-research-query");
    expect(await mcp.find("echo")).toMatchObject({ repeatable: true, footprint: { thing: "mcp:s", way: "looking" } });
    expect(await mcp.find("toggle-simulated-logging")).toMatchObject({
      repeatable: false,
      footprint: { way: "alone" },
    });

    expect(await mcp.text("echo", { message: "héllo 世界" })).toBe("Echo: héllo 世界");
    expect(await mcp.run("get-tiny-image")).toMatchObject([{ type: "text" }, { mediaType: "image/png" }]);
    expect(JSON.parse(await mcp.text("get-structured-content", { location: "Chicago" }))).toHaveProperty("humidity");
    expect(await mcp.text("get-resource-reference")).toMatch(/\[Resource demo:.*\]\nResource 1/);
    expect(await mcp.text("get-resource-links", { count: 1 })).toContain("[Resource demo:");
    await expect(mcp.run("get-sum", { a: "one" })).rejects.toThrow(ToolError);

    const cutOff = mcp.run(SLOW, { duration: 600, steps: 1 }).catch((error) => error.message);
    await mcp.text("echo", { message: "after the slow call" });
    process.kill(Number(mcp.lines("pids")[0]), "SIGKILL");
    expect(await cutOff).toContain("outcome is unknown");
    expect(await mcp.names()).toEqual(names);
    await until(() => expect(mcp.lines("pids")).toHaveLength(2));
    expect(await mcp.text("echo", { message: "again" })).toBe("Echo: again");
    expect(mcp.log.warn.mock.calls[0][1]).toContain("ended by SIGKILL");
    expect(mcp.warnings()).toEqual([]);
  }, 60_000);

  test.each(["streamable-http", "sse"])("over %s survives its death, and no call is repeated", async (kind) => {
    await using host = await hostEverything();
    const mcp = setUp(remote(host, kind));
    const names = await mcp.names();
    expect(await mcp.text("get-sum", { a: 2, b: 3 })).toContain("5");

    const cutOff = mcp.run(SLOW, { duration: 600, steps: 1 }).catch((error) => error.message);
    await until(() => expect(host.calls).toContain(SLOW));
    await host.kill();
    expect(await cutOff).toContain("outcome is unknown");
    await until(() => expect(mcp.warnings()[0]).toContain("keeps failing"));
    expect(await mcp.names()).toEqual(names);
    await expect(mcp.run("echo", { message: "down" })).rejects.toThrow("The call was not made");

    await host.start();
    expect(await mcp.text("echo", { message: "up" })).toBe("Echo: up");
    expect(host.calls).toEqual(["get-sum", SLOW, "echo"]);
    expect(mcp.warnings()).toEqual([]);
  });

  test("that has forgotten the session gets a new one, and the call runs once", async () => {
    await using host = await hostEverything();
    const mcp = setUp(remote(host));
    await mcp.text("echo", { message: "first" });
    host.sessions.clear();

    expect(await mcp.text("get-sum", { a: 1, b: 1 })).toContain("2");
    expect(host.calls).toEqual(["echo", "get-sum"]);
  });

  test("has a session for each agent, and a reload ends only what changed", async () => {
    await using host = await hostEverything();
    const { agent, servers } = setUp(remote(host));
    const other = { ...agent, id: "other" };
    expect(servers.knownTools(agent)).toEqual([]);
    await servers.tools(agent);
    const [kept] = host.sessions.keys();
    const [oldTool] = await servers.tools(other);
    expect(host.sessions.size).toBe(2);

    const toolFilter = { include: ["get-s*", "ECHO"], exclude: ["*content"] };
    const changed = { ...other, mcpServers: [{ ...agent.mcpServers[0], toolFilter }] };
    servers.reconcile(new Map(Object.entries({ main: structuredClone(agent), other: changed })));
    await until(() => expect([...host.sessions.keys()]).toEqual([kept]));
    await expect(oldTool.run({}, { signal: new AbortController().signal })).rejects.toThrow("changed or removed");
    expect((await servers.tools(changed)).map((tool) => tool.name)).toEqual(["s__echo", "s__get-sum"]);
  });
});

test("a call waits for a server that is too slow to be offered", async () => {
  const slow = shell(`until [ -e go ]; do sleep 0.02; done; exec "${process.execPath}" "${EVERYTHING}"`);
  const { agent, servers, names } = setUp(slow, { timing: { startWaitMs: 20 } });
  expect([await names(), await servers.toolNamed(agent, "other__echo")]).toEqual([[], undefined]);
  const late = servers.toolNamed(agent, "s__echo");
  await until(() => writeFileSync(join(agent.agentDir, "mcp/s/go"), ""));
  expect((await late)?.name).toBe("s__echo");
  expect(await servers.toolNamed(agent, "s__missing")).toBeUndefined();
});

describe("a server that does not start", () => {
  test("is tried six times, and its output and the remedy are shown", async () => {
    const mcp = setUp(shell("echo x >> tries; echo No API key is set >&2; exit 3"));
    expect(await mcp.names()).toEqual([]);
    await until(() => expect(mcp.warnings()[0]).toContain("keeps failing"));
    await mcp.names();

    expect(mcp.lines("tries")).toHaveLength(6);
    expect(mcp.warnings()[0]).toMatch(/status 3.*No API key is set.*mcp\.servers\.s/s);
  });

  test.each([
    [{ command: "no-such-mcp-server" }, "no-such-mcp-server was not found"],
    [{ cwd: "/no/such/folder" }, "cannot be run in /no/such/folder"],
    [{ args: ["-c", "head -c 11000000 /dev/zero; cat"] }, "more than 10 MB"],
  ])("says why: %j", async (fault, reason) => {
    const mcp = setUp({ ...shell("true"), ...fault }, { timing: { restartMs: 60_000 } });
    await mcp.names();
    expect(mcp.warnings()[0]).toContain(reason);
  });

  test.each(["streamable-http", "sse"])("says that its token was refused over %s", async (kind) => {
    await using host = await hostEverything();
    const mcp = setUp({ ...remote(host, kind), headers: {} }, { timing: { restartMs: 60_000 } });
    await mcp.names();
    expect(mcp.warnings()[0]).toMatch(/401.*headers/);
  });

  test("is waited for once if it hangs, and later replaced", async () => {
    const patient = setUp(shell("exec sleep 600"), { timing: { startWaitMs: 20 } });
    expect([await patient.names(), await patient.names()]).toEqual([[], []]);
    expect(patient.log.warn).toHaveBeenCalledOnce();
    expect(patient.warnings()[0]).toContain("has not answered yet");

    const hasty = setUp(shell("echo x >> tries; exec sleep 600"), { timing: { answerMs: 20 } });
    await hasty.names();
    await until(() => expect(hasty.lines("tries").length).toBeGreaterThan(1));
    expect(hasty.warnings()[0]).toContain("did not answer within");
  });
});

describe("an unusual server", () => {
  const listed = (name: string, inputSchema = {}) => ({ name, inputSchema: { type: "object", ...inputSchema } });

  /** It lists one tool a page, and a call to `wait` ends only by being cancelled. */
  async function hostTools(tools) {
    const cancelled: unknown[] = [];
    const host = new TestHost((transport) => {
      const server = new Server({ name: "odd", version: "1" }, { capabilities: { tools: { listChanged: true } } });
      server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
        const at = Number(params?.cursor ?? 0);
        return { tools: [tools[at]], nextCursor: at + 1 < tools.length ? String(at + 1) : undefined };
      });
      server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
        if (params.name === "wait") await new Promise(() => signal.addEventListener("abort", () => cancelled.push(1)));
        await sendNotification({ method: "notifications/tools/list_changed" });
        return { content: [], structuredContent: { called: params.name } };
      });
      return server.connect(transport);
    });
    return Object.assign(await host.start(), { cancelled });
  }

  test("has its pages read, its names and schemas mended, and its changes followed", async () => {
    const choice = { anyOf: [{ properties: { id: { type: "string" } } }] };
    const deep = listed("deep", { examples: JSON.parse("[".repeat(200) + "]".repeat(200)) });
    const tools = [listed("files.read", choice), { name: "broken" }, deep, listed("add")];
    await using host = await hostTools(tools);
    const mcp = setUp(remote(host));

    expect(await mcp.names()).toEqual(["s__add", "s__files_read"]);
    expect(mcp.warnings()).toEqual([expect.stringContaining("left out: broken, deep")]);
    expect((await mcp.find("files_read")).spec().parameters).toEqual({ type: "object", ...choice.anyOf[0] });
    tools.push(listed("new"));
    expect(await mcp.text("files_read")).toBe('{"called":"files.read"}');
    await until(async () => expect(await mcp.names()).toContain("s__new"));
  });

  test("is told of a cancel", async () => {
    await using host = await hostTools([listed("wait")]);
    const stop = new AbortController();
    const stopped = setUp(remote(host), { timeoutSeconds: 3600 })
      .run("wait", {}, stop.signal)
      .catch((error) => error);
    await until(() => expect(host.calls).toHaveLength(1));
    stop.abort("stopped");

    expect(await stopped).toBe("stopped");
    await until(() => expect(host.cancelled).toHaveLength(1));
  });

  test("is told of a timeout", async () => {
    await using host = await hostTools([listed("wait")]);
    const timers = vi.spyOn(globalThis, "setTimeout");
    onTestFinished(() => timers.mockRestore());
    const outcome = setUp(remote(host), { timeoutSeconds: 777 }).run("wait");
    await until(() => expect(host.calls).toHaveLength(1));
    const [timeIsUp] = timers.mock.calls.find(([, ms]) => ms === 777_000)!;
    timeIsUp();

    await expect(outcome).rejects.toThrow(/777 s.*timeoutSeconds.*unknown/);
    await until(() => expect(host.cancelled).toHaveLength(1));
  });
});
