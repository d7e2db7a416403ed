// A home with many messages, agents and bindings, against an empty one, in turns.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PAUSE_MS } from "../speed/round.ts";
import { figure, median, table, verdict } from "../stage/figures.ts";
import { cpuMs, memoryMb } from "../stage/process-tree.ts";
import { openStage, type Place, type Stage } from "../stage/stage.ts";
import { commonSettings, switchyard } from "../stage/switchyard.ts";
import { FIRST_SEEDED_CHAT, seedStore } from "./seed.ts";
import { storeSize } from "./store-size.ts";

const LIMIT = 1.5;
const REPLIES_PER_START = 5;
const CHAT = 424_242_424;

interface Size {
  messages: number;
  agents: number;
  bindings: number;
}

type Sample = Awaited<ReturnType<typeof restartAndAsk>>;

const MEASURES: { key: keyof Sample; label: string; hasTarget?: boolean }[] = [
  { key: "startMs", label: "Start to first poll, ms", hasTarget: true },
  { key: "replyMs", label: "Reply overhead, ms", hasTarget: true },
  { key: "startCpuMs", label: "CPU of a start, ms" },
  { key: "firstReplyMs", label: "First reply after a start, ms" },
  { key: "replyCpuMs", label: "CPU of a reply, ms" },
  { key: "residentMb", label: "Resident memory, MB" },
];

export async function largeHome(size: Size, rounds: number) {
  await using empty = await openStage(switchyard);
  await using large = await openStage((place) => setUpLarge(place, size));
  await firstStart(empty);
  const checking = await firstStart(large);
  seedStore(large.home, CHAT, size);
  const store = storeSize(large.home);

  const samples = { empty: [] as Sample[], large: [] as Sample[] };
  for (let round = 0; round < rounds; round++) {
    samples.empty.push(await restartAndAsk(empty));
    samples.large.push(await restartAndAsk(large));
  }
  const measures = MEASURES.map(({ key, label, hasTarget }) => {
    const [inEmpty = 0, inLarge = 0] = [samples.empty, samples.large].map((all) => median(all.map((one) => one[key])));
    const ratio = inLarge / inEmpty;
    return { measure: key, label, inEmpty, inLarge, ratio, isMet: hasTarget ? ratio <= LIMIT : undefined };
  });

  const rows = measures.map(({ label, inEmpty, inLarge, ratio, isMet }) => [
    label,
    ...[inEmpty, inLarge, ratio].map(figure),
    isMet === undefined ? "" : `at most ${LIMIT}: ${verdict(isMet)}`,
  ]);
  const text = [
    `${figure(store.rows.messages!)} messages in ${figure(store.mb)} MB, ${figure(size.agents)} agents and ${figure(size.bindings)} bindings:`,
    table([["Measure", "Empty home", "Large home", "Ratio", "Target"], ...rows]),
    `The home's very first start, which checks the whole configuration, took ${figure(checking.ms)} ms.`,
  ].join("\n\n");
  return { size, store, checking, measures, isMet: measures.every(({ isMet }) => isMet !== false), text };
}

/** Every agent has its folders, as if it had run. The chat that is timed has the last binding and the last agent. */
function setUpLarge(place: Place, { agents, bindings }: Size) {
  const ids = Array.from({ length: agents }, (_, index) => `agent${index}`);
  for (const id of ids) {
    for (const folder of ["agent", "workspace"]) mkdirSync(join(place.home, "agents", id, folder), { recursive: true });
  }
  const bind = (agentId: string, chatId: number) => ({
    agentId,
    match: { channel: "telegram", peer: { kind: "direct", id: String(chatId) } },
  });
  const seeded = Array.from({ length: bindings - 1 }, (_, index) =>
    bind(ids[index % agents]!, FIRST_SEEDED_CHAT + index),
  );
  const common = commonSettings(place);
  const list = ids.map((id, index) => ({ id, description: `Serves desk ${index}`, default: index === 0 || undefined }));
  return switchyard(place, {
    ...common,
    agents: { ...common.agents, list },
    bindings: [...seeded, bind(ids.at(-1)!, CHAT)],
  });
}

async function firstStart(stage: Stage) {
  const start = await stage.start();
  await stage.ask(CHAT);
  await sleep(PAUSE_MS);
  await stage.stop();
  return start;
}

async function restartAndAsk(stage: Stage) {
  const start = await stage.start();
  const replies: { ms: number; cpuMs: number }[] = [];
  while (replies.length <= REPLIES_PER_START) {
    const before = cpuMs(stage.pid());
    const ms = await stage.ask(CHAT);
    await sleep(PAUSE_MS);
    replies.push({ ms, cpuMs: cpuMs(stage.pid()) - before });
  }
  const residentMb = memoryMb(stage.pid());
  await stage.crash();
  const [first, ...later] = replies;
  return {
    startMs: start.ms,
    startCpuMs: start.cpuMs,
    firstReplyMs: first!.ms,
    replyMs: median(later.map((reply) => reply.ms)),
    replyCpuMs: median(later.map((reply) => reply.cpuMs)),
    residentMb,
  };
}
