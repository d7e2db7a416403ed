import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, startYard } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { answer, asked, call, never, said } from "./scripts.ts";
import { insertRows, sql } from "./store.fixture.ts";

describe("kill -9", () => {
  test("after a message was fetched but not confirmed, it is answered once", async () => {
    await using yard = await startYard({ script: () => never });
    const ada = yard.user(1);
    await yard.bot.polled();
    const confirmation = yard.bot.hangs("getUpdates", { when: (params) => params.offset !== undefined });
    ada.says("one");
    await Promise.all([confirmation.struck(), asked(yard)]);
    await yard.crash();
    expect(yard.bot.updates.unconfirmed).toHaveLength(1);

    yard.model.script = answer;
    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual(["re: one"]);
    expect(yard.model.requests.at(-1)?.messages).toHaveLength(1);
  });

  test("a backlog, stored or still at Telegram, is answered in order and one turn at a time", async () => {
    await using yard = await startYard({ script: () => never });
    const ada = yard.user(1);
    for (const text of ["one", "two", "three"]) ada.says(text);
    await asked(yard);
    await eventually("the messages to be confirmed", () => yard.bot.updates.unconfirmed.length === 0);
    expect(yard.model.requests).toHaveLength(1);
    await yard.crash();
    ada.says("four");

    yard.model.script = answer;
    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual(["re: one", "re: two", "re: three", "re: four"]);
    expect(yard.model.requests.at(-1)?.text).toMatch(/one\nre: one\n.*\ntwo\nre: two\n.*\nthree\nre: three\n.*\nfour$/);
  });

  test("an answer that was stored but not sent goes out unmarked, without another model call", async () => {
    await using yard = await startYard({ script: answer });
    const ada = yard.user(1);
    const limited = yard.bot.refuses("sendMessage", {
      code: 429,
      description: "Too Many Requests",
      parameters: { retry_after: 2 },
    });
    ada.says("one");
    await limited.struck();
    await eventually("the wait to be stored", async () => (await yard.call("deliveries.list", {}))[0]?.error);
    await yard.crash();

    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual(["re: one"]);
    expect(yard.model.requests).toHaveLength(1);
  });

  test("a send in doubt is repeated once with a mark, and a finished turn never replays", async () => {
    await using yard = await startYard({ script: answer });
    const ada = yard.user(1);
    yard.bot.withholdsResponse("sendMessage");
    ada.says("one");
    await ada.sees("re: one");

    for (let crash = 0; crash < 2; crash++) {
      await yard.crash();
      await yard.start();
      await yard.idle();
    }

    expect(ada.received()).toEqual(["re: one", "↻ re: one"]);
    expect(yard.model.requests).toHaveLength(1);
  });

  test("a run resumes after its last tool result", async () => {
    await using yard = await startYard({
      script: (request) => (request.lastToolResult ? never : call("write", { path: "note", content: "first" })),
    });
    const ada = yard.user(1);
    ada.says("write it down");
    await asked(yard, (request) => request.lastToolResult !== undefined);
    await yard.crash();
    put(yard.workspace(), "note", "changed since");

    yard.model.script = (request) => `${request.toolResults.length} result`;
    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual(["1 result"]);
    expect(readFileSync(join(yard.workspace(), "note"), "utf8")).toBe("changed since");
  });

  test("an edit that was begun is not run again, and its outcome is called unknown", async () => {
    const edit = call("edit", { path: "note", edits: [{ oldText: "x", newText: "xx" }] });
    await using yard = await startYard({ script: (request) => (request.lastToolResult ? never : edit) });
    const ada = yard.user(1);
    put(yard.workspace(), "note", "x");
    ada.says("edit it");
    await asked(yard, (request) => request.lastToolResult !== undefined);
    await yard.crash();
    // The edit is too quick to be hit from outside, so the store is put back to just before its result.
    const removal = `delete from messages where body like '%"role":"tool"%' returning run_id, body`;
    const [result] = await sql<{ run_id: string; body: string }>(yard, removal);
    await insertRows(yard, "begun_calls", [{ run_id: result!.run_id, call_id: JSON.parse(result!.body).callId }]);

    yard.model.script = (request) => `Tool: ${request.lastToolResult}`;
    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual([expect.stringContaining("unknown"), expect.stringMatching(/^Tool: .*unknown/)]);
    expect(readFileSync(join(yard.workspace(), "note"), "utf8")).toBe("xx");
  });

  test("a turn that is running at every crash is set aside, the person is told, and the chat goes on", async () => {
    await using yard = await startYard({ script: (request) => (said(request) === "poison" ? never : answer(request)) });
    const ada = yard.user(1);
    ada.says("poison");
    for (let crash = 1; crash <= 5; crash++) {
      await eventually("another attempt", () => yard.model.requests.length === crash);
      await yard.crash();
      await yard.start();
    }
    ada.says("next");
    await yard.idle();

    expect(ada.received()).toEqual([expect.stringContaining("interrupted 5 times"), "re: next"]);
    expect((await yard.call("status", {})).abandonedJobs).toBe(1);
  });
});

describe("SIGTERM", () => {
  test("a turn that ends soon is finished and sent, and a long one resumes at the next start", async () => {
    const held = gate();
    await using yard = await startYard({
      script: (request) => (said(request) === "short" ? held.opened.then(() => "done in time") : never),
    });
    const [ada, bob] = [yard.user(1), yard.user(2)];
    ada.says("short");
    bob.says("long");
    await eventually("both turns", () => yard.model.requests.length === 2);

    const stopped = yard.stop();
    await eventually("the drain", () => yard.log().includes("Stopping"));
    held.open();
    expect(await stopped).toBe(0);
    expect([ada.received(), bob.received()]).toEqual([["done in time"], []]);

    yard.model.script = answer;
    await yard.start();
    await yard.idle();
    expect([ada.received(), bob.received()]).toEqual([["done in time"], ["re: long"]]);
  });
});

describe("the home", () => {
  test("a second gateway exits with the reason, and the first goes on", async () => {
    await using yard = await startYard({ script: answer });

    const second = await yard.cli("start");

    expect(second.code).toBe(1);
    expect(second.stderr).toContain(`already running on the home ${yard.home} (process ${yard.gateway.pid}`);
    expect((await yard.cli("ask", "still there?")).stdout).toContain("re: still there?");
  });

  test("what a crash leaves behind never blocks a start, even when it names a live process", async () => {
    await using yard = await startYard();
    const address = yard.gateway;
    await yard.crash();
    writeFileSync(join(yard.home, "gateway.json"), JSON.stringify({ ...address, pid: process.pid }));
    writeFileSync(join(yard.home, "gateway.lock"), `${process.pid}\n`);

    await yard.start();

    expect((await yard.call("status", {})).pid).not.toBe(address.pid);
  });

  test("a store from a newer version is refused untouched", async () => {
    await using yard = await startYard({ store: "sqlite" });
    await yard.stop();
    const file = join(yard.home, "switchyard.db");
    new Sqlite(file).exec("insert into kysely_migration values ('9999-future', 'later')").close();
    const before = readFileSync(file);

    const { code, stderr } = await yard.cli("start");

    expect(code).toBe(1);
    expect(stderr).toContain("newer Switchyard");
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  test("a store that has gone missing is not replaced in silence", async () => {
    await using yard = await startYard({ store: "sqlite" });
    await yard.restart();
    expect(yard.log()).not.toContain("missing or empty");
    await yard.stop();
    writeFileSync(join(yard.home, "switchyard.db"), "");

    await yard.start();
    await eventually("the warning", () => yard.log().includes("The store was missing or empty"));
  });

  test("while the store cannot write nothing is acknowledged, and it recovers by itself", async () => {
    await using yard = await startYard({ script: answer, store: "sqlite" });
    const problem = async () => (await yard.call("status", {})).store.problem;
    const other = new Sqlite(join(yard.home, "switchyard.db")).exec("begin immediate");
    await expect(yard.call("chat.send", { text: "refused" })).rejects.toThrow("locked");
    expect(await problem()).toContain("cannot write");
    other.exec("rollback");
    await eventually("the store to recover", async () => !(await problem()));

    other.exec("begin immediate");
    yard.user(1).says("one");
    await eventually("the store to fail", problem);
    expect(yard.bot.updates.unconfirmed).toHaveLength(1);
    other.close();
    await yard.idle();
    expect(yard.user(1).received()).toEqual(["re: one"]);
  });

  test("a port in use is named, before any message is taken", async () => {
    await using yard = await startYard({
      start: false,
      config: (config, { model }) => (config.gateway.port = Number(new URL(model.url).port)),
    });

    const { code, stderr } = await yard.cli("start");

    expect(code).toBe(1);
    expect(stderr).toMatch(/another program is using it.*gateway\.port/);
    expect(yard.bot.calls("getUpdates")).toEqual([]);
  });
});
