import { expect } from "vitest";
import { idsOf } from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

const job = (lane: string, pool = "p") => ({ kind: "test", subject: lane, lane, pool });

conform("queue", {
  async "a job is claimed when it is due, and its attempts count until it makes progress"({ jobs }, clock) {
    const id = await jobs.enqueue({ ...job("a", "q"), dueAt: START + 5 });
    await jobs.enqueue(job("b"));
    expect(await jobs.firstDue()).toEqual([
      { pool: "p", dueAt: 0 },
      { pool: "q", dueAt: START + 5 },
    ]);
    expect([await jobs.nextDueAfter(START), await jobs.nextDueAfter(START + 5)]).toEqual([START + 5, undefined]);
    expect(await jobs.claimOne(id, 10)).toBeUndefined();
    clock.now += 5;
    await jobs.offerAgain(id, START);
    const first = (await jobs.claimOne(id, 10))!;
    await jobs.release(id, 0, "broken");
    const second = (await jobs.claimOne(id, 10))!;
    expect(second).toMatchObject({ attempts: 2, fence: 2, error: "broken" });
    expect([await jobs.isHeld(first), await jobs.renewAll([first, second], 10)]).toEqual([false, new Set([second])]);

    await jobs.noteProgress(id);
    expect([await jobs.reclaim(clock.now + 10), await jobs.reclaim(clock.now + 11)]).toEqual([0, 1]);
    expect(await jobs.claimOne(id, 10)).toMatchObject({ attempts: 2, fence: 3, error: null });
  },

  async "an earlier claim does not extend the lease of a later one"({ jobs }, clock) {
    const id = await jobs.enqueue(job("a"));
    const earlier = (await jobs.claimOne(id, 10))!;
    await jobs.release(id, 0);
    await jobs.claimOne(id, 10);

    expect(await jobs.renewAll([earlier], 1000)).toEqual(new Set());
    expect(await jobs.reclaim(clock.now + 11)).toBe(1);
  },

  async "a lane waits for a parked job, and goes on after one that is set aside or removed"({ jobs }) {
    const [first, second, third] = [
      await jobs.enqueue(job("a")),
      await jobs.enqueue(job("a")),
      await jobs.enqueue(job("a")),
    ];
    const claim = async () => idsOf(await jobs.claim("p", 9, 10));
    expect(await claim()).toEqual([first]);
    await jobs.park(first);
    expect(await claim()).toEqual([]);
    await jobs.resume(first);
    expect(await claim()).toEqual([first]);
    await jobs.setAside(first, "broken");
    await jobs.remove(second);
    expect([await claim(), await jobs.count("dead", "p")]).toEqual([[third], 1]);
  },

  async "jobs that were cut off three times start apart, and after the others"(tx, clock, nodeId) {
    const claim = async () => (await tx.jobs.claim("p", 9, 10)).map(({ subject }) => subject);
    expect(await tx.nodes.remove("unknown", 1)).toBe(false);
    await tx.nodes.remove(nodeId);
    for (const lane of ["a", "b"]) await tx.jobs.enqueue(job(lane));
    for (let crashes = 0; crashes < 3; crashes += 1) {
      expect(await claim()).toEqual(["a", "b"]);
      expect(await tx.jobs.reclaimOrphans()).toBe(2);
    }
    await tx.jobs.enqueue(job("c"));
    expect(await claim()).toEqual(["c"]);
    clock.now += 1000;
    expect(await claim()).toEqual(["a"]);
    clock.now += 1000;
    expect(await claim()).toEqual(["b"]);
  },
});
