import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { textOf } from "@switchyard/protocol";
import { StoreError } from "@switchyard/store";
import { describe, expect, test } from "vitest";
import { bySubject, openClawHome, TOKEN } from "./home.fixture.ts";

const SETTINGS = { channels: { telegram: { botToken: TOKEN } }, commands: { ownerAllowFrom: ["telegram:1"] } };
/** An assistant's message "Packed.", compressed with Zstandard. */
const PACKED = Buffer.from(
  "KLUv/SBFKQIAeyJ0eXBlIjoibWVzc2FnZSIsIm1lc3NhZ2UiOnsicm9sZSI6ImFzc2lzdGFudCIsImNvbnRlbnQiOiJQYWNrZWQuIn19",
  "base64",
);

const says = (text: string) => expect.stringContaining(text);
const said = (role: string, content: unknown, more = {}) => ({ type: "message", message: { role, content, ...more } });
const jsonl = (...events: unknown[]) => events.map((event) => JSON.stringify(event)).join("\n");
const job = (name: string, more = {}) => ({
  id: name,
  name,
  schedule: { kind: "cron", expr: "0 7 * * *", tz: "Europe/Paris" },
  payload: { kind: "agentTurn", message: "Report." },
  ...more,
});

function fullHome() {
  const old = openClawHome({
    "openclaw.json": SETTINGS,
    "workspace/MEMORY.md": "Likes tea.",
    "credentials/telegram-ops-allowFrom.json": { allowFrom: ["tg:3", "@name"] },
    "credentials/whatsapp-allowFrom.json": { allowFrom: ["+15550100"] },
    "cron/jobs.json": { jobs: [job("Morning")] },
  });
  old.database("state/openclaw.sqlite", {
    channel_pairing_allow_entries: [{ channel_key: "telegram", account_id: "default", entry: "2" }],
  });
  const from = (senderId: string) => ({
    timestamp: 1e12,
    __openclaw: { senderId, transport: { channel: "telegram" } },
  });
  const events = [said("user", "Mine ⟦x⟧", from("1")), said("assistant", "Noted."), said("user", "Theirs", from("2"))];
  old.database("agents/main/agent/openclaw-agent.sqlite", {
    session_nodes: [{ session_key: "agent:main:main", current_session_id: "s", entry_json: "{}" }],
    transcript_events: [
      { session_id: "s", seq: 3, event_json: null, event_zstd: PACKED },
      ...events.map((event, seq) => ({ session_id: "s", seq, event_json: JSON.stringify(event), event_zstd: null })),
    ],
  });
  return old;
}

function fingerprint(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.size];
  });
}

describe("the import as a whole", () => {
  test("leaves the source as it is, and a dry run reports the same and writes nothing", async () => {
    using old = fullHome();
    const before = fingerprint(old.from);
    const dry = await old.run({ isDryRun: true });
    expect(old.has("")).toBe(false);

    expect(await old.run()).toEqual({ ...dry, isDryRun: false });
    expect(dry.moved).toMatchObject({ files: 1, people: 2, schedules: 1, conversations: 1, messages: 4 });
    expect(fingerprint(old.from)).toEqual(before);
    await expect(old.run({ home: old.path("inner") })).rejects.toThrow("must not change");
  });

  test("refuses a home with a configuration, and when forced keeps what is there and doubles nothing", async () => {
    using old = fullHome();
    await old.run();
    writeFileSync(`${old.home}/switchyard.yaml`, "# mine\n{}");
    writeFileSync(`${old.home}/.env`, "MINE=1\n");
    writeFileSync(`${old.home}/agents/main/workspace/MEMORY.md`, "Likes coffee.");
    await expect(old.run()).rejects.toThrow(/already has a configuration.*--force/);

    const { leftBehind } = await old.run({ isForced: true });
    expect(old.read("switchyard.yaml.before-import")).toBe("# mine\n{}");
    expect(old.read(".env")).toBe(`MINE=1\nTELEGRAM_BOT_TOKEN=${TOKEN}\n`);
    expect(old.read("agents/main/workspace/MEMORY.md")).toBe("Likes coffee.");
    expect(bySubject(leftBehind)[old.path("workspace/MEMORY.md")]).toContain("another file");
    await old.inStore(async (tables) => {
      expect(await tables.schedules.list()).toHaveLength(1);
      expect(await tables.sessionsOf("main").window("agent:main:main")).toHaveLength(4);
    });
  });

  test("refuses a home with data alone, unless an import left it unfinished", async () => {
    using occupied = fullHome();
    mkdirSync(`${occupied.home}/agents`, { recursive: true });
    await expect(occupied.run()).rejects.toThrow("already has data");

    using old = fullHome();
    const openStore = () => Promise.reject(new StoreError("The disk is full."));
    await expect(old.run({ openStore })).rejects.toThrow(/disk is full.\n.*run it again/);
    expect(old.has("switchyard.yaml")).toBe(false);
    await old.run();
    expect(old.has("import.unfinished")).toBe(false);
    expect(await old.inStore((tables) => tables.schedules.list())).toHaveLength(1);
  });

  test("names a damaged database or file, and each file that nothing took", async () => {
    using old = openClawHome({
      "openclaw.json": {},
      "state/openclaw.sqlite": "This is no database, however long one looks at it.",
      "cron/jobs.json": "{",
      "extensions/voice/index.js": "",
      "agents/gone/sessions/sessions.json": {},
      "novel.txt": "",
    });
    expect(bySubject((await old.run()).leftBehind)).toEqual({
      "state/openclaw.sqlite": says("cannot be read"),
      "cron/jobs.json": says("not valid JSON"),
      extensions: says("no plugins"),
      "agents/gone": says("no use"),
      "novel.txt": says("no use"),
    });
  });
});

test("workspaces, memory and skills are copied from where OpenClaw has them, without links that leave", async () => {
  using old = openClawHome({
    "openclaw.json": {
      agents: {
        defaults: { workspace: "/home/gone/.openclaw/desk" },
        list: [{ id: "a" }, { id: "b" }, { id: "c", workspace: "~" }],
      },
      skills: { entries: { off: { enabled: false } } },
    },
    "desk/memory/2030-01-01.md": "A note",
    "desk/run.sh": "",
    "desk/b/SOUL.md": "B",
    "skills/on/SKILL.md": "On",
    "skills/off/SKILL.md": "Off",
    "../SOUL.md": "C",
    "../private.txt": "",
  });
  chmodSync(old.path("desk/run.sh"), 0o755);
  symlinkSync(old.path("desk/run.sh"), old.path("desk/inside"));
  symlinkSync("../openclaw.json", old.path("desk/outside"));
  symlinkSync("nothing", old.path("desk/dangling"));
  const { leftBehind } = await old.run();

  const workspace = (id: string) => `${old.home}/agents/${id}/workspace`;
  expect(["a", "b", "c"].map((id) => readdirSync(workspace(id)))).toEqual([
    ["inside", "memory", "run.sh"],
    ["SOUL.md"],
    ["SOUL.md"],
  ]);
  expect(readFileSync(`${workspace("a")}/memory/2030-01-01.md`, "utf8")).toBe("A note");
  expect(readlinkSync(`${workspace("a")}/inside`)).toBe("run.sh");
  expect(statSync(`${workspace("a")}/run.sh`).mode & 0o777).toBe(0o755);
  expect(readdirSync(`${old.home}/skills`)).toEqual(["on"]);
  expect(bySubject(leftBehind)).toMatchObject({
    "desk/outside": says("leaves its folder"),
    "desk/dangling": says("link to nothing"),
    "skills/off": says("switched off"),
  });
});

test("paired people stay paired on their account, and none becomes an owner by it", async () => {
  using old = fullHome();
  const { leftBehind } = await old.run();
  expect(await old.inStore((tables) => tables.pairing.paired())).toMatchObject([
    { accountId: "default", senderId: "2", isOwner: false },
    { accountId: "ops", senderId: "3", isOwner: false },
  ]);
  expect(Object.keys(bySubject(leftBehind))).toEqual([
    "the pairing of @name on telegram",
    "the people paired on whatsapp",
  ]);
});

describe("conversations", () => {
  test("an import keeps the home's own retention, and warns of limits that would delete some", async () => {
    using old = openClawHome({ "openclaw.json": { session: { maintenance: { pruneAfter: "30d" } } } });
    mkdirSync(old.home, { recursive: true });
    writeFileSync(`${old.home}/switchyard.yaml`, "Retention:\r\n  history: { days: forever }\r\n");
    const { warnings } = await old.run({ isForced: true });

    expect(bySubject(warnings)["session.maintenance"]).toContain("deleted");
    expect(old.config().retention.history.days).toBe(Infinity);
  });

  test("in a history that people share, each turn stays its sender's", async () => {
    using old = fullHome();
    await old.run();
    const messages = await old.inStore((tables) => tables.messageIndex.between(0, 100));

    expect(messages.map(({ audience, message }) => [audience.id, audience.isOwner, textOf(message)])).toEqual([
      ["telegram-1", true, expect.stringMatching(/^⟦.*2001-09-0.*⟧\nMine [^⟦]x[^⟧]$/)],
      ["telegram-1", true, "Noted."],
      ["telegram-2", false, says("Theirs")],
      ["telegram-2", false, "Packed."],
    ]);
    expect(messages[0]?.at).toBe(1e12);
  });

  test("an older transcript keeps its branch, its summary and its finished tool calls", async () => {
    const call = (id: string) => ({ type: "toolCall", id, name: "exec", arguments: { command: id } });
    using old = openClawHome({
      "openclaw.json": SETTINGS,
      "agents/main/sessions/sessions.json": {
        "agent:main:telegram:dm:5": {
          sessionId: "a",
          sessionFile: "C:\\old\\a.jsonl",
          lastChannel: "telegram",
          lastTo: "5",
          modelOverride: "large",
        },
        "agent:main:telegram:group:-7:topic:2": { sessionId: "b", groupActivation: "always" },
        "agent:main:subagent:x": { sessionId: "b" },
        "agent:main:main": { sessionId: "lost" },
      },
      "agents/main/sessions/a.jsonl": `${jsonl(
        { type: "session", id: "a" },
        { id: "1", parentId: null, ...said("user", "Summarised") },
        { id: "2", parentId: "1", ...said("assistant", "Abandoned") },
        { id: "3", parentId: "1", ...said("user", "Kept") },
        {
          id: "4",
          parentId: "3",
          ...said("assistant", [{ type: "thinking", thinking: "Hm" }, call("a|b"), call("open")]),
        },
        {
          id: "5",
          parentId: "4",
          ...said("toolResult", [{ type: "text", text: `is ${TOKEN}` }], { toolCallId: "a|b" }),
        },
        { id: "6", parentId: "5", type: "compaction", summary: "So far", firstKeptEntryId: "3" },
      )}\n{"cut`,
      "agents/main/sessions/b.jsonl": jsonl(said("user", "Before"), { type: "reset" }, said("user", "After")),
    });
    const { leftBehind } = await old.run();

    await old.inStore(async (tables) => {
      const sessions = tables.sessionsOf("main");
      const window = async (key: string) =>
        (await sessions.window(`agent:main:telegram:${key}`)).map(({ message }) => message);
      expect(await window("direct:5")).toMatchObject([
        { role: "user", content: [{ text: says("Kept") }] },
        { role: "assistant", text: "", toolCalls: [{ id: "imported_2_0", args: { command: "a|b" } }] },
        { role: "tool", callId: "imported_2_0", content: [{ text: "is [redacted]" }] },
      ]);
      expect((await sessions.find("agent:main:telegram:direct:5"))?.context.summary?.text).toBe("So far");
      expect((await window("group:-7:topic:2")).map(textOf)).toEqual([says("After")]);
      const audiences = (await tables.messageIndex.between(0, 100)).map(
        ({ audience }) => `${audience.kind} ${audience.id}`,
      );
      expect(audiences).toEqual([...Array(4).fill("person telegram-5"), ...Array(2).fill("group telegram--7")]);
    });
    expect(bySubject(leftBehind)).toEqual({
      "1 of the events of the conversation agent:main:telegram:direct:5": says("damaged"),
      "the model large of the conversation agent:main:telegram:direct:5": says("/model"),
      "the activation always of the conversation agent:main:telegram:group:-7:topic:2": says("requireMention"),
      "the background sessions of the agent main": says("cannot be continued"),
      "the conversation agent:main:main": says("no messages"),
    });
  });
});

test("cron jobs become schedules with their time, chat and tools, or are named with the reason", async () => {
  const soon = Date.now() + 3_600_000;
  using old = openClawHome({
    "openclaw.json": SETTINGS,
    "cron/jobs.json": {
      jobs: [
        job("Topic", { delivery: { mode: "announce", to: "telegram:-7:topic:2" } }),
        job("Reminder", { schedule: { kind: "at", atMs: soon }, sessionTarget: "main", payload: { text: "Rent" } }),
        job("Off", { enabled: false, payload: { message: "Look", deliver: false, toolsAllow: ["read"] } }),
        job("Past", { schedule: { kind: "at", at: "2001-01-01T00:00:00Z" } }),
        job("Hasty", { schedule: { kind: "every", everyMs: 1000 } }),
        job("Script", { payload: { kind: "command" } }),
        job("Hook", { delivery: { mode: "webhook", to: "https://example.org" } }),
        job("Elsewhere", { delivery: { channel: "signal", to: "1" } }),
        job("Orphan", { agentId: "gone" }),
      ],
    },
  });
  const row = (each: { id: string }) => ({
    job_id: each.id,
    job_json: JSON.stringify(each),
    state_json: `{"nextRunAtMs":${soon}}`,
  });
  old.database("state/openclaw.sqlite", {
    cron_jobs: [
      row(job("Daily", { schedule: { kind: "every", everyMs: 86_400_000 } })),
      row(job("Beat", { agentId: "main", declarationKey: "heartbeat:main", payload: { kind: "heartbeat" } })),
    ],
    cron_job_scratch: [{ job_id: "Beat", content: "- Mail" }],
  });
  const { leftBehind } = await old.run();

  const armed = expect.any(Number);
  expect(await old.inStore((tables) => tables.schedules.list())).toMatchObject([
    { name: "Daily", nextAt: soon, jobId: armed, target: { kind: "isolated" }, origin: { address: { chatId: "1" } } },
    {
      name: "Topic",
      timing: { tz: "Europe/Paris" },
      jobId: armed,
      origin: { address: { chatId: "-7", threadId: "2" } },
    },
    { name: "Reminder", nextAt: soon, target: { kind: "session" }, origin: { sessionKey: "agent:main:main" } },
    { name: "Off", state: "disabled", jobId: null, isSilent: true, toolRules: [{ allow: ["read"] }] },
  ]);
  expect(old.read("agents/main/workspace/HEARTBEAT.md")).toBe("- Mail\n");
  expect(bySubject(leftBehind)).toEqual({
    'the schedule "Beat"': says("upkeep"),
    'the schedule "Past"': says("has passed"),
    'the schedule "Hasty"': says("at most once"),
    'the schedule "Script"': says("command"),
    'the schedule "Hook"': says("webhook"),
    'the schedule "Elsewhere"': says("not an id on Telegram"),
    'the schedule "Orphan"': says("agent"),
  });
});

test("without an owner, a job that names no chat reports to the last person, with a warning", async () => {
  using old = fullHome();
  old.write("openclaw.json", { channels: SETTINGS.channels });
  expect(bySubject((await old.run()).warnings)['the schedule "Morning"']).toContain("telegram:2, who wrote last");
});
