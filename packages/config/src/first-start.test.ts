import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import {
  ensureToken,
  ensureWorkspace,
  homePaths,
  LiveConfig,
  prepareHome,
  readGatewayAddress,
  removeGatewayAddress,
  resolveHome,
  writeGatewayAddress,
} from "./index.ts";
import { renderJsonSchema } from "./schema/json-schema.ts";
import { testHome } from "./home.fixture.ts";

const modeOf = (path) => statSync(path).mode & 0o777;
const keys = { OPENAI_API_KEY: "the-openai-key", TELEGRAM_BOT_TOKEN: "1:the-bot-token" };

test("a first start writes a private configuration that refers to what it found", () => {
  const home = testHome();
  const paths = homePaths(home.path);

  const first = prepareHome(home.path, keys);

  expect(first).toEqual({ file: paths.config, model: expect.stringMatching(/^openai\//), channels: ["telegram"] });
  expect([home.path, paths.config, paths.env].map(modeOf)).toEqual([0o700, 0o600, 0o600]);
  expect(readdirSync(home.path).toSorted()).toEqual([".env", "switchyard.schema.json", "switchyard.yaml"]);
  expect(readFileSync(paths.config, "utf8") + readFileSync(paths.env, "utf8")).not.toMatch(
    /the-openai-key|the-bot-token/,
  );
  expect(home.faults(keys)).toEqual([]);
  expect(home.config(keys).accounts).toMatchObject([{ access: { dmPolicy: "pairing" } }]);
});

test("it finds keys in a .env file, and leaves that file alone", () => {
  const home = testHome(undefined, { ".env": "ANTHROPIC_API_KEY=k" });
  expect(prepareHome(home.path, {})).toMatchObject({ model: expect.stringMatching(/^anthropic\//), channels: [] });
  expect(readFileSync(homePaths(home.path).env, "utf8")).toBe("ANTHROPIC_API_KEY=k");
});

test("after a start with nothing, adding a key and a token is enough", () => {
  const home = testHome();
  expect(prepareHome(home.path, {})).toMatchObject({ model: "demo/scripted", channels: [] });
  expect(home.config().accounts).toEqual([]);
  expect(home.load().diagnostics).toEqual([]);

  appendFileSync(homePaths(home.path).env, "TELEGRAM_BOT_TOKEN=1:a\nDISCORD_BOT_TOKEN=d\n");
  appendFileSync(homePaths(home.path).env, "SLACK_BOT_TOKEN=xoxb-1\nSLACK_APP_TOKEN=xapp-1\n");
  const config = home.config({ OPENAI_API_KEY: "k" });

  expect(config.accounts).toMatchObject([
    { connection: { botToken: "1:a" } },
    { connection: { botToken: "xoxb-1" } },
    { connection: { token: "d" } },
  ]);
  expect(config.agents.get("main")?.models[0].provider).toMatchObject({ id: "openai", apiKey: "k" });
});

test.each([
  [{ SLACK_APP_TOKEN: "xapp-1" }, "socket"],
  [{ SLACK_SIGNING_SECRET: "signing" }, "http"],
])("a first start with %j connects Slack in the mode %s", (secret, mode) => {
  const home = testHome();
  const env = { SLACK_BOT_TOKEN: "xoxb-1", DISCORD_BOT_TOKEN: "d", ...secret };
  expect(prepareHome(home.path, env)?.channels).toEqual(["slack", "discord"]);
  expect(home.config(env).accounts).toMatchObject([
    { connection: { events: { mode } } },
    { connection: { token: "d" } },
  ]);
});

test("a start rewrites the schema for editors only if it is older than the program", () => {
  const home = testHome("{}");
  const schema = home.write("switchyard.schema.json", "{}");
  LiveConfig.open({ home: home.path, env: {} }).close();
  expect(readFileSync(schema, "utf8")).toBe("{}");

  utimesSync(schema, 1, 1);
  LiveConfig.open({ home: home.path, env: {} }).close();
  expect(readFileSync(schema, "utf8")).toBe(renderJsonSchema());
});

test("a start from a shell without the variables says where to put them", () => {
  const home = testHome();
  prepareHome(home.path, keys);
  expect(home.load().diagnostics.map(({ remedy }) => remedy)).toEqual(
    Object.keys(keys).map((name) => expect.stringContaining(`${name}=… to ${home.path}/.env`)),
  );
});

test("a configuration is never replaced, even when only its last good copy is left", () => {
  const home = testHome("{}");
  const { config } = homePaths(home.path);
  expect(prepareHome(home.path, keys)).toBeUndefined();
  expect(readFileSync(config, "utf8")).toBe("{}");

  LiveConfig.open({ home: home.path, env: {} }).close();
  rmSync(config);
  expect(prepareHome(home.path, keys)).toBeUndefined();
  expect(existsSync(config)).toBe(false);
});

test("the token is generated once, is private, and is never blank", () => {
  const home = testHome();
  const token = ensureToken(home.path);
  expect(token).toMatch(/^[0-9a-f]{64}$/);
  expect(ensureToken(home.path)).toBe(token);
  expect(modeOf(homePaths(home.path).token)).toBe(0o600);

  home.write("gateway.token", "\n");
  expect(ensureToken(home.path)).toMatch(/^[0-9a-f]{64}$/);
});

test("starter files go only into an empty workspace", () => {
  const agent = testHome("{}").config().agents.get("main")!;
  ensureWorkspace(agent);
  expect(readdirSync(agent.workspace).toSorted()).toEqual(["AGENTS.md", "MEMORY.md", "SOUL.md", "USER.md"]);
  expect(modeOf(agent.agentDir)).toBe(0o700);

  rmSync(join(agent.workspace, "SOUL.md"));
  ensureWorkspace(agent);
  expect(readdirSync(agent.workspace)).not.toContain("SOUL.md");
});

test("the gateway's address is private, and gone once removed", () => {
  const home = testHome("{}");
  const address = { pid: 1, url: "http://127.0.0.1:1", token: "t" };
  writeGatewayAddress(home.path, address);
  expect(readGatewayAddress(home.path)).toEqual(address);
  expect(modeOf(homePaths(home.path).address)).toBe(0o600);

  removeGatewayAddress(home.path);
  expect(readGatewayAddress(home.path)).toBeUndefined();
  home.write("gateway.json", "{");
  expect(() => readGatewayAddress(home.path)).toThrow("Restart the gateway");
});

test.each([
  [undefined, "/users/me/.switchyard"],
  ["", "/users/me/.switchyard"],
  ["~/yard", "/users/me/yard"],
  ["yard", resolve("yard")],
])("SWITCHYARD_HOME=%s means %s", (SWITCHYARD_HOME, home) => {
  expect(resolveHome({ HOME: "/users/me", SWITCHYARD_HOME })).toBe(home);
});
