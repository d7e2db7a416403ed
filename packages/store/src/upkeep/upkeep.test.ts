import { DAY_MS, type Retention, type RunKind, textContent } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { onEachEngine, openFile } from "../conformance/engines.fixture.ts";
import { address, ada as audience, CHAT, done, origin } from "../conformance/samples.fixture.ts";
import type { Transaction } from "../store.ts";
import type { Card } from "../tables/cards.ts";
import { TABLE_RULES } from "./rules.ts";
import type { SweepPlace } from "./upkeep.ts";

const usage = { input: 10, output: 5, cacheRead: 2, cacheWrite: 1, usd: 0.25 };

function limitsOf(days: number, max: number): Retention {
  const each = { days, max };
  return {
    runs: each,
    events: each,
    audit: each,
    deliveries: each,
    history: each,
    projects: each,
    undelivered: each,
    signedCalls: each,
    inbox: { days: 3, max: Infinity, heldDays: 2 },
    sessions: { days: Infinity, max: Infinity },
    media: { ...each, megabytes: 1 },
  };
}

async function open(openStore = openFile) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const scratch = await openStore(() => clock.now++);
  const { store } = scratch;
  let lastRun = 0;

  async function begin(
    tx: Transaction,
    kind: RunKind,
    options: { parentId?: string; from?: Origin; scope?: string } = {},
  ) {
    const id = `run${String(++lastRun).padStart(6, "0")}`;
    const { parentId = null, from = origin, scope = `run:${parentId ?? id}` } = options;
    const key = kind === "turn" ? from.sessionKey : `agent:main:subagent:${id}`;
    const [rootId, sessions] = [parentId ?? id, tx.sessionsOf("main")];
    await sessions.open({ key, label: "", parentKey: parentId && CHAT, rootKey: CHAT }, audience);
    await tx.runs.add({
      id,
      parentId,
      rootId,
      agentId: "main",
      sessionKey: key,
      kind,
      label: "",
      depth: 0,
      origin: from,
      jobId: 0,
      timeoutSeconds: null,
      control: {},
      terms: {},
      allowances: [{ kind: "run", scope, limit: {} }],
    });
    await sessions.append(key, id, { role: "user", content: textContent("words ".repeat(50)) });
    await tx.modelCalls.add(await tx.runs.get(id), "model", usage);
    await tx.spending.add([scope], { steps: 1 });
    await tx.events.append({ event: "run.started", payload: { runId: id, rootId, sessionKey: key } });
    return id;
  }

  return {
    store,
    clock,
    begin,
    file: scratch.place,
    async finished(this: void, tx: Transaction, ...args: [RunKind, Parameters<typeof begin>[2]?]) {
      const id = await begin(tx, ...args);
      await tx.runs.end(id, done);
      return id;
    },
    async sweep(limits: Retention) {
      let place: SweepPlace | undefined;
      do place = (await store.transaction((tx) => tx.upkeep.prune(limits, place))).next;
      while (place);
    },
    rows: async () => Object.fromEntries((await store.read.upkeep.tables()).map(({ name, rows }) => [name, rows])),
    [Symbol.asyncDispose]: () => scratch[Symbol.asyncDispose](),
  };
}

function addCard(tx: Transaction, now: number, changes: Partial<Card>) {
  const card = { board: "b", tenant: null, assignee: null, priority: 0, retryAt: 0, completedAt: null, origin };
  return tx.cards.add({ ...card, createdAt: now, updatedAt: now, ...changes } as Card, undefined);
}

test("every table has a rule", async () => {
  await using yard = await open();
  const db = new Sqlite(yard.file, { readonly: true });
  const tables = db.pragma("main.table_list") as { name: string; type: string }[];
  db.close();
  const own = tables.filter(({ name, type }) => type !== "shadow" && !/^(sqlite|kysely)_/.test(name));
  expect(own.map(({ name }) => name).sort()).toEqual(Object.keys(TABLE_RULES).sort());
});

test("thousands of runs and children finish, the store levels off, and what they cost is still known", async () => {
  await using yard = await open();
  const { store, finished } = yard;
  const waves = [];
  for (let wave = 0; wave < 5; wave++) {
    await store.transaction(async (tx) => {
      for (let turn = 0; turn < 210; turn++) {
        const parentId = await finished(tx, "turn");
        await finished(tx, "child", { parentId });
        await tx.outbox.add({ address, text: "done", format: "plain", runId: parentId }, "sent");
        await tx.audit.add({ actor: "a", action: "b", detail: "", error: null });
      }
      await tx.sessionsOf("main").startAfresh(CHAT);
    });
    await yard.sweep(limitsOf(30, 100));
    waves.push({ rows: await yard.rows(), bytes: (await store.space.measure()).bytes });
  }

  const [, second, , , last] = waves;
  expect(last!.rows).toMatchObject({ runs: 100, events: 100, audit: 100, outbox: 100, model_calls: 100, sessions: 51 });
  expect(last!.rows).toEqual(second!.rows);
  expect(last!.bytes).toBeLessThan(second!.bytes * 1.1);
  expect(await store.read.modelCalls.totalSince(0)).toEqual({ calls: 2100, tokens: 2100 * 18, usd: 525 });
  expect(await store.read.modelCalls.byDay(2, -345)).toMatchObject([{ day: "2025-12-31", calls: 2100, usd: 525 }]);
  expect(await store.read.events.haveExpiredAfter(1999)).toBe(true);
  expect(await store.read.events.haveExpiredAfter(2000)).toBe(false);
});

onEachEngine((engine) => {
  test("however old it is, what live work needs stays, and goes once that is over", async () => {
    await using yard = await open(engine.open);
    const { store, finished, begin, clock } = yard;
    const made = await store.transaction(async (tx) => {
      const plain = await finished(tx, "turn");
      const parent = await finished(tx, "turn");
      const child = await begin(tx, "child", { parentId: parent });
      const unanswered = await finished(tx, "turn");
      const deliveryId = await tx.outbox.add({ address, text: "late", format: "plain", runId: unanswered }, "pending");
      const untidy = await finished(tx, "turn");
      const jobId = await tx.jobs.enqueue({ kind: "close-worktree", subject: untidy, lane: "l", pool: "p" });
      const awaited = await addCard(tx, clock.now, { status: "done" });
      const card = await addCard(tx, clock.now, {
        status: "todo",
        project: { kind: "project", scope: "p", limit: {} },
      });
      await tx.cards.link(awaited!.id, card!.id);
      const attempt = await finished(tx, "card", {
        from: { ...origin, source: { kind: "card", id: String(card!.id) } },
      });
      const sharing = await finished(tx, "workflow", { scope: "p" });
      const last = await finished(tx, "turn");
      return {
        plain,
        child,
        deliveryId,
        jobId,
        card: card!,
        last,
        kept: [parent, child, unanswered, untidy, attempt, sharing, last],
      };
    });
    const runIds = async () => (await store.read.runReports.list({ limit: 50 })).map(({ id }) => id).reverse();
    const today = () => `day:${Math.floor(clock.now / DAY_MS)}:main`;
    const firstDay = today();
    clock.now += 100 * DAY_MS;
    await store.transaction((tx) => tx.spending.add([firstDay, today()], { steps: 1 }));

    await yard.sweep(limitsOf(Infinity, Infinity));
    expect(await runIds()).toEqual([made.plain, ...made.kept]);
    await yard.sweep(limitsOf(30, 1));
    expect(await runIds()).toEqual(made.kept);
    expect(await yard.rows()).toMatchObject({ cards: 2, outbox: 1, events: 1 });
    expect((await store.read.spending.read([firstDay, today(), "p"])).map(({ scope }) => scope)).toEqual([
      today(),
      "p",
    ]);

    await store.transaction(async (tx) => {
      await tx.runs.end(made.child, done);
      await tx.outbox.save({ ...(await tx.outbox.get(made.deliveryId)), status: "sent" });
      await tx.jobs.remove(made.jobId);
      await tx.cards.save({ ...made.card, status: "archived" });
    });
    clock.now += 100 * DAY_MS;
    await yard.sweep(limitsOf(30, 1));
    expect(await runIds()).toEqual([made.last]);
    expect(await yard.rows()).toMatchObject({ cards: 0, card_links: 0, outbox: 0, sessions: 1, spending: 1 });
    // The conversation is whole, and can still be searched as this person's.
    const spoken = await store.read.messageIndex.between(0, 100);
    expect(spoken.map((each) => each.audience)).toEqual(Array.from({ length: 5 }, () => audience));

    await yard.sweep({ ...limitsOf(30, 1), sessions: { days: 30, max: Infinity } });
    expect(await yard.rows()).toMatchObject({ sessions: 0, messages: 0, runs: 0, spending: 0, model_calls: 0 });
    const { id } = await store.transaction((tx) => tx.sessionsOf("main").append(CHAT, "", spoken[0]!.message));
    expect(id).toBe(9);
  });

  test("of a long conversation only what no model sees goes, and a closed round takes its letters along", async () => {
    await using yard = await open(engine.open);
    const { store, clock } = yard;
    await store.transaction(async (tx) => {
      for (let turn = 0; turn < 450; turn++) await yard.finished(tx, "turn");
      const summary = { text: "so far", at: 0, before: 449, tokensBefore: 2, tokensAfter: 1 };
      await tx.sessionsOf("main").saveSummary(CHAT, { summary, keptIds: [7] });
      for (const phase of ["closed", "discussing"]) {
        const { id } = await tx.rounds.add({ origin }, { phase } as never);
        await tx.letters.log(`round:${id}`, [{} as never]);
        await tx.marks.set(`round:${id}`, { mirror: "{}" });
      }
    });
    clock.now += 31 * DAY_MS;
    await yard.sweep(limitsOf(30, Infinity));

    expect((await store.read.sessionsOf("main").last(CHAT, 500)).map(({ id }) => id)).toEqual([7, 449, 450]);
    expect(await yard.rows()).toMatchObject({ rounds: 1, delivery_events: 1, marks: 1 });
    expect(await store.read.rounds.phaseOf(2)).toBe("discussing");
  });
});

test("a sweep deletes and updates through indexes", async () => {
  await using yard = await open();
  await yard.store.transaction(async (tx) => {
    for (let turn = 0; turn < 3; turn++) {
      await yard.finished(tx, "child", { parentId: await yard.finished(tx, "turn") });
      await tx.outbox.add({ address, text: "", format: "plain" }, "sent");
    }
    await addCard(tx, yard.clock.now, { status: "archived" });
    await tx.rounds.add({ origin }, { phase: "closed" } as never);
  });
  yard.clock.now += 31 * DAY_MS;
  const prepare = vi.spyOn(Sqlite.prototype, "prepare");
  await yard.sweep(limitsOf(30, 1));
  const writes = prepare.mock.calls.map(([sql]) => sql).filter((sql) => /^(delete|update)/.test(sql));
  prepare.mockRestore();

  const db = new Sqlite(yard.file);
  const plans = writes.flatMap((sql) => db.prepare(`explain query plan ${sql.replaceAll("?", "'1'")}`).all());
  db.close();
  expect(writes.length).toBeGreaterThan(25);
  const scans = (plans as { detail: string }[]).filter(({ detail }) => /^SCAN \w+$/.test(detail));
  // An account has at most a few requests.
  expect(scans.map(({ detail }) => detail)).toEqual(["SCAN pairing_requests"]);
});
