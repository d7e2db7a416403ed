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
import { StoreError } from "@switchyard/store";
import { expect, test } from "vitest";
import { fullHome } from "./data.fixture.ts";
import { bySubject, openClawHome, says, TOKEN } from "./home.fixture.ts";

function fingerprint(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.size];
  });
}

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

test("a forced import stops at a configuration whose store it cannot read", async () => {
  using old = openClawHome({ "openclaw.json": {} });
  mkdirSync(old.home);
  writeFileSync(`${old.home}/switchyard.yaml`, "store: *nowhere\n");
  await expect(old.run({ isForced: true })).rejects.toThrow("store and retention cannot be kept");
});
