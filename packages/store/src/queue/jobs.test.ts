// The queue against a plain model of it: lists in memory, searched from the front.
import fc from "fast-check";
import { expect, test } from "vitest";
import { onEachEngine } from "../conformance/engines.fixture.ts";
import type { Transaction } from "../store.ts";
import type { Job } from "./jobs.ts";

const LEASE_MS = 100;

interface ModelJob {
  id: number;
  lane: string;
  pool: string;
  priority: number;
  dueAt: number;
  state: "queued" | "running" | "parked";
  leaseUntil: number;
  holder?: Job;
}

const pool = fc.constantFrom("p", "q");
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant("enqueue"),
      lane: fc.constantFrom("a", "b", "c"),
      pool,
      priority: fc.nat(2),
      delay: fc.constantFrom(0, 0, 50),
    }),
  },
  { weight: 3, arbitrary: fc.record({ do: fc.constant("claim"), pool, limit: fc.integer({ min: 1, max: 3 }) }) },
  {
    weight: 4,
    arbitrary: fc.record({ do: fc.constantFrom("finish", "release", "park", "setAside", "renew"), pick: fc.nat() }),
  },
  fc.record({ do: fc.constantFrom("remove", "resume"), pick: fc.nat() }),
  fc.record({ do: fc.constant("wait"), ms: fc.constantFrom(30, 150) }),
);
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

class Model {
  now = 1000;
  jobs: ModelJob[] = [];
  /** Every claim ever made, so that stale ones are tried too. */
  readonly claims: Job[] = [];

  claimable(name: string) {
    const isFirst = (job: ModelJob) => this.jobs.find((other) => other.lane === job.lane) === job;
    return this.jobs
      .filter((job) => isFirst(job) && job.state === "queued" && job.pool === name && job.dueAt <= this.now)
      .sort((a, b) => b.priority - a.priority || a.id - b.id);
  }

  drop(id: number) {
    this.jobs = this.jobs.filter((job) => job.id !== id);
  }

  async apply({ jobs }: Transaction, next: Step) {
    if (next.do === "enqueue") {
      const job = { lane: next.lane, pool: next.pool, priority: next.priority, dueAt: this.now + next.delay };
      const id = await jobs.enqueue({ ...job, kind: "test", subject: "" });
      this.jobs.push({ ...job, id, state: "queued", leaseUntil: 0 });
    } else if (next.do === "claim") {
      const expected = this.claimable(next.pool).slice(0, next.limit);
      const claimed = await jobs.claim(next.pool, next.limit, LEASE_MS);
      expect(new Set(claimed.map((job) => job.id))).toEqual(new Set(expected.map((job) => job.id)));
      for (const job of expected) {
        const holder = claimed.find(({ id }) => id === job.id);
        Object.assign(job, { state: "running", leaseUntil: this.now + LEASE_MS, holder });
      }
      this.claims.push(...claimed);
    } else if (next.do === "wait") {
      this.now += next.ms;
      const expired = this.jobs.filter((job) => job.state === "running" && job.leaseUntil < this.now);
      for (const job of expired) job.state = "queued";
      expect(await jobs.reclaim(this.now)).toBe(expired.length);
    } else if (next.do === "remove" || next.do === "resume") {
      const job = this.jobs[next.pick % this.jobs.length];
      if (!job) return;
      await jobs[next.do](job.id);
      if (next.do === "remove") this.drop(job.id);
      else if (job.state === "parked") job.state = "queued";
    } else {
      await this.settle(jobs, next.do, this.claims.at(-1 - (next.pick % Math.min(4, this.claims.length))));
    }
  }

  async settle(jobs: Transaction["jobs"], how: string, claim: Job | undefined) {
    if (!claim) return;
    const job = this.jobs.find((other) => other.holder === claim && other.state === "running");
    expect(await jobs.isHeld(claim)).toBe(job !== undefined);
    expect((await jobs.renewAll([claim], LEASE_MS)).has(claim)).toBe(job !== undefined);
    if (!job) return;
    job.leaseUntil = this.now + LEASE_MS;
    if (how === "finish" || how === "setAside") {
      await (how === "finish" ? jobs.remove(job.id) : jobs.setAside(job.id, "broken"));
      this.drop(job.id);
    } else if (how === "park") {
      await jobs.park(job.id);
      job.state = "parked";
    } else if (how === "release") {
      Object.assign(job, { state: "queued", dueAt: this.now + 20 });
      await jobs.release(job.id, job.dueAt);
    }
  }
}

onEachEngine((engine) => {
  test("lanes keep their order, stale leases are fenced out, and no job is stranded", async () => {
    let model = new Model();
    await using scratch = await engine.open(() => model.now);

    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 80 }), (steps) =>
        scratch.store.transaction(async (tx) => {
          model = new Model();
          for (const next of steps) await model.apply(tx, next);

          // Whatever happened, the rest can be worked off, which also leaves the store empty for the next case.
          for (let round = model.jobs.length; round > 0; round--) {
            for (const pick of model.jobs.keys()) await model.apply(tx, { do: "resume", pick });
            await model.apply(tx, { do: "wait", ms: 150 });
            for (const name of ["p", "q"] as const) await model.apply(tx, { do: "claim", pool: name, limit: 3 });
            for (const claim of model.claims.slice(-6)) await model.settle(tx.jobs, "finish", claim);
          }
          expect(model.jobs).toEqual([]);
          expect(await tx.jobs.count("behind")).toBe(0);
        }),
      ),
      { numRuns: engine.name === "SQLite" ? 150 : 15 },
    );
  });
});
