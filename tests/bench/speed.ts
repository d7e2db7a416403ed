// Measures the built gateway between stand-ins that answer at once. Linux only, since it reads /proc.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startYard, type Yard } from "@switchyard/testkit";

const STARTS = 5;
const SETTLE_MS = 20_000;
const REPLIES = 15;
/** Keeps one chat within Telegram's rate. */
const PAUSE_MS = 1100;
const BURST_CHATS = 60;
const MS_PER_TICK = 10;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** When the stand-in next gets a call of this method. A fault that never strikes serves as the tap. */
function nextCall(yard: Yard, method: string) {
  return new Promise<number>((resolve) => {
    const tap = yard.bot.hangs(method, {
      when: () => {
        resolve(performance.now());
        tap.lift();
        return false;
      },
    });
  });
}

async function timeReply(yard: Yard) {
  const sent = nextCall(yard, "sendMessage");
  const began = performance.now();
  yard.user(1).says("hello");
  const took = (await sent) - began;
  await sleep(PAUSE_MS);
  return took;
}

async function timeStart(yard: Yard) {
  await yard.crash();
  const polled = nextCall(yard, "getUpdates");
  const began = performance.now();
  await yard.start();
  const took = (await polled) - began;
  await timeReply(yard);
  return took;
}

async function medianOf(count: number, measure: () => Promise<number>) {
  const values: number[] = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}

function residentMb(pid: number) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

function cpuMs(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

async function cpuPerTurn(yard: Yard) {
  const before = cpuMs(yard.gateway.pid);
  const users = Array.from({ length: BURST_CHATS }, (_, index) => yard.user(100 + index));
  for (const user of users) user.says("hello");
  await Promise.all(users.map((user) => user.sees("ok")));
  return (cpuMs(yard.gateway.pid) - before) / BURST_CHATS;
}

await using yard = await startYard({ script: () => "ok" });
await timeReply(yard);
const promptBytes = Buffer.byteLength(yard.model.requests[0]!.rawBody);
const startMs = await medianOf(STARTS, () => timeStart(yard));
await sleep(SETTLE_MS);
const idleMb = residentMb(yard.gateway.pid);
const replyMs = await medianOf(REPLIES, () => timeReply(yard));
const cpuMsPerTurn = await cpuPerTurn(yard);

const figures = Object.entries({ startMs, idleMb, replyMs, cpuMsPerTurn, promptBytes });
console.table(Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(1))])));
