// The lease is short, so a slow machine may give up a node that lives. All that is asserted holds even then.
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, gate, startPostgres, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { answer, asked, said } from "../scripts.ts";
import { answersTo, startCluster, startTraffic, statusOf } from "./failover.fixture.ts";

const LEASE_SECONDS = 3;

test.skipIf(!process.env.TEST_POSTGRES_URL)(
  "three gateways lose nothing and repeat nothing unmarked through kill -9, two pauses and a restart of Postgres",
  { timeout: 300_000 },
  async () => {
    const [lateAnswer, answerInOutage] = [gate(), gate()];
    let thoughts = 0;
    await using postgres = await startPostgres();
    await using cluster = await startCluster(3, {
      store: { serverUrl: postgres.url },
      config(config) {
        config.store = { leaseSeconds: LEASE_SECONDS };
        config.channels.telegram.streaming = "off";
      },
      async script(request) {
        if (said(request) === "think" && ++thoughts === 1) return lateAnswer.opened.then(() => "stale thought");
        if (said(request) === "outlast") await answerInOutage.opened;
        return answer(request);
      },
    });
    const { yard, nodes, query } = cluster;
    await using traffic = startTraffic(yard, [1, 2, 3, 4]);
    const pauseUntil = async (node: Yard, happens: () => Promise<unknown>) => {
      node.signal("SIGSTOP");
      await happens();
      await eventually("the paused node to be given up", async () => !(await cluster.hasMember(node)));
      node.signal("SIGCONT");
      await eventually("it to join again", () => cluster.hasMember(node));
      await traffic.flows();
    };
    const count = async (rows: string) => (await query<{ n: number }>(`select count(*)::int as n from ${rows}`))[0]!.n;
    const losses = () => count(`events where events::text like '%node.changed%lost%'`);
    await traffic.flows();

    const killed = await cluster.holder();
    await killed.crash();
    await traffic.flows();
    await killed.start();

    // In mid-send: Telegram has the message, and the sender never hears so.
    const [sendee, thinker, waiter, latecomer] = [yard.user(11), yard.user(12), yard.user(13), yard.user(14)];
    const withheld = yard.bot.withholdsResponse("sendMessage", { when: (sent) => Number(sent.chat_id) === sendee.id });
    sendee.says("send");
    await withheld.struck();
    await pauseUntil(await cluster.holder(), () => sendee.sees("↻").then(() => withheld.lift()));

    // In mid-turn: the node wakes with an answer in hand, to a run that another has finished.
    thinker.says("think");
    const thought = await asked(yard, (request) => said(request) === "think");
    await pauseUntil(cluster.askerOf(thought), () => thinker.sees("re: think").then(lateAnswer.open));

    const lossesBefore = await losses();
    expect(lossesBefore).toBeGreaterThanOrEqual(3);
    waiter.says("outlast");
    await asked(yard, (request) => said(request) === "outlast");
    await postgres.stop();
    const update = latecomer.says("meanwhile");
    answerInOutage.open();
    for (const node of nodes)
      await eventually("/readyz to fail", async () => (await statusOf(node, "/readyz")) === 503);
    // Longer than a lease, which must cost no node its work.
    await sleep(LEASE_SECONDS * 1000);
    for (const node of nodes)
      expect([await statusOf(node, "/healthz"), await statusOf(node, "/readyz")]).toEqual([200, 503]);
    expect(yard.bot.updates.unconfirmed.map((each) => each.update_id)).toContain(update);
    await postgres.start();
    for (const node of nodes) await eventually("readiness", async () => (await statusOf(node, "/readyz")) === 200);
    await traffic.flows();
    traffic.stop();
    await yard.idle();

    for (const { expected, firstCopies, unmarked } of traffic.outcome()) {
      expect(firstCopies).toEqual(expected);
      expect(unmarked).toEqual([...new Set(unmarked)]);
    }
    expect(answersTo(yard, sendee.id)).toEqual(["re: send", "↻ re: send"]);
    for (const [user, text] of [
      [thinker, "re: think"],
      [waiter, "re: outlast"],
      [latecomer, "re: meanwhile"],
    ] as const) {
      expect([[text], [`↻ ${text}`], [text, `↻ ${text}`]]).toContainEqual(answersTo(yard, user.id));
    }
    const rowsWith = (text: string) => count(`messages where body like '%${text}%'`);
    expect([await rowsWith("re: think"), await rowsWith("stale thought")]).toEqual([1, 0]);
    const paidFor = yard.model.requests.filter((request) => said(request) === "outlast").length;
    expect(paidFor).toBeLessThanOrEqual(1 + (await losses()) - lossesBefore);
    expect(await count("jobs where state = 'dead'")).toBe(0);
  },
);
