// Usage: npm run crash -- [--kills 1000] [--seed 1] [--store postgres] [--parallel 2] [--keep] [--break NAME]
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { errorMessage } from "@switchyard/protocol";
import { startPostgres } from "@switchyard/testkit";
import { BREAKS, type ProofOptions, prove } from "./proof.ts";
import { Report } from "./report.ts";

const MAX_SHOWN = 20;
const PROGRESS_MS = 15_000;

function readOptions(): ProofOptions {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    options: { kills: text, seed: text, parallel: text, store: text, break: text, keep: { type: "boolean" } },
  });
  const count = (name: "kills" | "seed" | "parallel", usual: number, least: number, most: number): number => {
    const value = Number(values[name] ?? usual);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`--${name} must be a whole number from ${least} to ${most}.`);
  };
  const choice = <Name extends string>(name: "store" | "break", names: Name[]): Name | undefined => {
    const value = values[name] as Name | undefined;
    if (value === undefined || names.includes(value)) return value;
    throw new Error(`--${name} must be one of: ${names.join(", ")}.`);
  };
  const options = {
    kills: count("kills", 1000, 1, 1_000_000),
    seed: count("seed", 1, 0, 2 ** 32),
    parallel: count("parallel", 2, 1, 16),
    store: choice("store", ["sqlite", "postgres"]) ?? "sqlite",
    break: choice("break", Object.keys(BREAKS) as (keyof typeof BREAKS)[]),
    evidence: { folder: join(tmpdir(), `switchyard-crash-${process.pid}`), keepsAll: values.keep ?? false },
  };
  if (options.break && options.store !== "sqlite") throw new Error("--break works on SQLite. Leave --store out.");
  return options;
}

/** Gives the exit status. */
async function run(options: ProofOptions): Promise<number> {
  const { kills, seed, store } = options;
  await using server = store === "postgres" && !process.env.TEST_POSTGRES_URL ? await startPostgres() : undefined;
  if (server) process.env.TEST_POSTGRES_URL = server.url;
  const began = Date.now();
  const seconds = () => Math.round((Date.now() - began) / 1000);
  console.log(`${kills} kills on ${store}, with seed ${seed}`);
  const report = new Report();
  const progress = setInterval(() => {
    const { kills: done, checkedKills, violations } = report;
    console.log(
      `${seconds()} s: ${done.total} of ${kills} kills, ${checkedKills} checked, ${violations.length} violations`,
    );
  }, PROGRESS_MS);

  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => {
      if (interruption.signal.aborted) return;
      interruption.abort(signal);
      clearInterval(progress);
      // At once, since whoever sent the signal may not wait for the homes to be cleared away.
      console.log(`\nInterrupted by ${signal}. The homes that were still at work are not checked.`);
      summarise(report, options, seconds());
    });
  }
  await prove({ ...options, signal: interruption.signal }, report);
  if (interruption.signal.aborted) return 128 + constants.signals[interruption.signal.reason as NodeJS.Signals];

  summarise(report, options, seconds());
  const { violations, gaps } = report;
  if (violations.length === 0 && gaps.length > 0) console.error(`The run proves too little: ${gaps.join("; ")}.`);
  return violations.length + gaps.length === 0 ? 0 : 1;
}

function summarise(report: Report, { seed, evidence }: ProofOptions, seconds: number): void {
  const { violations } = report;
  console.log(`\n${report.toString()}\nSeed ${seed}, ${seconds} s`);
  for (const { rule, evidence: what } of violations.slice(0, MAX_SHOWN)) console.error(`Violated: ${rule}: ${what}`);
  if (violations.length > 0 || evidence?.keepsAll) console.log(`The homes and logs are in ${evidence?.folder}`);
}

try {
  // A press that a kill left unanswered would keep the process waiting.
  process.exit(await run(readOptions()));
} catch (error) {
  console.error(errorMessage(error));
  process.exit(2);
}
