// Against a real store, with a clock that the test moves.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "@switchyard/config";
import { type MethodInput, methods } from "@switchyard/protocol";
import { Clock, endRun, type Services } from "@switchyard/runtime";
import { Store } from "@switchyard/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scheduleMethods } from "./admin.ts";
import { openDesk, scheduleNamed, TIMER_POOL } from "./desk.ts";
import { schedulesFeature } from "./feature.ts";
import { comeDue } from "./fire.ts";
import { followConfiguration } from "./heartbeats.ts";
import { backlogOf, loadCalendar, nextAfter } from "./timing.ts";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const START = Date.parse("2030-01-01T00:00Z");
const chat = { channel: "telegram", accountId: "default", chatId: "1" };
const daily = { kind: "cron", expr: "0 9 * * *", tz: "UTC" } as const;
const calendar = await loadCalendar();
const minutely = { kind: "every", everyMs: MINUTE } as const;

async function openBench(settings: Record<string, unknown> = {}) {
  const home = mkdtempSync(join(tmpdir(), "schedules-"));
  const load = (more: Record<string, unknown>) => {
    const channels = { telegram: { botToken: "123456:abcdefghijklmnopqrstuvwxyz0123456789" } };
    writeFileSync(join(home, "switchyard.yaml"), JSON.stringify({ channels, ...more }));
    return loadConfig({ home, env: {} });
  };
  let config = load(settings).config!;
  let now = START;
  const store = await Store.open(join(home, "store.db"), () => now);
  const services = { store, clock: new Clock(), config: () => config, redact: (text: string) => text } as Services;
  store.listen(schedulesFeature(services).onEvent!);
  const admin = scheduleMethods(services);

  return {
    store,
    admin,
    load,
    add: async (draft: Omit<MethodInput<"cron.add">, "prompt">) =>
      admin["cron.add"](methods["cron.add"].params.parse({ prompt: "report", chat, ...draft }), "test"),
    async configure(next: Record<string, unknown>) {
      config = load(next).config!;
      await store.transaction(async (tx) => followConfiguration(openDesk(services, tx)));
    },
    /** Moves the clock to this long after the start, and works off what the queue then has due. */
    reach(sinceStart: number) {
      now = START + sinceStart;
      return store.transaction(async (tx) => {
        for (const job of await tx.jobs.claim(TIMER_POOL, 10, MINUTE)) {
          await tx.jobs.remove(job.id);
          await comeDue(openDesk(services, tx, calendar), await scheduleNamed(tx, Number(job.subject)));
        }
      });
    },
    endRuns: (status: "succeeded" | "failed", result = "") =>
      store.transaction(async (tx) => {
        const error = status === "failed" ? "the model is away." : null;
        for (const { id } of await tx.runs.live()) await endRun(tx, id, { status, result, error }, { config });
      }),
    history: async (id = 1) => (await store.read.schedules.occurrences(id, { limit: 500 })).reverse(),
    told: async () => (await store.read.outbox.sentTo(chat, { limit: 50 })).reverse().map(({ text }) => text),
    async [Symbol.asyncDispose]() {
      await store.close();
      rmSync(home, { recursive: true });
    },
  };
}

test("nothing fires early, and three days of downtime give one late run or, with skip, none", async () => {
  await using bench = await openBench();
  expect(await bench.store.read.jobs.count("ready")).toBe(0);
  await bench.add({ when: daily });
  await bench.add({ when: daily, catchUp: "skip" });
  await bench.reach(9 * HOUR - 1);
  expect(await bench.history()).toEqual([]);

  await bench.reach(2 * DAY + 12 * HOUR);
  expect(await bench.history(1)).toMatchObject([
    { status: "missed", dueAt: START + 9 * HOUR, note: expect.stringContaining("2 times") },
    { status: "running", dueAt: START + 2 * DAY + 9 * HOUR, note: "It ran late." },
  ]);
  expect(await bench.history(2)).toMatchObject([{ status: "missed", note: expect.stringContaining("3 times") }]);
  const nextAt = START + 3 * DAY + 9 * HOUR;
  expect(await bench.store.read.schedules.list()).toMatchObject([{ nextAt }, { nextAt }]);
});

test("a reminder that skipMissedJobs drops is told of", async () => {
  await using bench = await openBench({ cron: { skipMissedJobs: true } });
  await bench.add({ when: { kind: "at", at: "2030-01-01 09:00", tz: "Asia/Tokyo" }, name: "tea" });
  await bench.reach(HOUR);
  expect(await bench.history()).toMatchObject([{ status: "missed", dueAt: START }]);
  expect(await bench.told()).toEqual([expect.stringContaining('"tea", did not run')]);
});

test("runs do not overlap, and disabling or removing cancels the one that is queued", async () => {
  await using bench = await openBench();
  const { read } = bench.store;
  await bench.add({ when: minutely });
  for (const minutes of [1, 1, 2]) await bench.reach(minutes * MINUTE);
  await bench.admin["cron.edit"]({ id: 1, enabled: false }, "test");
  await bench.reach(HOUR);
  expect(await bench.history()).toMatchObject([{ status: "cancelled" }, { status: "skipped" }]);
  expect(await read.jobs.count("ready")).toBe(0);

  await bench.admin["cron.edit"]({ id: 1, enabled: true }, "test");
  await bench.reach(HOUR + MINUTE);
  expect(await read.runs.live()).toHaveLength(1);
  await bench.admin["cron.remove"]({ id: 1 }, "test");
  expect(await read.runs.live()).toEqual([]);
  expect(await read.jobs.count("ready")).toBe(0);
});

test.for([minutely, { ...daily, expr: "* * * * *" }])(
  "a row of failures gives one alert, fewer tries and one recovery notice: $kind",
  async (when) => {
    await using bench = await openBench();
    await bench.add({ when });
    for (let minutes = 1; minutes <= 20; minutes++) {
      await bench.reach(minutes * MINUTE);
      await bench.endRuns("failed");
    }
    const minutesOfTries = (await bench.history()).map(({ dueAt }) => (dueAt - START) / MINUTE);
    expect(minutesOfTries).toEqual([1, 2, 3, 5, 9, 17]);
    for (const minutes of [33, 34]) {
      await bench.reach(minutes * MINUTE);
      await bench.endRuns("succeeded");
    }
    expect(await bench.told()).toEqual([
      expect.stringContaining("failed: the model is away."),
      expect.stringContaining("works again, after 6 failures."),
    ]);
  },
);

test("a delivery that fails leaves its run a success", async () => {
  await using bench = await openBench();
  await bench.add({ when: daily });
  await bench.reach(9 * HOUR);
  await bench.endRuns("succeeded", "All is well.");
  await bench.store.transaction(async (tx) => tx.outbox.save({ ...(await tx.outbox.get(1)), status: "failed" }));
  expect(await bench.history()).toMatchObject([{ status: "succeeded", delivery: "failed", result: "All is well." }]);
});

test("no card is made while the last is open, and a schedule stops when its agent goes", async () => {
  await using bench = await openBench({ agents: { list: [{ id: "main", default: true }, { id: "ops" }] } });
  await bench.add({ when: minutely, agentId: "ops", target: { kind: "card" } });
  for (const minutes of [1, 2]) await bench.reach(minutes * MINUTE);
  await bench.configure({});
  await bench.reach(3 * MINUTE);
  expect(await bench.history()).toMatchObject([{ cardId: 1 }, { status: "skipped" }, { status: "cancelled" }]);
  expect(await bench.store.read.schedules.list()).toMatchObject([{ state: "stopped", nextAt: null }]);
  expect(await bench.told()).toEqual([expect.stringContaining('the agent "ops" is no longer')]);
});

test("bad times and one schedule too many are refused", async () => {
  await using bench = await openBench({ cron: { maxJobsPerAgent: 1 } });
  for (const [when, words] of [
    [{ kind: "cron", expr: "* * * * * *" }, "at most once in 1m"],
    [{ kind: "cron", expr: "0 0 30 2 *" }, "never comes due"],
    [{ kind: "cron", expr: "at 9:00" }, "is not a cron expression"],
    [{ ...daily, tz: "Mars/Olympus" }, "is not a time zone"],
    [{ kind: "at", at: "2029-12-31T09:00+01:00" }, "has passed"],
    [{ kind: "at", at: "2030-02-30T09:00" }, "is not a time"],
  ] as const) {
    await expect(bench.add({ when })).rejects.toThrow(words);
  }
  expect(await bench.add({ when: { kind: "at", at: "in 1h 30 min" } })).toMatchObject({ nextAt: START + 90 * MINUTE });
  await expect(bench.add({ when: daily })).rejects.toThrow("cron.maxJobsPerAgent");
  const { diagnostics } = bench.load({ agents: { defaults: { heartbeat: { every: "soon" } } } });
  expect(JSON.stringify(diagnostics)).toContain("Write a duration");
});

test("a heartbeat keeps to hours that cross midnight, and to its time through an edit", async () => {
  await using bench = await openBench();
  const activeHours = { start: "22:00", end: "02:00", timezone: "Europe/Paris" };
  const withHeartbeat = (prompt: string) => ({
    agents: { defaults: { heartbeat: { every: "1h", target: "telegram", to: 1, activeHours, prompt } } },
  });
  await bench.configure(withHeartbeat("first"));
  await bench.reach(HOUR / 2);
  await bench.configure(withHeartbeat("second"));
  for (let hours = 1; hours <= 24; hours++) {
    await bench.reach(hours * HOUR);
    await bench.endRuns("succeeded");
  }
  const ran = (await bench.history()).filter(({ status }) => status === "succeeded");
  expect(ran.map(({ dueAt }) => (dueAt - START) / HOUR)).toEqual([21, 22, 23, 24]);
  await expect(bench.admin["cron.remove"]({ id: 1 }, "test")).rejects.toThrow("is a heartbeat");
});

test("a daily job runs once on each local day across a clock change, however late it is looked at", () => {
  const changes = fc.constantFrom(
    ["Europe/Berlin", "2030-03-31"],
    ["Europe/Berlin", "2030-10-27"],
    ["America/New_York", "2030-03-10"],
    ["America/New_York", "2030-11-03"],
    ["Australia/Lord_Howe", "2030-04-07"],
    ["Australia/Lord_Howe", "2030-10-06"],
  );
  const clock = new Clock();
  const [hours, minutes, delays] = [fc.nat(4), fc.nat(59), fc.nat(3 * HOUR)];
  fc.assert(
    fc.property(changes, hours, minutes, delays, ([tz, date], hour, minute, delay) => {
      const timing = { kind: "cron", expr: `${minute} ${hour} * * *`, tz } as const;
      let dueAt = nextAfter(calendar, timing, Date.parse(date) - 3 * DAY)!;
      const firstDay = clock.dayOf(dueAt, tz, 0);
      for (let day = 0; day < 6; day++) {
        const { latest, earlier, next } = backlogOf(calendar, timing, dueAt, dueAt + delay);
        expect([clock.dayOf(latest, tz, 0) - firstDay, earlier]).toEqual([day, 0]);
        expect(nextAfter(calendar, timing, dueAt + delay)).toBe(next);
        dueAt = next!;
      }
    }),
  );
});
