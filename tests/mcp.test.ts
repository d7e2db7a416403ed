import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadConfig } from "@switchyard/config";
import { eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { bindUser, reconfigure, withAgents } from "./home.fixture.ts";
import { useTool } from "./scripts.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

/** The reference server, with a child that ignores the end of its input. Both ids are noted in the server's folder. */
const everything = {
  command: "sh",
  args: ["-c", `sleep 600 & echo $! >> pids; echo $$ >> pids; exec "${process.execPath}" "${EVERYTHING}"`],
  env: { GREETING: "hello" },
};

function pidsOf(yard: Yard, agentId: string): string[] {
  const file = join(yard.home, "agents", agentId, "agent/mcp/demo/pids");
  return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
}

function isAlive(pid: string): boolean {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).includes("Z");
  } catch {
    return false;
  }
}

test("a server starts on first use, inherits no secret, and ends on a reload, a crash and a stop", async () => {
  await using yard = await startYard({
    env: { SOME_API_KEY: "not-for-children" },
    config(config, yard) {
      withAgents({ plain: { tools: { deny: ["demo__*"] } } })(config, yard);
      config.bindings = [bindUser("plain", 2)];
      const broken = {
        command: "sh",
        args: ["-c", 'echo "Bad key $KEY" >&2; exit 1'],
        env: { KEY: "${SOME_API_KEY}" },
      };
      config.mcp = { servers: { demo: { ...everything }, broken: { ...broken, agents: ["plain"] } } };
    },
  });
  const hasTools = async () => JSON.stringify(await yard.call("agents.list", {})).includes("demo__echo");
  const connect = async () => {
    yard.user(1).says("hello");
    await eventually("the server's tools", hasTools);
    await yard.idle();
    expect(pidsOf(yard, "main").slice(-2).map(isAlive)).toEqual([true, true]);
  };
  const allEnded = () => eventually("the server's group to end", () => !pidsOf(yard, "main").some(isAlive));

  expect(await hasTools()).toBe(false);
  expect(await useTool(yard, 2, "demo__echo", { message: "hi" })).toContain("no tool named");
  expect([pidsOf(yard, "main"), pidsOf(yard, "plain")]).toEqual([[], []]);
  const notices = JSON.stringify((await yard.call("status", {})).notices);
  expect(notices).toMatch(/broken of the agent plain.*Bad key.*not sandboxed/);
  expect(yard.log()).toContain("Bad key");
  expect(notices + yard.log()).not.toContain("not-for-children");

  await connect();
  const env = JSON.parse(await useTool(yard, 1, "demo__get-env"));
  expect(env.GREETING).toBe("hello");
  expect(Object.keys(env).filter((name) => /API_KEY|SWITCHYARD/.test(name))).toEqual([]);

  await reconfigure(yard, (config) => Object.assign(config.mcp.servers.demo, { env: { GREETING: "changed" } }));
  await allEnded();
  await connect();
  await yard.crash();
  await allEnded();
  await yard.start();
  await connect();
  expect(await yard.stop()).toBe(0);
  await allEnded();
}, 90_000);

test("the browser example gives one agent a browser", async () => {
  await using yard = await startYard({ config: false, start: false });
  yard.writeConfig(readFileSync(new URL("../config/browser.example.yaml", import.meta.url), "utf8"));
  const { config, diagnostics } = loadConfig({ home: yard.home, env: { ANTHROPIC_API_KEY: "anthropic-key" } });

  expect(diagnostics).toEqual([]);
  expect(config.agents.get("main").mcpServers).toEqual([]);
  expect(config.agents.get("researcher").mcpServers).toMatchObject([
    { name: "browser", transport: { command: "npx" } },
  ]);
});
