// Usage: npm run stress:rounds -- [--seed 1] [--chains 10000] [--agents 40] [--kills 20] [--timeout 10]
import { parseArgs } from "node:util";
import { MAX_ROUND_MEMBERS } from "@switchyard/protocol";
import { MAX_GROWTH } from "./count.ts";
import { type StressOptions, stress } from "./stress.ts";

const MAX_FAULTS_SHOWN = 20;

function readOptions(): StressOptions {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { seed: text, chains: text, agents: text, kills: text, timeout: text } });
  const read = (name: keyof StressOptions, usual: number, least: number, most: number): number => {
    const value = Number(values[name] ?? usual);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`--${name} must be a whole number from ${least} to ${most}.`);
  };
  const chains = read("chains", 10_000, 250, 1_000_000);
  // Work that five kills in a row interrupt is given up by design, so kills keep their distance.
  const mostKills = Math.floor(chains / 100);
  return {
    seed: read("seed", 1, 0, 2 ** 32),
    chains,
    agents: read("agents", 40, 4, MAX_ROUND_MEMBERS + 2),
    kills: read("kills", Math.min(20, mostKills), 0, mostKills),
    timeout: read("timeout", 10, 1, 600),
  };
}

const options = readOptions();
const began = Date.now();
const seconds = (): number => Math.round((Date.now() - began) / 1000);
console.log(options);
const { faults, ...figures } = await stress(options, (line) => console.log(`${seconds()} s: ${line}`));
const { early, late } = figures.promptBytes;
console.log(figures);
console.log(
  `The prompt at the last chain is ${(late / early).toFixed(2)} times that at the 100th (limit ${MAX_GROWTH}).`,
);
for (const fault of faults.slice(0, MAX_FAULTS_SHOWN)) console.error(`Fault: ${fault}`);
console.log(`${faults.length} faults, in ${seconds()} s.`);
process.exitCode = faults.length > 0 ? 1 : 0;
