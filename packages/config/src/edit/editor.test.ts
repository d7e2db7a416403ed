import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ConfigEditor, LiveConfig } from "../index.ts";
import { testHome } from "../home.fixture.ts";

const SAVED = '# mine\r\ngateway: { auth: { token: zq, readToken: "${LOOK}" } }\r\nlogging: { level: info }\r\n';

function open(home = testHome(SAVED), variables = {}) {
  const env = { LOOK: "only-looking", ...variables };
  const live = LiveConfig.open({ home: home.path, env });
  onTestFinished(() => live.close());
  const onSavedOnDisk = vi.fn(async () => {});
  const editor = new ConfigEditor({ home: home.path, env, live, onSavedOnDisk, onSecretsSavedOnDisk: () => {} });
  const file = join(home.path, "switchyard.yaml");
  function change(from, to) {
    const { text, version } = editor.get();
    return editor.apply(text.replace(from, to), version, "ada");
  }
  const actors = () => editor.history({ limit: 500 }).map(({ actor }) => actor);
  return { home, live, editor, onSavedOnDisk, file, change, actors, saved: () => readFileSync(file, "utf8") };
}

test("an edit is saved as written, and is serving when apply returns", () => {
  const { live, editor, change, saved, actors, onSavedOnDisk } = open();
  const listener = vi.fn();
  live.watch(listener);
  expect(JSON.stringify(editor.get())).not.toMatch(/token\W+zq|only-looking/);
  expect(editor.get().config).toMatchObject({ gateway: { auth: { readToken: "${LOOK}" } } });

  expect(change("info", "warn")).toEqual({ applied: true, version: editor.get().version, diagnostics: [] });
  expect(saved()).toBe(SAVED.replace("info", "warn"));
  expect(listener).toHaveBeenCalledOnce();
  expect(live.current.logging.level).toBe("warn");
  expect(actors()).toEqual(["ada", "file"]);
  expect(onSavedOnDisk).not.toHaveBeenCalled();
});

test.each([
  ["a wrong value", "info", "loud", 3],
  ["a syntax error", "logging", "\tlogging", 3],
  ["a moved mask", "token:", "password:", 2],
  ["an alias in a text whose places are unclear", /token: (.*)/, "token: &a $1\nhooks: { token: &b , x: *a }", 1],
  ["too many bytes", "mine", "é".repeat(2_100_000), 1],
])("%s saves nothing", (_, from, to, line) => {
  const { change, saved } = open();
  expect(change(from, to)).toMatchObject({ applied: false, diagnostics: [{ severity: "error", line }] });
  expect(saved()).toBe(SAVED);
});

test("a save on disk makes a version stale, even if only a secret changed", () => {
  const { home, editor, onSavedOnDisk } = open();
  const { text, version } = editor.get();
  home.write("switchyard.yaml", SAVED.replace("zq", "qz"));
  expect(() => editor.apply(text, version, "ada")).toThrow(expect.objectContaining({ code: "conflict" }));
  expect(() => editor.rollback(1, version, "ada")).toThrow(expect.objectContaining({ code: "conflict" }));
  expect(onSavedOnDisk.mock.calls).toEqual([[2]]);
});

test("versions and masks cannot be worked out in another home", () => {
  const [one, other] = [open().editor.get(), open().editor.get()];
  expect(one.version).not.toBe(other.version);
  expect(one.text).not.toBe(other.text);
});

test("a link stays a link and its file keeps its mode, and a read-only file is refused", () => {
  const home = testHome(SAVED);
  const target = home.write("managed/yard.yaml", SAVED);
  chmodSync(target, 0o640);
  rmSync(join(home.path, "switchyard.yaml"));
  symlinkSync(target, join(home.path, "switchyard.yaml"));
  const { change, file, saved } = open(home);

  change("info", "warn");
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o640);
  chmodSync(target, 0o440);
  expect(() => change("warn", "error")).toThrow("read-only");
  expect(saved()).toContain("warn");
});

test("a restart records only what was saved meanwhile, and a rollback brings old secrets back", () => {
  const { home, live } = open();
  live.close();
  const unchanged = open(home);
  expect(unchanged.actors()).toEqual(["file"]);
  unchanged.live.close();

  home.write("switchyard.yaml", "{}");
  const { editor, onSavedOnDisk, saved, actors } = open(home);
  expect(onSavedOnDisk).toHaveBeenCalledOnce();
  expect(editor.revision(1)).toMatch(/token: __secret_/);
  expect(editor.rollback(1, editor.get().version, "ada").applied).toBe(true);
  expect(saved()).toBe(SAVED);
  expect(actors()).toEqual(["ada", "file", "file"]);
});

test("the history keeps the last 100 versions, in private", () => {
  const home = testHome(SAVED);
  for (let id = 1; id <= 100; id++) home.write(`config-history/${id}.json`, { at: id, actor: "ada", text: "{}" });
  const { editor } = open(home);
  const folder = join(home.path, "config-history");
  expect(readdirSync(folder)).toHaveLength(100);
  expect(statSync(join(folder, "101.json")).mode & 0o777).toBe(0o600);
  expect(editor.history({ limit: 2, before: 101 }).map(({ id }) => id)).toEqual([100, 99]);
  expect(() => editor.revision(1)).toThrow(expect.objectContaining({ code: "not_found" }));
});

test("a version that cannot be recorded is a warning", async () => {
  const { home, editor, onSavedOnDisk } = open();
  onSavedOnDisk.mockRejectedValue(new Error("disk full"));
  home.write("switchyard.yaml", "{}");
  await vi.waitFor(() => expect(editor.get().status.diagnostics[0].message).toContain("disk full"));
});

test("a broken file is shown masked, stays out of the history, and can be mended", () => {
  const { home, editor, change, saved, actors } = open();
  home.write("switchyard.yaml", SAVED.replace("} }", "}"));
  expect(editor.get()).toMatchObject({ config: null, status: { serving: "last-good" } });
  expect(editor.get().text).not.toContain("zq");
  expect(actors()).toEqual(["file"]);
  expect(change('" }', '" } }').applied).toBe(true);
  expect(saved()).toBe(SAVED);
});

test.each([
  'bindings: [{ agentId: "${HIDDEN}", match: { channel: "${HIDDEN}" } }]',
  'agents: { defaults: { model: "${HIDDEN}/m", workspace: "${HIDDEN}/.." } }',
  'messages: { groupChat: { mentionPatterns: ["[m-${HIDDEN}]"] } }',
  'gateway: { port: "${HIDDEN}" }',
])("validating %s answers the same whatever the variable holds", (text) => {
  const home = testHome(SAVED);
  const answers = ["main", "7", "zebra/Quagga"].map((HIDDEN) => open(home, { HIDDEN }).editor.validate(text));
  expect(answers).toEqual([answers[0], answers[0], answers[0]]);
});

test("validating fills in the references that already serve", () => {
  const text = 'agents: { list: [{ id: "${ID}" }] }\nbindings: [{ agentId: ops, match: { channel: slack } }]';
  expect(open(testHome(text), { ID: "ops" }).editor.validate(text).valid).toBe(true);
});

test("validating reads no file that the gateway does not use", () => {
  const { editor } = open(testHome(SAVED, { "elsewhere/models.yaml": "quagga: 1" }));
  const answer = JSON.stringify(editor.validate("agents: { list: [{ id: a, agentDir: elsewhere }] }"));
  expect(answer).toContain("not read until");
  expect(answer).not.toContain("quagga");
});

test.each(["Zq", "Zq/Quagga", "Quagga-the-long-one"])(
  "diagnostics name the variable and not its value %s",
  (HIDDEN) => {
    const { change } = open(undefined, { HIDDEN });
    const added = `agents: { defaults: { model: "\${HIDDEN}/m" } }
bindings: [{ agentId: "\${HIDDEN}", match: { channel: slack } }, { agentId: "http://a:zq@b", match: { channel: slack } }]`;
    const said = change("# mine", added)
      .diagnostics.map(({ message, remedy }) => message + remedy)
      .join();
    expect(said).toContain('no agent "${HIDDEN}"');
    expect(said).not.toMatch(/zq|quagga/i);
  },
);

test("secrets are saved in private and applied, and the overridden ones are named", () => {
  const { home, live, editor } = open();
  expect(editor.setSecrets({ OPENAI_API_KEY: "the-new-key", LOOK: "other" }).overridden).toEqual(["LOOK"]);
  expect(live.current.secrets).toContain("the-new-key");
  expect(statSync(join(home.path, ".env")).mode & 0o777).toBe(0o600);
});
