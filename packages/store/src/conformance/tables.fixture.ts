// Runs cases against the tables of both databases, and fails when a table has a method that no case calls.
import { afterAll, beforeAll, expect, type MockInstance, test, vi } from "vitest";
import type { Tables, Transaction } from "../store.ts";
import { onEachEngine, type ScratchStore } from "./engines.fixture.ts";

export const START = Date.UTC(2026, 0, 10, 12);

type Suite = "conversations" | "runs" | "projects" | "search" | "queue" | "upkeep" | "values";
type Case = (tx: Transaction, clock: { now: number }, nodeId: string) => Promise<void>;

/** A new table does not compile until a suite answers for it. */
const SUITE_OF: Record<keyof Tables, Suite> = {
  approvals: "runs",
  audit: "upkeep",
  buttons: "conversations",
  calls: "runs",
  cardRecords: "projects",
  cards: "projects",
  damage: "upkeep",
  events: "upkeep",
  forecasts: "projects",
  goals: "projects",
  held: "conversations",
  hookCalls: "projects",
  inbox: "conversations",
  inputs: "runs",
  jobs: "queue",
  letters: "projects",
  marks: "conversations",
  memoryIndexOf: "search",
  messageIndex: "search",
  modelCalls: "runs",
  nodes: "queue",
  notes: "conversations",
  outbox: "conversations",
  pairing: "conversations",
  rounds: "projects",
  runReports: "runs",
  runs: "runs",
  schedules: "projects",
  sessionReports: "conversations",
  sessionsOf: "conversations",
  spending: "runs",
  teams: "projects",
  upkeep: "upkeep",
  workflows: "projects",
};

/** Each case has a transaction of its own, which is rolled back. Postgres does not give its ids back. */
export function conform(suite: Suite, cases: Record<string, Case>): void {
  onEachEngine(({ open }) => {
    const clock = { now: START };
    const passed = new Error("The case has passed.");
    let scratch: ScratchStore;
    let spies: [name: string, spy: MockInstance][];

    beforeAll(async () => {
      scratch = await open(() => clock.now);
      spies = spyOnTables(scratch.store.read, suite);
    });
    afterAll(async () => {
      vi.restoreAllMocks();
      await scratch[Symbol.asyncDispose]();
    });

    test.for(Object.entries(cases))("%s", async ([, run]) => {
      clock.now = START;
      const outcome = scratch.store.transaction((tx) =>
        run(tx, clock, scratch.store.cluster?.nodeId ?? "").then(() => Promise.reject(passed)),
      );
      expect(await outcome.catch((error: unknown) => (error === passed ? error : Promise.reject(error)))).toBe(passed);
    });

    if (!Object.values(SUITE_OF).includes(suite)) return;
    test("the cases have called every method of their tables", () => {
      expect(spies.length).toBeGreaterThan(0);
      expect(spies.filter(([, spy]) => spy.mock.calls.length === 0).map(([name]) => name)).toEqual([]);
    });
  });
}

function spyOnTables(read: Tables, suite: Suite): [string, MockInstance][] {
  const names = (Object.keys(SUITE_OF) as (keyof Tables)[]).filter((name) => SUITE_OF[name] === suite);
  const tables: object[] = names.map((name) =>
    name === "memoryIndexOf" || name === "sessionsOf" ? read[name]("") : read[name],
  );
  if (suite === "search") tables.push(read.memoryIndexOf("").terms);
  return tables.flatMap((table) => {
    const methods = Object.getPrototypeOf(table) as Record<string, () => unknown>;
    return Object.getOwnPropertyNames(methods)
      .filter((name) => name !== "constructor")
      .map((name): [string, MockInstance] => [`${table.constructor.name}.${name}`, vi.spyOn(methods, name)]);
  });
}
