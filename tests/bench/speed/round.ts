// One program's five measures, in a home of its own.
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../stage/figures.ts";
import { cpuMs, memoryMb } from "../stage/process-tree.ts";
import { FIRST_BOT, openStage, type Setup, type Stage } from "../stage/stage.ts";

/** Keeps one chat within Telegram's rate, and lets a program finish what follows an answer. */
export const PAUSE_MS = 1100;

export interface Sizes {
  starts: number;
  idleSeconds: number;
  replies: number;
  chats: number;
}

export type Figures = Awaited<ReturnType<typeof measureRound>>;

export async function measureRound(setup: Setup, sizes: Sizes) {
  await using stage = await openStage(setup);
  // The first start sets the home up, and is not timed.
  await stage.start();
  await timeReply(stage);
  const startMs = await medianOf(sizes.starts, () => timeStart(stage));
  await sleep(sizes.idleSeconds * 1000);
  const idleMb = memoryMb(stage.pid());
  const replyMs = await medianOf(sizes.replies, () => timeReply(stage));
  const cpuMsPerTurn = await cpuPerTurn(stage, sizes.chats);
  return { startMs, idleMb, replyMs, cpuMsPerTurn, promptBytes: stage.model.firstRequestBytes() };
}

async function timeReply(stage: Stage) {
  const ms = await stage.ask(1);
  await sleep(PAUSE_MS);
  return ms;
}

async function timeStart(stage: Stage) {
  await stage.crash();
  const { ms } = await stage.start();
  await timeReply(stage);
  return ms;
}

async function cpuPerTurn(stage: Stage, chats: number) {
  const before = cpuMs(stage.pid());
  const answers = Array.from({ length: chats }, (_, index) => stage.telegram.ask(FIRST_BOT, 100 + index));
  await stage.expecting("every chat's answer", Promise.all(answers));
  await sleep(PAUSE_MS);
  return (cpuMs(stage.pid()) - before) / chats;
}

async function medianOf(count: number, measure: () => Promise<number>) {
  const values: number[] = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}
