import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { applyEvent, replay } from "@switchyard/orchestration";
import type { DeliveryEvent, LetterState } from "@switchyard/protocol";
import { gate, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { withAgents } from "./home.fixture.ts";
import { closed, dutifully, startRound } from "./rounds.fixture.ts";
import { asked } from "./scripts.ts";

const textOf = (...path: string[]) => readFileSync(join(...path), "utf8");
const linesOf = (...path: string[]) =>
  textOf(...path)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Checks the folder against its own logs, and gives the letters that they make. */
function replayed(folder: string) {
  const { id: _id, openLetters, lacks: _lacks, result: _result, ...state } = JSON.parse(textOf(folder, "state.json"));
  expect(replay(linesOf(folder, "events.jsonl").map(({ event }) => event))).toEqual(state);

  const deliveries: DeliveryEvent[] = linesOf(folder, "deliveries.jsonl");
  const letters = new Map<string, LetterState>();
  for (const event of deliveries) {
    const { messageId, recipient } = event;
    const key = `${messageId} ${recipient}`;
    letters.set(key, applyEvent(letters.get(key) ?? { messageId, recipient, attempts: [] }, event));
  }
  expect([...letters.values()].filter(({ outcome }) => !outcome)).toEqual(openLetters);
  for (const participant of state.participants) {
    const { name } = participant;
    expect(JSON.parse(textOf(folder, "agents", `${name}.json`))).toMatchObject(participant);
    const receipts = deliveries.filter(({ kind, recipient }) => recipient === name && /stored|confirmed/.test(kind));
    expect(linesOf(folder, "receipts", `${name}.jsonl`)).toEqual(receipts);
  }
  return { state, openLetters, letters: [...letters.values()] };
}

test("an export replays to its own state, also from a round that is moving", { timeout: 120_000 }, async () => {
  const thinking = gate();
  await using yard = await startYard({
    script: async (request) => {
      await thinking.opened;
      return dutifully(request);
    },
    config: withAgents({ lead: {}, left: {}, right: {} }),
  });
  const id = await startRound(yard);
  await asked(yard);
  const { upTo } = await yard.call("roundExport.begin", { id });
  const say = () => yard.call("rounds.say", { id, text: "Mind the cost.\nAnd the 時間." });
  // More than a page of delivery events.
  for (let count = 0; count < 85; count++) await say();

  expect(await yard.call("roundExport.events", { id, upTo: upTo.events })).toHaveLength(2);
  const deliveries = await yard.call("roundExport.deliveries", { id, upTo: upTo.deliveries });
  expect(new Set(deliveries.map(({ messageId }) => messageId))).toEqual(new Set(["m1"]));

  const moving = join(yard.home, "out", "moving");
  const exporting = yard.cli("round", "export", String(id), moving);
  while (!(await Promise.race([exporting, sleep(100)]))) await say();
  expect(await exporting).toMatchObject({ code: 0 });
  const early = replayed(moving);
  expect(early.state.messageCount).toBeGreaterThan(85);
  expect(early.openLetters.length).toBeGreaterThan(0);

  const refused = await yard.cli("round", "export", String(id), moving);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("is not empty") });
  expect(readdirSync(moving).sort()).toEqual(["agents", "deliveries.jsonl", "events.jsonl", "receipts", "state.json"]);
  const whole = join(yard.home, "whole");
  expect((await yard.cli("round", "export", "99", whole)).stderr).toContain("There is no round 99");
  expect(existsSync(whole)).toBe(false);

  thinking.open();
  await closed(yard, id);
  await yard.cli("round", "export", String(id), whole);
  const { state, letters } = replayed(whole);
  expect(state).toMatchObject({ phase: "closed", ending: { outcome: "delivered" } });
  const latest = await yard.call("rounds.messages", { id, limit: 500, before: Number.MAX_SAFE_INTEGER });
  const stored = latest.flatMap((entry) => entry.letters);
  expect(stored.length).toBeGreaterThan(0);
  expect(letters.slice(-stored.length)).toEqual(stored);
});
