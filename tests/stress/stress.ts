// One round on a real gateway process, under an unreliable courier and kill -9.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startYard, type Yard } from "@switchyard/testkit";
import { build } from "esbuild";
import { withAgents } from "../home.fixture.ts";
import { Count, growthFaults, type PromptSizes } from "./count.ts";
import { type Cast, MAX_OPEN_QUESTIONS, maxQuestionsOf, play } from "./players.ts";
import { seeded } from "./random.ts";

const LOOK_MS = 50;
/** With so many receipt timeouts gone by and no new chain or phase, the round is stuck. */
const STUCK_AFTER_TIMEOUTS = 30;
const MIN_STUCK_MS = 60_000;
const PAGE = 500;
/** A run in which one of these never happened has not tested it. */
const MISHAPS = ["timed_out", "resent", "reinstated", "folded"];

export interface StressOptions {
  seed: number;
  chains: number;
  /** With the lead and the assistant. */
  agents: number;
  kills: number;
  /** How many seconds an attempt waits for its receipt. */
  timeout: number;
}

export interface StressReport {
  faults: string[];
  completed: number;
  turns: number;
  resumed: number;
  /** By the gateway's own log. They show that the courier did harm, and are no part of the count. */
  deliveryEvents: Record<string, number>;
  promptBytes: PromptSizes;
}

export async function stress(options: StressOptions, tell: (line: string) => void = () => {}): Promise<StressReport> {
  const { seed, chains, agents } = options;
  const cast: Cast = { seed, chains, members: Array.from({ length: agents - 2 }, (_, index) => `member${index + 1}`) };
  const count = new Count();
  using _program = await useStressGateway();
  await using yard = await startYard({ start: false, config: false });
  configure(yard, cast, options);
  yard.model.script = (request) => {
    // The yard would keep them all.
    yard.model.requests.length = 0;
    yard.events.length = 0;
    count.see(request);
    return play(cast, request);
  };

  let starts = 0;
  const startAfresh = async (): Promise<void> => {
    await yard.crash();
    starts++;
    yard.env.COURIER_SEED = `${seed} courier ${starts}`;
    yard.configure((config) => {
      config.models.providers.stub.apiKey = `stub-key-of-start-${starts}`;
    });
    await yard.start();
  };
  await startAfresh();
  const { id } = await yard.call("rounds.start", {
    topic: "Does every message arrive, once?",
    lead: "lead",
    assistant: "aide",
    members: cast.members,
    maxQuestions: maxQuestionsOf(cast),
    maxOpenQuestions: MAX_OPEN_QUESTIONS,
    deadlineSeconds: 1_000_000,
  });

  for (const point of killPoints(options)) {
    if (await closesBefore(yard, count, options, point)) break;
    tell(`kill -9 at chain ${count.completed}`);
    await startAfresh();
  }
  await closesBefore(yard, count, options, Infinity);
  const resultNow = async (): Promise<string> => (await yard.call("rounds.get", { id })).result ?? "";
  const results = [await resultNow()];
  await startAfresh();
  await yard.idle();
  results.push(await resultNow());

  const deliveryEvents = await tallyDeliveryEvents(yard, id);
  const promptBytes = count.promptSizes();
  const faults = [
    ...count.faults(chains, results),
    ...growthFaults(promptBytes),
    ...MISHAPS.flatMap((kind) => (deliveryEvents[kind] ? [] : `no attempt was ${kind}, so the run proves too little`)),
  ];
  const { completed, turns, resumed } = count;
  return { faults, completed, turns, resumed, deliveryEvents, promptBytes };
}

/** Bundles gateway.ts, inside the checkout where it finds better-sqlite3, and has yards start that. */
async function useStressGateway(): Promise<Disposable> {
  const cache = join(import.meta.dirname, "../../node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "stress-"));
  const outfile = join(folder, "gateway.mjs");
  await build({
    entryPoints: [join(import.meta.dirname, "gateway.ts")],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: ["better-sqlite3"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    logLevel: "error",
  });
  const usual = process.env.SWITCHYARD_BIN;
  process.env.SWITCHYARD_BIN = outfile;
  return {
    [Symbol.dispose]() {
      if (usual === undefined) delete process.env.SWITCHYARD_BIN;
      else process.env.SWITCHYARD_BIN = usual;
      rmSync(folder, { recursive: true });
    },
  };
}

function configure(yard: Yard, { members }: Cast, { timeout }: StressOptions): void {
  yard.env.COURIER_TIMEOUT_MS = String(timeout * 1000);
  yard.configure((config) => {
    withAgents(Object.fromEntries(["lead", "aide", ...members].map((name) => [name, {}])))(config, yard);
    config.agents.defaults.budget = { project: { steps: "unlimited", usd: "unlimited" }, day: { usd: "unlimited" } };
    config.logging = { level: "warn" };
    config.rounds = {
      receiptTimeoutSeconds: timeout,
      inspectSeconds: timeout / 5,
      remindSeconds: timeout,
      // On a slow machine nobody is to be excused.
      maxReminders: 1000,
    };
  });
}

/** Numbers of completed chains, one in each equal stretch of the round. */
function killPoints({ seed, chains, kills }: StressOptions): number[] {
  const random = seeded(`${seed} kills`);
  return Array.from({ length: kills }, (_, index) => Math.ceil(((index + random()) * chains) / kills));
}

/** Waits until so many chains are complete, or the round has closed. Throws if it is stuck. */
async function closesBefore(yard: Yard, count: Count, { timeout }: StressOptions, chains: number): Promise<boolean> {
  const patienceMs = Math.max(MIN_STUCK_MS, STUCK_AFTER_TIMEOUTS * timeout * 1000);
  let progress = { mark: "", at: 0 };
  while (count.completed < chains) {
    const { id, phase } = (await yard.call("rounds.list", {}))[0]!;
    if (phase === "closed") return true;
    const [request] = await yard.call("approvals.list", {});
    if (request) throw new Error(`The round waits for a person: ${JSON.stringify(request)}`);
    const mark = `${phase}, after ${count.completed} chains`;
    if (mark !== progress.mark) progress = { mark, at: Date.now() };
    if (Date.now() - progress.at > patienceMs) {
      const { lacks } = await yard.call("rounds.get", { id });
      throw new Error(`The round is stuck in ${mark}. It lacks: ${lacks.join("; ")}.\n${yard.log()}`);
    }
    await sleep(LOOK_MS);
  }
  return false;
}

async function tallyDeliveryEvents(yard: Yard, id: number): Promise<Record<string, number>> {
  const upTo = (await yard.call("roundExport.begin", { id })).upTo.deliveries;
  const tally: Record<string, number> = {};
  for (let after = 0; after < upTo; ) {
    for (const { kind, attempt, seq } of await yard.call("roundExport.deliveries", { id, after, upTo, limit: PAGE })) {
      const name = kind === "registered" && attempt > 1 ? "resent" : kind;
      tally[name] = (tally[name] ?? 0) + 1;
      after = seq;
    }
    // The admin socket takes 200 requests a second.
    await sleep(5);
  }
  return tally;
}
