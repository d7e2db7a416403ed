import { expect, test } from "vitest";
import { onEachEngine } from "./engines.fixture.ts";

const job = (subject: string) => ({ kind: "test", subject, lane: subject, pool: "test" });

onEachEngine(({ open }) => {
  test("one that fails takes nothing else of its batch with it, and announces nothing", async () => {
    await using scratch = await open();
    const { store } = scratch;
    const announced: string[] = [];
    const enqueue = (subject: string) =>
      store.transaction(async (tx) => {
        await tx.jobs.enqueue(job(subject));
        tx.afterCommit(() => announced.push(subject));
        if (subject === "throws") throw new Error("no");
        if (subject === "collides") for (const id of ["a", "a"]) await tx.calls.begin("r", id);
      });

    const results = await Promise.allSettled(["a", "throws", "collides", "b"].map(enqueue));

    expect(results.map((result) => result.status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
    expect(announced).toEqual(["a", "b"]);
    expect([await store.read.jobs.count("ready"), store.problem()]).toEqual([2, undefined]);
  });

  test("only an open transaction can write", async () => {
    await using scratch = await open();
    await expect(scratch.store.read.jobs.enqueue(job("a"))).rejects.toThrow(/read-?only/);
    const ended = await scratch.store.transaction(async (tx) => tx.jobs);
    await expect(ended.enqueue(job("a"))).rejects.toThrow("has ended");
  });

  test("timers run while transactions follow each other without pause", async () => {
    await using scratch = await open();
    let hasFired = false;
    setTimeout(() => (hasFired = true), 1);
    for (let count = 0; count < 100_000 && !hasFired; count++) await scratch.store.transaction(async () => {});
    expect(hasFired).toBe(true);
  });
});
