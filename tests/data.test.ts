import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, queryPostgres, startYard, type Yard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { bindUser, put, withAgents } from "./home.fixture.ts";
import { answer, asked, call, isWake, never, said, spawn, taskOf, useTool } from "./scripts.ts";
import { IS_FULL_SUITE } from "./suite.ts";

const ADA = "agent:main:telegram:direct:7001";
/** Each makes 36 runs. */
const WAVES = IS_FULL_SUITE ? 60 : 1;
const hourly = { kind: "every", everyMs: 3_600_000 };

const rowsOf = async (yard: Yard) =>
  Object.fromEntries((await yard.call("store.usage", {})).tables.map(({ name, rows }) => [name, rows]));

/** The files of the home, and any tables in Postgres. A search index shares the beginnings of its words. */
async function placesHolding({ home, storeUrl }: Yard, word: string) {
  const ending = word.slice(2);
  const files = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file, "latin1").toLowerCase().includes(ending));
  if (!storeUrl) return files;
  const tables = `select tablename from pg_tables where schemaname = 'public'
    and query_to_xml(format('select * from %I', tablename), true, false, '')::text ilike '%${ending}%'`;
  return [...files, ...(await queryPostgres(storeUrl, tables))];
}

test("under load runs expire unasked, while the conversation, its export and its cost stay whole", async () => {
  await using yard = await startYard({
    config: (config) => Object.assign(config, { retention: { runs: { max: 10 }, events: { max: 20 } } }),
    script(request) {
      if (taskOf(request)) return "42";
      if (isWake(request)) return "It is 42.";
      if (request.lastToolResult) return "Started.";
      return said(request) === "count" ? spawn("count") : answer(request);
    },
  });
  const ada = yard.user(7001);
  ada.says("the ```platypus``` sleeps");
  await ada.sees("platypus");
  const [first] = await yard.call("runs.list", {});
  await yard.idle();
  ada.says("goodbye");
  await ada.sees("goodbye");
  for (let wave = 0; wave < WAVES; wave++) {
    // As for calls of the HTTP API that name no user. These sessions must go with their runs.
    const sessions = Array.from({ length: 12 }, () => `api-${randomUUID()}`);
    await Promise.all(sessions.map((session) => yard.call("chat.send", { text: "count", session })));
    await yard.idle();
  }
  for (let n = 0; n < 12; n++) await yard.call("chat.send", { text: "hi", session: "plain" });
  await yard.idle();
  await eventually("the first run to expire", async () =>
    (await yard.call("runs.list", { limit: 500 })).every(({ id }) => id !== first!.id),
  );

  expect((await yard.cli("store", "prune", "--compact")).stdout).toContain("The store is compacted.");
  const rows = await rowsOf(yard);
  // The newest ten, and the last turn of Ada's conversation.
  expect(rows).toMatchObject({ runs: 11, sessions: 2, model_calls: 11 });
  expect((await yard.cli("store", "usage")).stdout).toMatch(/runs +11 +retention\.runs/);
  const calls = (await yard.call("usage.report", {})).reduce((sum, day) => sum + day.calls, 0);
  expect(calls).toBe(yard.model.requests.length);
  expect(await useTool(yard, 7001, "session_search", { query: "platypus" })).toContain("sleeps");

  const out = join(yard.home, "chat.md");
  await yard.cli("sessions", "export", ADA, "--out", out);
  expect(readFileSync(out, "utf8")).toContain("````text\nre: the ```platypus``` sleeps\n````");
  const lines = (await yard.cli("sessions", "export", ADA, "--format", "jsonl")).stdout.trim().split("\n");
  expect(JSON.parse(lines[2]!)).toMatchObject({ role: "assistant", text: "re: the ```platypus``` sleeps" });
  expect((await yard.cli("sessions", "export", "nobody", "--out", out)).stderr).toContain('no session "nobody"');
  expect(readFileSync(out, "utf8")).toContain("platypus");

  const socket = new WebSocket(`${yard.gateway.url.replace("http", "ws")}/ws`);
  onTestFinished(() => socket.terminate());
  const events: string[] = [];
  const params = { auth: { token: yard.gateway.token }, lastSeq: 1 };
  socket.on("open", () => socket.send(JSON.stringify({ type: "req", id: "1", method: "connect", params })));
  socket.on("message", (data: Buffer) => events.push(JSON.parse(data.toString()).event));
  expect(await eventually("the first event", () => events.find(Boolean))).toBe("events.expired");
}, 300_000);

test("an erased person is in no byte of the home, and everyone else's data is whole", async () => {
  const [secret, other] = ["zqxjkvwombat", "zpyfgbnumbat"];
  await using yard = await startYard({
    config(config) {
      withAgents({ work: {} })(config);
      config.bindings = [bindUser("work", 7003), { ...bindUser("main", 7004), session: { dmScope: "main" } }];
      config.bindings.push({ ...bindUser("main", 7005), session: { dmScope: "main" } });
      config.session = { identityLinks: { ada: ["telegram:7001", "telegram:7003", "telegram:7004"] } };
      config.commands = { ownerAllowFrom: ["telegram:1", "telegram:7003"] };
      Object.assign(config.channels.telegram, { groupPolicy: "open", groups: { "*": { requireMention: true } } });
      config.messages = { groupChat: { mentionPatterns: ["^bot"] } };
    },
    script(request) {
      if (taskOf(request) || request.lastUserText.includes("hang")) return never;
      if (request.lastToolResult) return "Started.";
      if (said(request).startsWith("remember")) return call("write", { path: "people/ada/MEMORY.md", content: secret });
      return said(request).startsWith("spawn") ? spawn(secret) : answer(request);
    },
  });
  const [ada, bob, group] = [yard.user(7001, "Adazqwy"), yard.user(7002), yard.bot.group(-100)];
  for (const [id, word] of [
    [7001, secret],
    [7003, secret],
    [7004, secret],
    [7005, other],
    [7002, other],
  ] as const) {
    yard.user(id).says(`my word is ${word}`);
    await yard.user(id).sees(word);
  }
  group.post({ from: ada.from, text: `bot, ${secret}` });
  await eventually("an answer in the group", () => group.sent.length === 1);
  group.post({ from: ada.from, text: `by the way, ${secret}` });
  group.post({ from: bob.from, text: `bot, ${other}` });
  await eventually("another", () => group.sent.length === 2);
  group.post({ from: ada.from, text: `and also ${secret}` });

  ada.says("remember");
  await ada.sees("Started.");
  await yard.idle();
  expect(await useTool(yard, 7001, "memory_search", { query: secret })).toContain(secret);
  await yard.idle();
  expect(await useTool(yard, 7001, "session_search", { query: secret })).toContain(secret);
  for (const [id, message] of [
    [7001, secret],
    [7002, other],
  ] as const) {
    await yard.idle();
    await useTool(yard, id, "cron", { action: "add", job: { schedule: hourly, payload: { message } } });
  }
  await yard.idle();
  put(yard.workspace("work"), "people/ada/inbox/photo.txt", secret);
  put(yard.workspace(), "people/telegram-7002/MEMORY.md", other);
  ada.says("spawn");
  await asked(yard, (request) => taskOf(request) !== undefined);
  ada.says(`/kanban create ${secret} --assignee main`);
  await eventually("the card", async () => (await rowsOf(yard)).cards === 1);
  yard.user(7003).says(`/team start hang ${secret}`);
  yard.user(7003).says(`/round hang ${secret} lead: main members: work`);
  await eventually("the round", async () => (await rowsOf(yard)).rounds === 1);
  yard.user(7003).says(`hang ${secret}`);
  await asked(yard, (request) => said(request).startsWith("hang"));

  const transcriptOf = async (sessionKey: string) =>
    (await yard.call("sessions.export", { sessionKey, format: "md" })).text;
  const bobs = await transcriptOf("agent:main:telegram:direct:7002");
  expect((await yard.cli("erase", "telegram:7001")).stderr).toContain("add --yes");
  const preview = (await yard.cli("erase", "telegram:7001", "--dry-run")).stdout;
  expect(preview).toContain("Would erase the data of telegram:7001, telegram:7003, telegram:7004.");
  expect(preview).toMatch(/teams +1\n[^]*agent:main:main\n[^]*Backups/);
  expect(await transcriptOf("agent:main:telegram:direct:ada")).toContain(secret);
  expect((await placesHolding(yard, secret)).length).toBeGreaterThanOrEqual(3);

  const erased = JSON.parse((await yard.cli("erase", "telegram:7001", "--yes", "--json")).stdout);
  expect(erased.cancelled).toBeGreaterThanOrEqual(2);
  expect(erased.sharedSessions).toEqual(["agent:main:main", "agent:main:telegram:group:-100"]);
  await yard.idle();
  expect(await placesHolding(yard, secret)).toEqual([]);
  expect(await placesHolding(yard, "adazqwy")).toEqual([]);
  expect(existsSync(join(yard.workspace(), "people/ada"))).toBe(false);
  expect(await rowsOf(yard)).toMatchObject({
    cards: 0,
    teams: 0,
    rounds: 0,
    schedules: 1,
    memory_passages: 0,
    memory_terms: 0,
  });
  expect(await yard.call("audit.list", { action: "people.erase" })).toMatchObject([
    { detail: '{"person":"telegram:7001"}', error: null },
  ]);

  expect(await transcriptOf("agent:main:telegram:direct:7002")).toBe(bobs);
  expect(await transcriptOf("agent:main:main")).toContain(`re: my word is ${other}`);
  expect(await transcriptOf("agent:main:telegram:group:-100")).toContain(`re: bot, ${other}`);
  expect(readFileSync(join(yard.workspace(), "people/telegram-7002/MEMORY.md"), "utf8")).toBe(other);
  expect(await useTool(yard, 7002, "session_search", { query: other })).toContain(other);
  group.post({ from: bob.from, text: "bot, still there?" });
  await eventually("an answer in the group", () => group.sent.length === 3);
  expect((await yard.cli("erase", "telegram:7001", "--yes")).stdout).toContain("Nothing is stored of telegram:7001");
  // The other schedule and the daily sweep.
  expect((await rowsOf(yard)).jobs).toBe(2);
  expect(yard.log()).not.toContain("A job failed");
});
