// Many conversations at once, on a model that takes a second.
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, gate } from "@switchyard/testkit";
import { figure, verdict } from "../stage/figures.ts";
import { cpuMs, memoryMb } from "../stage/process-tree.ts";
import { FIRST_BOT, FIRST_CHAT, openStage } from "../stage/stage.ts";
import { settingsWithBots, switchyard } from "../stage/switchyard.ts";

const LIMIT_MB = 400;
const MODEL_MS = 1000;
/** Within the 30 messages that a bot may send in a second. */
const CHATS_PER_BOT = 25;

export async function crowd(conversations: number) {
  const bots = Math.ceil(conversations / CHATS_PER_BOT);
  const allAsking = gate();
  let calls = 0;
  // The second begins when the last call has arrived. Otherwise the first would be over before the last began.
  async function think() {
    if (++calls === conversations) allAsking.open();
    await allAsking.opened;
    await sleep(MODEL_MS);
  }
  await using stage = await openStage(
    (place) => switchyard(place, settingsWithBots(place, bots, conversations)),
    think,
  );
  await stage.start();
  await eventually("every bot to poll", () => stage.telegram.waitingBots() === bots);

  const before = { mb: memoryMb(stage.pid()), cpuMs: cpuMs(stage.pid()) };
  const asked = Array.from({ length: conversations }, (_, index) =>
    stage.telegram.ask(FIRST_BOT + (index % bots), FIRST_CHAT + index),
  );
  const waits = await stage.expecting("every conversation's answer", Promise.all(asked));
  const peakMb = memoryMb(stage.pid(), "VmHWM");
  const cpuMsPerTurn = (cpuMs(stage.pid()) - before.cpuMs) / conversations;
  const seconds = Math.max(...waits) / 1000;

  // With a repeated call among them, the count would not show that all were open at once.
  const isMet = peakMb < LIMIT_MB && calls === conversations;
  const text = [
    `${figure(conversations)} conversations at once on ${bots} bots were all answered, with ${figure(calls)} model calls.`,
    `That took ${figure(seconds)} s, and ${figure(cpuMsPerTurn)} ms of CPU a turn.`,
    `Resident memory went from ${figure(before.mb)} MB to a peak of ${figure(peakMb)} MB (under ${LIMIT_MB}: ${verdict(isMet)}).`,
  ].join("\n");
  return { conversations, bots, calls, seconds, cpuMsPerTurn, idleMb: before.mb, peakMb, isMet, text };
}
