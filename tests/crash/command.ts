// Usage: npm run crash -- [--kills 1000] [--seed 1] [--store postgres] [--parallel 2] [--keep] [--break NAME]
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { errorMessage } from "@switchyard/protocol";
import { startPostgres } from "@switchyard/testkit";
import { BREAKS, type ProofOptions, prove } from "./proof.ts";

const MAX_SHOWN = 20;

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

async function run(options: ProofOptions): Promise<boolean> {
  const { kills, seed, store, evidence } = options;
  await using server = store === "postgres" && !process.env.TEST_POSTGRES_URL ? await startPostgres() : undefined;
  if (server) process.env.TEST_POSTGRES_URL = server.url;
  const began = Date.now();
  const seconds = () => Math.round((Date.now() - began) / 1000);
  console.log(`${kills} kills on ${store}, with seed ${seed}`);
  const report = await prove({
    ...options,
    onProgress: (now) => console.log(`${seconds()} s: ${now.kills.total} kills, ${now.violations.length} violations`),
  });

  const { violations, gaps } = report;
  console.log(`\n${report.toString()}\nSeed ${seed}, ${seconds()} s`);
  for (const { rule, evidence: what } of violations.slice(0, MAX_SHOWN)) console.error(`Violated: ${rule}: ${what}`);
  if (violations.length > 0 || evidence?.keepsAll) console.log(`The homes and logs are in ${evidence?.folder}`);
  if (violations.length === 0 && gaps.length > 0) console.error(`The run proves too little: ${gaps.join("; ")}.`);
  return violations.length + gaps.length === 0;
}

try {
  // A press that a kill left unanswered would keep the process waiting.
  process.exit((await run(readOptions())) ? 0 : 1);
} catch (error) {
  console.error(errorMessage(error));
  process.exit(2);
}
