// Measures the built gateway beside OpenClaw and a bare bot, in turns. Linux only, since it reads /proc.
import { parseArgs } from "node:util";
import { compare, comparisonTable } from "./speed/comparison.ts";
import { CONTENDERS, type Contender, whyNoOpenClaw } from "./speed/contenders.ts";
import { isOffline, moveOffline } from "./speed/offline.ts";
import { type Figures, measureRound } from "./speed/round.ts";
import { countOf, exitOnSignals, figure, refuse } from "./stage/figures.ts";

const { values: flags } = parseArgs({
  options: {
    rounds: { type: "string", default: "3" },
    starts: { type: "string", default: "1" },
    idle: { type: "string", default: "20" },
    replies: { type: "string", default: "15" },
    chats: { type: "string", default: "60" },
    without: { type: "string", multiple: true, default: [] },
    json: { type: "boolean", default: false },
  },
});
const roundCount = countOf("rounds", flags.rounds);
const sizes = {
  starts: countOf("starts", flags.starts),
  idleSeconds: countOf("idle", flags.idle, 0),
  replies: countOf("replies", flags.replies),
  chats: countOf("chats", flags.chats),
};
const leftOut = new Set(flags.without.flatMap((names) => names.toLowerCase().split(",")));
for (const name of leftOut) {
  if (name !== "openclaw" && name !== "floor") refuse(`--without takes openclaw or floor, not "${name}".`);
}
exitOnSignals();

async function obstacleToOpenClaw() {
  const reason = whyNoOpenClaw();
  if (reason || isOffline()) return reason;
  await moveOffline();
  return "it must be kept off the network, and `unshare --net` or `ip` does not work here";
}

const obstacle = leftOut.has("openclaw") ? undefined : await obstacleToOpenClaw();
const notes = obstacle ? [`OpenClaw is left out: ${obstacle}. docs/performance.md says how to set it up.`] : [];
if (obstacle) leftOut.add("openclaw");

const names = (Object.keys(CONTENDERS) as Contender[]).filter((name) => !leftOut.has(name));
const rounds: Partial<Record<Contender, Figures[]>> = {};
for (let round = 1; round <= roundCount; round++) {
  for (const name of names) {
    const figures = await measureRound(CONTENDERS[name], sizes);
    (rounds[name] ??= []).push(figures);
    const brief = Object.entries(figures).map(([key, value]) => `${key} ${figure(value)}`);
    console.error(`Round ${round} of ${roundCount}, ${name}: ${brief.join("; ")}`);
  }
}

const measures = compare(rounds);
if (flags.json) console.log(JSON.stringify({ node: process.version, sizes, measures, rounds, notes }, null, 2));
else console.log([comparisonTable(measures), ...notes].join("\n\n"));
