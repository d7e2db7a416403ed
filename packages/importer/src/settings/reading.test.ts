import { symlinkSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bySubject, direct, openClawHome, TOKEN } from "../home.fixture.ts";
import { ImportError } from "../report.ts";
import { ensureSection } from "../tree.ts";

test("includes nest, lists of them are joined, and the keys beside one win", async () => {
  using old = openClawHome({
    "openclaw.json": Buffer.from(
      `\ufeff{ // by hand\r\n agents: { $include: './parts/agents.json5' }, bindings: { $include: ['a.json', 'b.json'] },
       session: { $include: "session.json", dmScope: 'per-peer', }, }`,
      "utf16le",
    ),
    "parts/agents.json5": "{ list: [{ id: 'Home', default: true }, { $include: 'work.json5' }] }",
    "parts/work.json5": "{ id: 'work' }",
    "a.json": [{ agentId: "work", match: direct("1") }],
    "b.json": [{ agentId: "work", match: direct("2") }],
    "session.json": { dmScope: "main", identityLinks: { ada: ["telegram:2"] } },
  });
  const { leftBehind } = await old.run();

  expect(leftBehind).toEqual([]);
  const keys = ["1", "2", "3"].map((id) => old.config().router.resolve(direct(id)).sessionKey);
  expect(keys).toEqual(["agent:work:direct:1", "agent:work:direct:ada", "agent:home:direct:3"]);
});

const chain = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.json`, { $include: `${n + 1}.json` }]));
const fan = (next: string) => ({ $include: Array(40).fill(next) });
test.each([
  ["no configuration", { "notes.txt": "" }, "There is no openclaw.json"],
  ["bad syntax", { "openclaw.json": "{\n a: }" }, "openclaw.json: It is not valid JSON5: invalid character '}' at 2:5"],
  ["a list", { "openclaw.json": [] }, "holds no settings"],
  ["a missing include", { "openclaw.json": { $include: "a.json" } }, "openclaw.json > a.json: The file does not exist"],
  ["a cycle", { "openclaw.json": { $include: "a.json" }, "a.json": { $include: "openclaw.json" } }, "includes itself"],
  ["a long chain", { "openclaw.json": { $include: "0.json" }, ...chain }, "10 deep"],
  ["too many includes", { "openclaw.json": fan("a.json"), "a.json": fan("b.json"), "b.json": {} }, "1000 at most"],
  ["an include outside", { "openclaw.json": { $include: "../a.json" } }, "outside OpenClaw's folder"],
  ["an include that is no path", { "openclaw.json": { $include: 1 } }, "takes a path"],
  ["two agents of one id", { "openclaw.json": { agents: { list: [{ id: "a" }, { id: "A" }] } } }, "an id of its own"],
])("%s stops the import before anything is written", async (_, files, message) => {
  using old = openClawHome(files);
  await expect(old.run()).rejects.toThrow(message);
  expect(old.has("")).toBe(false);
});

test("an include cannot leave the folder through a link", async () => {
  using old = openClawHome({ "openclaw.json": { $include: "link.json" } });
  writeFileSync(old.path("../outside.json"), "{}");
  symlinkSync(old.path("../outside.json"), old.path("link.json"));
  await expect(old.run()).rejects.toThrow("outside OpenClaw's folder");
});

test("whatever a key holds, the settings are made to fit or the import says why not", async () => {
  const keys = `agents agents.list agents.entries.b agents.defaults.model agents.defaults.heartbeat bindings session env
    channels channels.telegram channels.telegram.accounts channels.telegram.groups.1 models.providers models.providers.p
    mcp.servers.s hooks.mappings auth secrets skills.load.extraDirs routing agent tools commands`.split(/\s+/);
  const values = [null, 1, "", "${X}", true, [], ["x"], [null], [{}], {}, { a: null }, { enabled: "x" }];
  using old = openClawHome({});
  const edit = fc.tuple(fc.constantFrom(...keys), fc.constantFrom(...values));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
    const settings = { channels: { telegram: { botToken: TOKEN } } };
    for (const [key, value] of edits) {
      const path = key.split(".");
      ensureSection(settings, ...path.slice(0, -1))[path.at(-1) ?? ""] = structuredClone(value);
    }
    old.write("openclaw.json", settings);
    const failure = await old.run({ isDryRun: true }).then(
      () => undefined,
      (error: unknown) => error,
    );
    expect(failure).toBeOneOf([undefined, expect.any(ImportError)]);
  });
  await fc.assert(property, { numRuns: 60 });
});

test("the oldest names and keys are understood", async () => {
  using old = openClawHome({
    "clawdbot.json": {
      identity: { name: "C3 (bot)", emoji: "x" },
      agent: { model: "sonnet", models: { "anthropic/claude-x": { alias: "Sonnet" } }, heartbeat: { every: "2h" } },
      routing: {
        agents: { home: {}, work: {} },
        defaultAgentId: "work",
        bindings: [{ agentId: "home", match: { provider: "telegram", peer: { kind: "dm", id: 7 } } }],
        queue: { mode: "collect" },
      },
      telegram: { tokenFile: "~/.clawdbot/token.txt", allowFrom: ["tg:7"] },
      whatsapp: {},
    },
    "token.txt": `${TOKEN}\n`,
  });
  const { leftBehind } = await old.run();

  const { router, agents, accounts, queue } = old.config();
  expect([direct("7"), direct("8")].map((each) => router.resolve(each).agentId)).toEqual(["home", "work"]);
  expect(agents.get("work")).toMatchObject({ name: "C3 (bot)", models: [{ ref: "anthropic/claude-x" }] });
  expect([...agents.values()].map(({ heartbeat }) => heartbeat !== undefined)).toEqual([false, true]);
  const [pattern] = old.settings().agents.entries.work.groupChat.mentionPatterns;
  expect("hey c3 (bot)!").toMatch(new RegExp(pattern, "i"));
  expect(accounts).toMatchObject([{ connection: { botToken: TOKEN }, access: { allowFrom: ["7"] } }]);
  expect(queue.modeOf("telegram")).toBe("collect");
  expect(bySubject(leftBehind)["channels.whatsapp"]).toBe("Switchyard has no whatsapp channel.");
});
