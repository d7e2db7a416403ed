import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const FOREVER = { days: Infinity, max: Infinity };

test("records are bounded by default, conversations are not, and forever lifts a bound", () => {
  const { retention } = testHome({ retention: { runs: { days: "Forever", max: "500" } } }).config();
  expect(retention).toMatchObject({ runs: { days: Infinity, max: 500 }, events: { days: 7 }, sessions: FOREVER });
  expect(testHome({ retention: { runs: { max: 0 } } }).faults()).toEqual([
    expect.stringMatching(/^error .*retention.runs.max/),
  ]);
});

test("only conversations lack a default count, and a written bound on the inbox is strict", () => {
  const { retention } = testHome({}).config();
  expect(Object.entries(retention).flatMap(([kind, { max }]) => (max === Infinity ? kind : []))).toEqual(["sessions"]);
  expect(retention.inbox.heldDays).toBeGreaterThan(2);
  const strict = testHome({ retention: { inbox: { max: 1000 } } }).config();
  expect(strict.retention.inbox).toEqual({ days: 3, max: 1000, heldDays: 0 });
});

test("session.maintenance reads as in OpenClaw, and deletes nothing in its mode warn", () => {
  const home = (maintenance: object) => testHome({ session: { maintenance } });
  expect(home({ pruneAfter: "36h", maxEntries: 9 }).config().retention.sessions).toEqual({ days: 1.5, max: 9 });
  expect(home({ pruneAfter: 30, rotateBytes: "10mb" }).config().retention.sessions).toEqual({ ...FOREVER, days: 30 });
  expect(home({ pruneAfter: "30d", mode: "warn" }).config().retention.sessions).toEqual(FOREVER);
  expect(home({ pruneAfter: "soon" }).faults()).toEqual([expect.stringMatching(/^error .*pruneAfter/)]);
});
