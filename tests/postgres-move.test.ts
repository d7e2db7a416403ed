import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "@switchyard/protocol";
import { eventually, queryPostgres, scratchDatabase, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { answer, asked, never, said, useTool } from "./scripts.ts";

async function doctor(yard: Yard, area: string) {
  const { findings } = JSON.parse((await yard.cli("doctor", "--offline", "--json")).stdout) as { findings: Finding[] };
  return Object.fromEntries(findings.filter((each) => each.area === area).map((each) => [each.subject, each]));
}

const refusal = (text: RegExp) => ({ code: 1, stderr: expect.stringMatching(text) });

describe.skipIf(!process.env.TEST_POSTGRES_URL)("on Postgres", () => {
  test("a home moves with its history, searches and unfinished work, and never starts on the wrong store", async () => {
    await using database = await scratchDatabase();
    await using yard = await startYard({ store: "sqlite", script: answer });
    const ada = yard.user(1);
    const search = async () => [
      await useTool(yard, 1, "session_search", { query: "locker" }),
      await useTool(yard, 1, "memory_search", { query: "safe" }),
    ];
    const found = [expect.stringContaining("The locker code is 4711"), expect.stringContaining("9090")];
    ada.says("The locker code is 4711");
    await yard.idle();
    await useTool(yard, 1, "memory_save", { text: "Safe code: 9090" });
    expect(await search()).toEqual(found);
    yard.model.script = () => never;
    ada.says("unfinished");
    await asked(yard, (request) => said(request) === "unfinished");
    expect(await yard.cli("store", "copy", "--to", database.url)).toMatchObject(refusal(/in use by a gateway/));
    await yard.crash();

    const source = () => ["", "-wal"].map((part) => readFileSync(join(yard.home, `switchyard.db${part}`), "base64"));
    yard.env.SWITCHYARD_STORE_URL = database.url;
    expect(await yard.cli("start")).toMatchObject(refusal(/was not copied.*switchyard store copy/));
    const before = source();
    expect(await yard.cli("store", "copy")).toMatchObject({ code: 0, stdout: expect.stringMatching(/will resume/) });
    expect(source().join() === before.join()).toBe(true);
    expect(await yard.cli("store", "copy")).toMatchObject(refusal(/already in Postgres/));

    yard.model.script = answer;
    await yard.start();
    await yard.idle();
    expect(ada.received().filter((text) => text.includes("unfinished"))).toEqual(["re: unfinished"]);
    expect(await search()).toEqual(found);
    await yard.stop();

    delete yard.env.SWITCHYARD_STORE_URL;
    expect(await yard.cli("start")).toMatchObject(refusal(/store is in Postgres, but/));
    expect(await yard.cli("backup", "stale.tar.gz")).toMatchObject(refusal(/store is in Postgres, but/));
  }, 120_000);

  test("a backup taken while it runs brings an emptied database back", async () => {
    await using yard = await startYard({ store: "postgres", script: answer });
    const ada = yard.user(1);
    ada.says("remember me");
    await yard.idle();
    expect(await yard.cli("backup", "saved.tar.gz")).toMatchObject({
      code: 0,
      stderr: expect.not.stringMatching(/Warn/),
    });
    await yard.stop();

    await queryPostgres(yard.storeUrl!, "drop schema public, graphile_worker cascade; create schema public");
    expect(await yard.cli("start")).toMatchObject(refusal(/is empty, although/));
    expect((await doctor(yard, "store"))["store.url"]).toMatchObject({ level: "error" });
    expect((await yard.cli("restore", "--replace", "saved.tar.gz")).stdout).toContain("store copy");
    expect(await yard.cli("store", "copy")).toMatchObject({ code: 0 });

    await yard.start();
    ada.says("again");
    await ada.sees("re: again");
    expect(yard.model.requests.at(-1)!.rawBody).toContain("remember me");
  }, 120_000);

  test("the doctor and status notice folders that are not shared and settings that differ", async () => {
    await using yard = await startYard({ store: "postgres" });
    const node = await yard.addNode();
    const notices = async () => (await yard.call("status", {})).notices.filter(({ subject }) => subject === "cluster");
    const ok = { level: "ok" };
    expect(await doctor(node, "cluster")).toMatchObject({ gateways: ok, workspaces: ok, configuration: ok });
    expect(await notices()).toEqual([]);

    await node.stop();
    expect(existsSync(join(node.home, "switchyard.db"))).toBe(false);
    rmSync(join(node.home, "agents"));
    put(node.home, "skills/greet/SKILL.md", "---\nname: greet\ndescription: Greets\n---\nSay hello.\n");
    node.configure((config) => Object.assign(config, { kanban: { failureLimit: 7 } }));
    await node.start();

    const differing = expect.stringMatching(/differ in kanban, skills\/ \(\S+ against \S+\)/);
    const unshared = expect.stringContaining("not on a shared volume");
    expect(await doctor(yard, "cluster")).toMatchObject({
      workspaces: { level: "error", message: unshared },
      configuration: { level: "warning", message: differing },
    });
    await eventually("both notices", async () => (await notices()).length === 2);
    expect(await notices()).toMatchObject([{ message: unshared }, { message: differing }]);
  }, 120_000);
});
