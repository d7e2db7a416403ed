import { textContent } from "@switchyard/protocol";
import { scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { Store } from "../store.ts";

const ada = { kind: "person", id: "ada", isOwner: false } as const;
const session = { key: "k", label: "", parentKey: null, rootKey: "k" };

test("a turn reads the same few rows, through indexes, however long the transcript is", async () => {
  using folder = scratchFolder();
  const store = await Store.open(folder.file("store.db"));
  await store.transaction(async (tx) => {
    const sessions = tx.sessionsOf("main");
    await sessions.open(session, ada);
    for (let n = 1; n <= 1000; n++) await sessions.append("k", "run", { role: "user", content: textContent("hi") });
    const summary = { text: "so far", at: 0, before: 999, tokensBefore: 2, tokensAfter: 1 };
    await sessions.saveSummary("k", { summary, keptIds: [7] });
  });

  const prepare = vi.spyOn(Sqlite.prototype, "prepare");
  const sessions = store.read.sessionsOf("main");
  const entries = await sessions.window("k", (await sessions.find("k"))?.context.keptIds);
  await store.read.runs.live("k");
  const queries = prepare.mock.calls.map(([sql]) => sql).filter((sql) => sql.startsWith("select"));
  prepare.mockRestore();
  await store.close();

  const db = new Sqlite(folder.file("store.db"));
  const plans = queries.map((sql) => {
    const rows = db.prepare<[], { detail: string }>(`explain query plan ${sql.replaceAll("?", "'1'")}`).all();
    return rows.map(({ detail }) => detail).join("\n");
  });
  db.close();
  expect(entries.map(({ id }) => id)).toEqual([7, 999, 1000]);
  expect(plans).toEqual([
    expect.stringContaining("(key=?)"),
    expect.stringMatching(/\b(row)?id=\?/),
    expect.stringContaining("(session_key=? AND id>?)"),
    expect.stringContaining("status=?)"),
  ]);
});
