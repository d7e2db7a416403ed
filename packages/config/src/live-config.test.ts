import { readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { ConfigError, homePaths, LiveConfig } from "./index.ts";
import { testHome } from "./home.fixture.ts";
import { watchFiles } from "./watch.ts";

const named = (name) => ({ agents: { list: [{ id: "main", name }] } });
const agentOf = (live) => live.current.agents.get("main");

function open(home, env = {}) {
  const live = LiveConfig.open({ home: home.path, env });
  onTestFinished(() => live.close());
  let notify = (_change) => {};
  live.watch((change) => notify(change));

  /** Makes an edit and waits for its outcome. */
  async function save(edit) {
    // The check that follows each load would find the edit by itself. It is the watching that is under test.
    await sleep(200);
    const outcome = new Promise((resolve) => (notify = resolve));
    edit();
    return outcome;
  }
  return { live, save };
}

test("a save applies, and leaves the configuration that a running turn holds as it was", async () => {
  const allowing = (...allowFrom) => ({ channels: { telegram: { botToken: "1:a", allowFrom } } });
  const home = testHome(allowing("1", "2"));
  const { live, save } = open(home);
  const held = live.current;

  const change = await save(() => home.write("switchyard.yaml", allowing("1")));

  expect(change).toEqual({ applied: true, previous: held, current: live.current });
  expect(live.current.accounts[0].access.allowFrom).toEqual(["1"]);
  expect(held.accounts[0].access.allowFrom).toEqual(["1", "2"]);
  expect(live.current.accounts[0].connection).toEqual(held.accounts[0].connection);
  expect(live.status()).toMatchObject({ serving: "file", diagnostics: [], needsRestart: [] });
});

test.each([
  ["an unknown key", (home) => home.write("switchyard.yaml", "agnets: {}")],
  ["an unset variable", (home) => home.write("switchyard.yaml", named("${UNSET}"))],
  ["a half-written file", (home) => home.write("switchyard.yaml", "")],
  ["a deleted file", (home) => rmSync(homePaths(home.path).config)],
  ["a broken models.yaml", (home) => home.write("agents/main/agent/models.yaml", "providers: [")],
])("after %s the last good version serves, across a restart too, until it is mended", async (_, damage) => {
  const home = testHome(named("good"));
  const first = open(home);
  expect(await first.save(() => damage(home))).toMatchObject({ applied: false });
  expect(agentOf(first.live).name).toBe("good");
  first.live.close();

  const { live, save } = open(home);
  expect(agentOf(live).name).toBe("good");
  expect(live.status()).toMatchObject({ serving: "last-good", diagnostics: [{ severity: "error" }] });

  await save(() => {
    home.write("switchyard.yaml", named("mended"));
    rmSync(join(home.path, "agents"), { recursive: true, force: true });
  });
  expect(agentOf(live).name).toBe("mended");
  expect(live.status()).toMatchObject({ serving: "file", diagnostics: [] });
});

test("saves by renaming, through a link, and after the link's target was deleted all apply", async () => {
  const home = testHome(undefined, { "../dotfiles/real.yaml": named("0") });
  const real = join(home.path, "../dotfiles/real.yaml");
  home.write(".env", "");
  symlinkSync(real, homePaths(home.path).config);
  const { live, save } = open(home);
  const names = [];

  for (const edit of [
    () => renameSync(home.write("../draft", named("1")), real),
    () => rmSync(join(real, ".."), { recursive: true }),
    () => home.write("../dotfiles/real.yaml", named("2")),
    () => renameSync(home.write("draft", named("3")), homePaths(home.path).config),
    () => renameSync(home.write("draft", named("4")), homePaths(home.path).config),
  ]) {
    await save(edit);
    names.push(agentOf(live).name);
  }
  expect(names).toEqual(["1", "1", "2", "3", "4"]);
});

test("new .env files apply, in the home and in an agentDir that did not exist", async () => {
  const home = testHome("{}");
  const { live, save } = open(home);

  await save(() => home.write(".env", "OPENAI_API_KEY=shared"));
  expect(agentOf(live).models[0].provider.apiKey).toBe("shared");
  await save(() => home.write("agents/main/agent/.env", "OPENAI_API_KEY=own"));
  expect(agentOf(live).models[0].provider.apiKey).toBe("own");
});

test("what needs a restart is named until it is undone", async () => {
  const home = testHome({ gateway: { port: "${PORT}" } }, { ".env": "PORT=1" });
  const { live, save } = open(home);

  await save(() => home.write(".env", "PORT=2\nHTTPS_PROXY=http://proxy.test"));
  expect(live.status().needsRestart).toEqual(["gateway.port", "HTTPS_PROXY"]);
  await save(() => home.write(".env", "PORT=1"));
  expect(live.status().needsRestart).toEqual([]);
});

test("the last good copy is private and holds no variable's value, so a deleted secret stops the next start", async () => {
  const home = testHome({ gateway: { auth: { token: "${TOKEN}" } } }, { ".env": "TOKEN=the-value" });
  const { live, save } = open(home);
  const { lastGood } = homePaths(home.path);
  expect(statSync(lastGood).mode & 0o777).toBe(0o600);
  expect(readFileSync(lastGood, "utf8")).not.toContain("the-value");

  await save(() => home.write(".env", ""));
  expect(live.current.gateway.token).toBe("the-value");
  expect(live.status().diagnostics.map(({ message }) => message)).toEqual([
    "The variable TOKEN is not set.",
    expect.stringContaining("will not start again"),
  ]);
  expect(() => open(home)).toThrow("TOKEN is not set");
});

test("a bad file with no usable copy stops the start", () => {
  expect(() => open(testHome("agnets: {}"))).toThrow(ConfigError);
  expect(() => open(testHome("agnets: {}", { "switchyard.last-good.json": "{" }))).toThrow("agnets");
});

test("writes to the store do not count as changes", async () => {
  const home = testHome("{}");
  const [onStoreWrite, onMarker, onError] = [vi.fn(), vi.fn(), vi.fn()];
  const watches = [
    watchFiles([homePaths(home.path).config, homePaths(home.path).env], onStoreWrite, onError),
    watchFiles([join(home.path, "marker")], onMarker, onError),
  ];
  onTestFinished(() => watches.forEach((watch) => watch.close()));

  home.write("switchyard.db-wal", "commit");
  // A folder's events arrive in order, so once the marker is seen, the store's have passed.
  home.write("marker", "");
  await vi.waitUntil(() => onMarker.mock.calls.length > 0, { timeout: 30_000 });
  expect(onStoreWrite).not.toHaveBeenCalled();
  expect(onError).not.toHaveBeenCalled();
});
