// Measures the built gateway under a crowd, in a large home, and over a long run. Linux only, since it reads /proc.
import { parseArgs } from "node:util";
import { crowd } from "./scale/crowd.ts";
import { endurance } from "./scale/endurance.ts";
import { largeHome } from "./scale/large-home.ts";
import { countOf, exitOnSignals, refuse } from "./stage/figures.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    conversations: { type: "string", default: "2000" },
    messages: { type: "string", default: "1000000" },
    agents: { type: "string", default: "1000" },
    bindings: { type: "string", default: "10000" },
    rounds: { type: "string", default: "7" },
    turns: { type: "string", default: "100000" },
    "default-retention": { type: "boolean", default: false },
    json: { type: "boolean", default: false },
  },
});
const conversations = countOf("conversations", flags.conversations);
const home = {
  messages: countOf("messages", flags.messages, 100),
  agents: countOf("agents", flags.agents),
  bindings: countOf("bindings", flags.bindings),
};
const rounds = countOf("rounds", flags.rounds);
const turns = countOf("turns", flags.turns, 1000);

const PARTS: Record<string, () => Promise<{ text: string; isMet: boolean }>> = {
  crowd: () => crowd(conversations),
  "large-home": () => largeHome(home, rounds),
  endurance: () => endurance(turns, flags["default-retention"]),
};
const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
for (const name of names) {
  if (!Object.hasOwn(PARTS, name)) refuse(`There is no part "${name}". Name any of: ${Object.keys(PARTS).join(", ")}.`);
}
exitOnSignals();

const results: Record<string, object> = {};
for (const name of names) {
  const { text, ...result } = await PARTS[name]!();
  results[name] = result;
  if (!flags.json) console.log(`${text}\n`);
  if (!result.isMet) process.exitCode = 1;
}
if (flags.json) console.log(JSON.stringify(results, null, 2));
