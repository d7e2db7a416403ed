// A round on a real store, with a courier that loses receipts. No worker runs: the test takes the turns.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError, loadConfig } from "@switchyard/config";
import { textOf } from "@switchyard/protocol";
import { endRun, operatorOrigin, queueRun, type Services } from "@switchyard/runtime";
import { type Lease, Store, type Transaction } from "@switchyard/store";
import { expect, test } from "vitest";
import { mailboxFeature } from "../mailbox/feature.ts";
import { type Hop, Mailbox } from "../mailbox/mailbox.ts";
import { roundMethods } from "./admin.ts";
import { spaceOf } from "./desk.ts";
import { roundsFeature } from "./feature.ts";
import { speak } from "./moves.ts";
import { startRound } from "./start.ts";
import { TIMER_JOB, timer } from "./timer.ts";

const CHAT = { channel: "telegram", accountId: "default", chatId: "-100" };

async function openRound(isLost: (hop: Hop) => boolean) {
  const home = mkdtempSync(join(tmpdir(), "switchyard-rounds-"));
  const list = [{ id: "lead", default: true }, { id: "left" }];
  writeFileSync(join(home, "switchyard.yaml"), JSON.stringify({ agents: { list } }));
  const { config, diagnostics } = loadConfig({ home, env: { HOME: tmpdir() } });
  if (!config) throw new ConfigError(diagnostics);
  let now = 1_000_000;
  const store = await Store.open(join(home, "store.db"), () => now);
  const services = {
    store,
    config: () => config,
    redact: (text: string) => text,
    announce() {},
  } as unknown as Services;
  const lost: Hop[] = [];
  const mailbox = new Mailbox(services, (hop) => (isLost(hop) && lost.push(hop) ? [] : [0]));
  const desk = { services, mailbox };
  const mail = mailboxFeature(mailbox);
  store.listen(mail.onEvent!);
  store.listen(roundsFeature(desk).onEvent!);
  const draft = { topic: "Which database?", lead: "lead", members: ["left"] };
  const origin = { ...operatorOrigin("rounds"), address: CHAT };
  const { id } = await store.transaction((tx) => startRound(tx, desk, draft, { origin }));
  const space = spaceOf(id);
  const transaction = store.transaction.bind(store);
  const seatOf = async (name: string) => (await store.read.letters.seats({ space, name }))[0];

  return {
    id,
    lost,
    methods: roundMethods(desk),
    seatOf,
    receive: (hop: Hop) => transaction((tx) => mailbox.arrive(tx, hop)),
    deliveries: async () => (await store.read.outbox.sentTo(CHAT, { limit: 10 })).map(({ text }) => text),
    receipts: async (messageId: string) =>
      (await store.read.letters.events(space, 0, 500)).flatMap((event) =>
        event.messageId === messageId ? `${event.kind} ${event.attempt}` : [],
      ),

    /** The turn to which the participant has been called. Gives its input, and what became of each message. */
    async turn(name: string, ...types: string[]) {
      const run = await store.read.runs.get((await seatOf(name))!.runId);
      await (mail.prepareRun as (journal: unknown) => unknown)({ run, lease: { transaction }, history: [] });
      const input = (await transaction((tx) => tx.inputs.take(run.id))).map(textOf).join("\n");
      const results = [];
      for (const type of types)
        results.push(await transaction((tx) => speak(tx, desk, id, run, { type, text: `${type} text` })));
      await transaction((tx) => endRun(tx, run.id, { status: "succeeded", result: "", error: null }, { config }));
      return { input, results };
    },

    /** The participant's turn takes in the result of a child that it spawned, and then fails. */
    failAfterChild: (name: string) =>
      transaction(async (tx) => {
        const parent = await tx.runs.get((await tx.letters.seats({ space, name }))[0]!.runId);
        const child = {
          agentId: name,
          agent: config.agents.get(name),
          sessionKey: `agent:${name}:child`,
          label: "Dig",
        };
        const childId = await queueRun(tx, { parent }, { kind: "child", ...child });
        await endRun(tx, childId, { status: "succeeded", result: "found it", error: null }, { config });
        const taken = await tx.inputs.take(parent.id);
        await endRun(tx, parent.id, { status: "failed", result: null, error: "The model failed." }, { config });
        return taken.map(textOf).join("\n");
      }),

    /** Lets time pass, and runs the timers that are then due. Gives their number. */
    async pass(seconds: number) {
      now += seconds * 1000;
      const jobs = await transaction((tx) => tx.jobs.claim(TIMER_JOB, 10, 1000));
      for (const job of jobs) {
        const lease = { job, transaction, finish: (tx: Transaction) => tx.jobs.remove(job.id) };
        await timer(desk).run(lease as unknown as Lease);
      }
      return jobs.length;
    },

    async [Symbol.asyncDispose]() {
      await store.close();
      rmSync(home, { recursive: true });
    },
  };
}

/** Up to the lead's attempt to deliver. The view is m4. */
async function deliberate(round: Awaited<ReturnType<typeof openRound>>) {
  await round.turn("left", "ROUND_ACK");
  await round.turn("lead", "EXECUTION_OPEN");
  await round.turn("left", "final_view");
  const { results } = await round.turn("lead", "final_summary", "main_final_delivery");
  await round.turn("lead");
  return results;
}

const viewsReceipt = ({ leg, messageId }: Hop) => leg === "confirmed" && messageId === "m4";

test("the gate waits for a receipt, and the late one opens it for one delivery", async () => {
  await using round = await openRound(viewsReceipt);
  expect(await deliberate(round)).toMatchObject([
    { status: "accepted" },
    { status: "refused", reason: expect.stringContaining("gate lacks: receipts for m4 to lead.") },
  ]);
  for (const seconds of [120, 30]) expect(await round.pass(seconds)).toBe(1);
  // The duplicate brings no second turn.
  expect(await round.seatOf("lead")).toBeUndefined();

  await round.receive(round.lost[0]!);
  expect((await round.receipts("m4")).slice(2)).toEqual([
    "timed_out 1",
    "resend_requested 1",
    "registered 2",
    "stored 2",
    "confirmed 1",
    "folded 2",
    "reinstated 1",
  ]);
  const { results } = await round.turn("lead", "main_final_delivery", "main_final_delivery");
  expect(results.map(({ status }) => status)).toEqual(["accepted", "refused"]);
  expect(await round.deliveries()).toEqual(["main_final_delivery text"]);
  expect(await round.pass(10_000)).toBe(0);
});

test("three failed attempts go to the lead, a waiver is disclosed, and a closed round logs the late receipt", async () => {
  await using round = await openRound(viewsReceipt);
  const { id, methods } = round;
  await deliberate(round);
  const waive = async () => methods["rounds.waive"]({ id, messageId: "m4", reason: "it was read" }, "operator");
  await expect(waive()).rejects.toThrow(/attempts have all timed out/);
  for (const seconds of [120, 30, 120, 30, 120]) await round.pass(seconds);
  expect((await round.turn("lead")).input).toContain("overdue receipts, which can be waived, for m4 to lead");

  await waive();
  await round.turn("lead", "main_final_delivery");
  const delivered = ["main_final_delivery text\n\n**Gaps**\n- No receipt shows that lead read m4."];
  expect(await round.deliveries()).toEqual(delivered);
  await round.receive(round.lost[0]!);
  expect(await round.receipts("m4")).toContain("confirmed 1");
  expect([await round.deliveries(), await round.seatOf("lead")]).toEqual([delivered, undefined]);
});

test("a summary waits for a view that is still under way, and downtime is free", async () => {
  await using round = await openRound(({ leg, messageId }) => leg === "letter" && messageId === "m4");
  const { id, methods } = round;
  await round.turn("left", "ROUND_ACK");
  await round.turn("lead", "EXECUTION_OPEN");
  await round.turn("left", "final_view");
  await methods["rounds.say"]({ id, text: "Well?", to: "lead" }, "operator");
  expect((await round.turn("lead", "final_summary")).results).toMatchObject([
    { status: "refused", reason: expect.stringContaining("not taken in these views: m4") },
  ]);
  await round.pass(86_400);
  expect(await methods["rounds.get"]({ id }, "operator")).toMatchObject({ phase: "summarising", secondsLeft: 3569 });
  await round.receive(round.lost[0]!);
  expect((await round.turn("lead", "final_summary")).results).toMatchObject([{ phase: "closing" }]);
});

test("a child's result is not posted when the turn that took it in fails", async () => {
  await using round = await openRound(() => false);
  expect(await round.failAfterChild("left")).toContain("found it");
  expect(await round.deliveries()).toEqual([]);
});
