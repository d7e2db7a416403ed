// A long run at the gateway's own speed, in which people come, talk a while and never return.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "@switchyard/testkit";
import { PAUSE_MS } from "../speed/round.ts";
import { figure, table } from "../stage/figures.ts";
import { memoryMb, openFiles } from "../stage/process-tree.ts";
import { FIRST_BOT, FIRST_CHAT, openStage, type Place, type Stage } from "../stage/stage.ts";
import { settingsWithBots, switchyard } from "../stage/switchyard.ts";
import { storeSize } from "./store-size.ts";

const FULL_SIZE = 100_000;
const SAMPLES = 20;
const BOTS = 20;
/** A chat gets one answer a second, so this many allow more turns a second than the gateway can do. */
const CHATS_AT_ONCE = 500;
const TURNS_PER_CHAT = 5;
const ALLOWED_GROWTH = 1.1;
const PROBE = ["--expose-gc", "--import", new URL("heap-probe.mjs", import.meta.url).href];

/** By default these grow with the traffic, on purpose. */
const BOUNDED_BY: Record<string, string> = {
  inbox: "retention.inbox.max",
  sessions: "session.maintenance.maxEntries",
  messages: "session.maintenance.maxEntries",
};

type Sample = Awaited<ReturnType<typeof takeSample>>;

/** `slack` is what a count may differ by for no reason, such as a pooled connection more or less. */
const MEASURES: { key: Exclude<keyof Sample, "rows">; label: string; slack?: number }[] = [
  { key: "residentMb", label: "Resident, MB" },
  { key: "peakMb", label: "Peak resident so far, MB" },
  { key: "heapMb", label: "Live heap, MB" },
  { key: "openFiles", label: "Open files", slack: 16 },
  { key: "handles", label: "Handles and timers", slack: 16 },
  { key: "storeMb", label: "Store, MB" },
];

export async function endurance(turns: number, hasDefaultRetention: boolean) {
  const bounds = hasDefaultRetention ? undefined : boundsFor(turns);
  await using stage = await openStage((place) => setUp(place, bounds));
  await stage.start();

  const began = performance.now();
  const samples: Sample[] = [];
  let asked = 0;
  function askNext() {
    const chat = chatOf(asked++);
    return stage.telegram.ask(FIRST_BOT + (chat % BOTS), FIRST_CHAT + chat);
  }
  // Two messages that wait in one chat may share an answer, so a chat is asked again only in the next wave.
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const due = Math.round((turns * sample) / SAMPLES);
    while (asked < due) {
      const wave = Array.from({ length: Math.min(due - asked, CHATS_AT_ONCE) }, askNext);
      await stage.expecting("a wave's answers", Promise.all(wave));
    }
    samples.push(await takeSample(stage, asked));
    console.error(`${figure(asked)} turns: ${MEASURES.map(({ key }) => figure(samples.at(-1)![key])).join("; ")}`);
  }
  const seconds = (performance.now() - began) / 1000;

  const measures = MEASURES.map(({ key, label, slack }) => ({
    measure: key,
    label,
    ...trendOf(samples, (sample) => sample[key], slack),
  }));
  const growing = Object.keys(samples.at(-1)!.rows).filter(
    (name) => !trendOf(samples, ({ rows }) => rows[name] ?? 0, CHATS_AT_ONCE).levelsOff,
  );
  const rows = measures.map(({ label, early, late, levelsOff }) => [
    label,
    figure(early),
    figure(late),
    levelsOff ? "levels off" : "grows",
  ]);
  const text = [
    `${figure(turns)} turns in ${figure(seconds)} s, with ${bounds ? JSON.stringify(bounds) : "the default retention"}:`,
    table([["Measure", "Most in the second quarter", "Most in the last quarter", "Verdict"], ...rows]),
    ...growing.map((name) => `The table ${name} grows.${BOUNDED_BY[name] ? ` ${BOUNDED_BY[name]} bounds it.` : ""}`),
  ].join("\n\n");
  const isMet = measures.every(({ levelsOff }) => levelsOff);
  return { turns, seconds, bounds, measures, growing, samples, isMet, text };
}

/** The two bounds that the defaults lack. A shorter run also lowers the others in step, or it would never reach them. */
function boundsFor(turns: number) {
  const max = Math.round(Math.min(turns, FULL_SIZE) / 10);
  const lowered = turns < FULL_SIZE && { runs: { max }, deliveries: { max }, events: { max: 2 * max } };
  return {
    retention: { inbox: { max: Math.max(max, 1000) }, ...lowered },
    maintenance: { maxEntries: Math.max(Math.round(max / TURNS_PER_CHAT), CHATS_AT_ONCE) },
  };
}

function setUp(place: Place, bounds: ReturnType<typeof boundsFor> | undefined) {
  const settings = settingsWithBots(place, BOTS, 16);
  const session = { ...settings.session, maintenance: bounds?.maintenance };
  return switchyard(place, { ...settings, session, retention: bounds?.retention }, PROBE);
}

/** Each wave asks every chat of the current group once, and after some waves a new group takes over. */
function chatOf(turn: number) {
  return Math.floor(turn / (CHATS_AT_ONCE * TURNS_PER_CHAT)) * CHATS_AT_ONCE + (turn % CHATS_AT_ONCE);
}

async function takeSample(stage: Stage, turns: number) {
  await sleep(PAUSE_MS);
  const file = join(stage.home, "heap.json");
  process.kill(stage.pid(), "SIGUSR2");
  await eventually("the heap's size", () => existsSync(file));
  const inside: { heapMb: number; handles: number } = JSON.parse(readFileSync(file, "utf8"));
  rmSync(file);
  const { mb, rows } = storeSize(stage.home);
  // Read after the collection. Before it, the figure mostly tells how long ago the last one was.
  const resident = { residentMb: memoryMb(stage.pid()), peakMb: memoryMb(stage.pid(), "VmHWM") };
  return { turns, ...resident, ...inside, openFiles: openFiles(stage.pid()), storeMb: mb, rows };
}

/** Whatever grows in step with the turns doubles between these two quarters. */
function trendOf(samples: Sample[], valueOf: (sample: Sample) => number, slack = 0) {
  const mostIn = (quarter: number) =>
    Math.max(...samples.slice(((quarter - 1) * SAMPLES) / 4, (quarter * SAMPLES) / 4).map(valueOf));
  const [early, late] = [mostIn(2), mostIn(4)];
  return { early, late, levelsOff: late <= early * ALLOWED_GROWTH + slack };
}
