import { DAY_MS, type Retention } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { onEachEngine } from "../conformance/engines.fixture.ts";
import { address, arrival, idsOf, origin, partial } from "../conformance/samples.fixture.ts";
import type { Transaction } from "../store.ts";
import type { SweepPlace } from "./upkeep.ts";

const FOREVER = { days: Infinity, max: Infinity };
const UNBOUNDED: Retention = {
  runs: FOREVER,
  events: FOREVER,
  audit: FOREVER,
  deliveries: FOREVER,
  undelivered: FOREVER,
  signedCalls: FOREVER,
  history: FOREVER,
  projects: FOREVER,
  sessions: FOREVER,
  inbox: { ...FOREVER, heldDays: 0 },
  media: { ...FOREVER, megabytes: Infinity },
};

async function sweep(tx: Transaction, limits: Partial<Retention>) {
  let place: SweepPlace | undefined;
  do place = (await tx.upkeep.prune({ ...UNBOUNDED, ...limits }, place)).next;
  while (place);
}

const rowsIn = async (tx: Transaction, table: string) =>
  (await tx.upkeep.tables()).find(({ name }) => name === table)?.rows;

onEachEngine(({ open }) => {
  async function inStore(run: (tx: Transaction, clock: { now: number }) => Promise<void>) {
    const clock = { now: Date.UTC(2026, 0, 1) };
    await using scratch = await open(() => clock.now);
    await scratch.store.transaction((tx) => run(tx, clock));
  }

  test("a flood does not push an answered message out of the inbox while its copy may come", () =>
    inStore(async (tx, clock) => {
      const arrive = async (key: string, fate: { setting?: string; runId?: string }) =>
        tx.inbox.decide((await tx.inbox.add(arrival(key, key)))!, { fate: "", ...fate });
      const kept = async () => (await tx.inbox.list({ limit: 999 })).map(({ excerpt }) => excerpt);
      await arrive("turn", { setting: "bindings[0]", runId: "r1" });
      await arrive("command", {});
      for (let count = 1; count <= 510; count++) await arrive(`noise ${count}`, { setting: "requireMention" });
      const inbox = { days: 3, max: 1, heldDays: 2 };

      clock.now += 1.9 * DAY_MS;
      await sweep(tx, { inbox });
      expect(await kept()).toEqual(["noise 510", "command", "turn"]);
      expect(await tx.inbox.add(arrival("turn", "turn"))).toBeUndefined();
      clock.now += 0.2 * DAY_MS;
      await sweep(tx, { inbox });
      expect(await kept()).toEqual(["noise 510"]);
      clock.now += DAY_MS;
      await sweep(tx, { inbox });
      expect(await kept()).toEqual([]);
    }));

  test("a hook's call goes by its kind, but never while pending or while its key holds", () =>
    inStore(async (tx, clock) => {
      const calls = {
        pending: {},
        plain: {},
        keyed: { key: "k" },
        signed: { body: "a" },
        newer: { body: "b" },
        last: {},
      };
      for (const [hook, digests] of Object.entries(calls)) {
        await tx.hookCalls.add({ hook, status: hook === "pending" ? hook : "ignored", target: "nobody" }, digests);
      }
      const kept = async () => (await tx.hookCalls.list({ limit: 9 })).map(({ hook }) => hook).reverse();
      const limits = { runs: { days: 90, max: 1 }, signedCalls: { days: Infinity, max: 1 } };

      await sweep(tx, limits);
      expect(await kept()).toEqual(["pending", "keyed", "signed", "newer", "last"]);
      clock.now += 999 * DAY_MS;
      await sweep(tx, limits);
      expect(await kept()).toEqual(["pending", "newer"]);
    }));

  test("failed messages have their own limit, and one that is still being sent has none", () =>
    inStore(async (tx, clock) => {
      for (const status of ["pending", "failed", "in_doubt", "failed", "sent", "sent", "sent"] as const) {
        const id = await tx.outbox.add({ address, text: status, format: "plain" }, "pending");
        await tx.outbox.save({ ...(await tx.outbox.get(id)), status });
      }
      const kept = async () => (await tx.outbox.sentTo(address, { limit: 9 })).map(({ status }) => status).reverse();
      const limits = { deliveries: { days: 90, max: 1 }, undelivered: { days: 90, max: 2 } };

      await sweep(tx, limits);
      expect(await kept()).toEqual(["pending", "in_doubt", "failed", "sent"]);
      clock.now += 91 * DAY_MS;
      await sweep(tx, limits);
      expect(await kept()).toEqual(["pending"]);
    }));

  test("an ended team goes with its messages, unless a job still works for it", () =>
    inStore(async (tx, clock) => {
      const teams = [];
      for (const endedAt of [clock.now, clock.now, null, clock.now + 20 * DAY_MS]) {
        const team = await tx.teams.add(partial({ origin, createdAt: clock.now, endedAt }));
        await tx.teams.addMessage(team.id, partial({}));
        await tx.marks.set(`team:${team.id}`, { mirror: "{}" });
        teams.push(team);
      }
      const [, busy] = idsOf(teams);
      await tx.jobs.enqueue({ kind: "team-tick", subject: String(busy), lane: "l", pool: "p" });
      clock.now += 31 * DAY_MS;
      await sweep(tx, { projects: { days: 30, max: 9 } });

      const marks = [];
      for (const { id } of teams) marks.push(await tx.marks.get(`team:${id}`, "mirror"));
      expect(marks).toEqual([undefined, "{}", "{}", "{}"]);
      expect([await rowsIn(tx, "teams"), await rowsIn(tx, "team_messages")]).toEqual([3, 3]);
    }));

  test("of the jobs that were set aside the last hundred stay, and so does every other job", () =>
    inStore(async (tx) => {
      const enqueue = (lane: string) => tx.jobs.enqueue({ kind: "k", subject: "", lane, pool: "p" });
      await enqueue("waiting");
      for (let count = 0; count < 103; count++) await tx.jobs.setAside(await enqueue(`lane ${count}`), "It failed.");
      await sweep(tx, {});
      expect([await tx.jobs.count("dead"), await tx.jobs.count("ready")]).toEqual([100, 1]);
    }));
});
