import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Config, type Env, ensureWorkspace, homePaths, LiveConfig, readTextFile } from "./index.ts";
import { loadFromCopy } from "./quick-load.ts";
import { type TestHome, testHome } from "./home.fixture.ts";

const ENV = { SHARED_KEY: "shared-key-from-env", DEPLOY_TOKEN: "deploy-token-from-env", DESK: "the-front-desk" };

function largeFile(firstPeer = "1000") {
  const special = [
    { id: "main", default: true },
    { id: "desk", description: "Serves ${DESK}" },
    { id: "deploys", tools: { exec: { env: { TOKEN: "${DEPLOY_TOKEN}" } } } },
    { id: "own-files" },
    { id: "watcher", heartbeat: { every: "1h" } },
    { id: "binder", sandbox: { binds: ["~/shared"] } },
    { id: "doubtful", model: "local/unlisted" },
  ];
  const local = { baseUrl: "http://127.0.0.1:1/v1", apiKey: "${SHARED_KEY}", models: [{ id: "m" }] };
  return {
    models: { providers: { local } },
    agents: {
      defaults: { model: "local/m" },
      list: [...special, ...Array.from({ length: 20 }, (_, index) => ({ id: `plain${index}` }))],
    },
    channels: { telegram: { botToken: "1:telegram-token" } },
    Bindings: Array.from({ length: 300 }, (_, index) => ({
      agentId: `plain${index % 20}`,
      match: { channel: "Telegram", peer: { kind: "dm", id: index === 0 ? firstPeer : `${1000 + (index % 299)}` } },
    })),
  };
}

const origin = (home: TestHome, env: Env = {}) => ({
  home: home.path,
  env: { HOME: join(home.path, ".."), ...ENV, ...env },
});
const fromCopy = (home: TestHome, env?: Env) => loadFromCopy(origin(home, env), readTextFile);

function start(home: TestHome) {
  const live = LiveConfig.open(origin(home));
  live.close();
  return live;
}

function startedHome(file: object = largeFile()) {
  const home = testHome(file, {
    "agents/own-files/agent/.env": "SHARED_KEY=a-key-of-its-own\n",
    "agents/own-files/agent/models.yaml": { providers: { local: { timeoutSeconds: 900 } } },
  });
  start(home);
  return home;
}

/** All that is data, with what the functions answer. */
function dataOf({ agents, heartbeats, router, secrets, ...rest }: Config) {
  const route = router.explain({ channel: "telegram", accountId: "default", peer: { kind: "direct", id: "1007" } });
  const resolved = [...agents].map(([id, agent]) => [id, agent, agent.listedModels(), agent.specialists()]);
  const whole = { ...rest, secrets: secrets.toSorted(), heartbeats: [...heartbeats], router, route, resolved };
  return JSON.parse(JSON.stringify(whole));
}

test("a load from the checked copy gives the configuration and the warnings of a full one", () => {
  const home = startedHome();
  const [quick, full] = [fromCopy(home)!, home.load(ENV)];

  expect(quick.config!.secrets).toEqual(expect.arrayContaining([ENV.DEPLOY_TOKEN, "a-key-of-its-own"]));
  expect([...quick.config!.heartbeats.keys()]).toEqual(["watcher"]);
  expect(dataOf(quick.config!)).toEqual(dataOf(full.config!));
  expect(quick.diagnostics.map(({ key }) => key)).toEqual(
    expect.arrayContaining(["agents.list[6].model", "bindings[299]"]),
  );
  expect(quick.diagnostics).toEqual(full.diagnostics);
});

test("the copy holds no variable's value", () => {
  const copy = readFileSync(homePaths(startedHome().path).checked, "utf8");
  for (const value of [...Object.values(ENV), "a-key-of-its-own"]) expect(copy).not.toContain(value);

  const withFilledBinding = startedHome(largeFile("${DESK}"));
  expect(readTextFile(homePaths(withFilledBinding.path).checked).kind).toBe("missing");
});

function link(home: TestHome, name: string, target: string) {
  mkdirSync(join(home.path, name, ".."), { recursive: true });
  symlinkSync(join(home.path, target), join(home.path, name));
}

function editCopy(home: TestHome, edit: (text: string) => string) {
  const { checked } = homePaths(home.path);
  writeFileSync(checked, edit(readFileSync(checked, "utf8")));
}

test.each<[string, (home: TestHome) => unknown, Env?]>([
  ["the file", (home) => home.write("switchyard.yaml", largeFile("2000"))],
  ["the .env file", (home) => home.write(".env", "OTHER=1\n")],
  ["a plain agent's new .env", (home) => home.write("agents/plain7/agent/.env", "SHARED_KEY=another-key\n")],
  ["an agent's models.yaml", (home) => rmSync(join(home.path, "agents/own-files/agent/models.yaml"))],
  ["a variable that one agent uses", () => {}, { DEPLOY_TOKEN: "" }],
  ["a variable that was not set", () => {}, { ANTHROPIC_API_KEY: "a-new-key" }],
  ["HOME", () => {}, { HOME: "/elsewhere" }],
  ["where a workspace leads", (home) => link(home, "agents/plain7/workspace", "agents/plain8/workspace")],
  ["where a bind leads", (home) => link(home, "../shared", "agents/plain8/agent")],
  ["a workspace into a file", (home) => home.write("agents/plain7/workspace", "")],
  ["the last good copy", (home) => rmSync(homePaths(home.path).lastGood)],
  ["the copy's content", (home) => editCopy(home, (text) => text.replace('"1007"', '"9007"'))],
  ["the copy's length", (home) => editCopy(home, (text) => text.slice(0, 500))],
])("a change of %s takes the full path", (_, change, env) => {
  const home = startedHome();
  expect(fromCopy(home)).toBeDefined();
  change(home);
  expect(fromCopy(home, env)).toBeUndefined();
});

test("an agent's first run, or a variable that nothing uses, leaves the copy in force", () => {
  const home = startedHome();
  ensureWorkspace(fromCopy(home)!.config!.agents.get("plain7")!);
  expect(fromCopy(home, { INVOCATION_ID: "differs-at-every-start" })).toBeDefined();
});

test("a gateway that started from the copy takes up a change, and leaves its own agents as they were", () => {
  const home = startedHome();
  const live = start(home);
  const before = live.current;
  home.write("agents/plain7/agent/.env", "SHARED_KEY=a-later-key\n");
  live.reload();
  live.close();

  const keyIn = (config: Config) => config.agents.get("plain7")!.models[0].provider.apiKey;
  expect([before, live.current, fromCopy(home)!.config!].map(keyIn)).toEqual([
    ENV.SHARED_KEY,
    "a-later-key",
    "a-later-key",
  ]);
});
