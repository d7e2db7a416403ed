// A whole run: as many bouts as the kills need.
import { join } from "node:path";
import { errorMessage } from "@switchyard/protocol";
import { Bout } from "./bout.ts";
import { check, type Rule } from "./checker.ts";
import { Report } from "./report.ts";
import { type Store, startWorld } from "./world.ts";

/** Each with the rule that it must be caught by. */
export const BREAKS = {
  "drop-repeat-mark": "no unmarked repeat",
  "forget-begun-calls": "no unsafe tool twice",
} satisfies Record<string, Rule>;

/** After 30 quick starts on one home the gateway spares Discord, which would reset its token. */
const KILLS_PER_BOUT = 25;
/** A run that has left something untested goes on with small bouts. */
const EXTRA_BOUTS = 8;
const KILLS_PER_EXTRA_BOUT = 6;

export interface ProofOptions {
  kills: number;
  seed: number;
  store: Store;
  /** How many bouts run side by side. */
  parallel: number;
  break?: keyof typeof BREAKS;
  /** Where the evidence of a bout goes: of one with a violation, or with `keepsAll` of each. */
  evidence?: { folder: string; keepsAll: boolean };
  /** Gives up the bouts under way, unchecked. */
  signal?: AbortSignal;
}

/** Begins no further bout after a violation. `report` can be read at any time. */
export async function prove(options: ProofOptions, report = new Report()): Promise<Report> {
  const goesOn = () => report.violations.length === 0 && !options.signal?.aborted;
  let bouts = 0;
  let killsLeft = options.kills;
  async function takeBouts(): Promise<void> {
    while (killsLeft > 0 && goesOn()) {
      const kills = Math.min(killsLeft, KILLS_PER_BOUT);
      killsLeft -= kills;
      await fight(++bouts, kills, options, report);
    }
  }
  await Promise.all(Array.from({ length: options.parallel }, takeBouts));
  for (let extra = 0; extra < EXTRA_BOUTS && goesOn() && report.gaps.length > 0; extra++) {
    await fight(++bouts, KILLS_PER_EXTRA_BOUT, options, report);
  }
  return report;
}

async function fight(number: number, kills: number, options: ProofOptions, report: Report): Promise<void> {
  const { seed, store, evidence, signal, break: broken } = options;
  await using world = await startWorld(store);
  const preloads = broken ? ["preload.cjs", "breaks.cjs"] : ["preload.cjs"];
  const requires = preloads.map((file) => `--require ${JSON.stringify(join(import.meta.dirname, file))}`);
  Object.assign(world.yard.env, { NODE_OPTIONS: requires.join(" "), CRASH_BREAK: broken });

  const bout = new Bout(world, `${seed} ${number}`, report, signal);
  const caught = () => (broken ? check(bout.logs).filter(({ rule }) => rule === BREAKS[broken]) : []);
  let violations = caught();
  let killed = 0;
  try {
    await bout.storm(() => ++killed < kills && caught().length === 0);
    violations = caught().length > 0 ? caught() : await bout.calm();
  } catch (error) {
    violations = [{ rule: "every message ends", evidence: `the run could not go on. ${errorMessage(error)}` }];
  }
  // Ctrl-C reaches the gateway too, whose end is then no violation.
  if (signal?.aborted) return;
  report.checkedKills += killed;
  report.noteLogs(bout.logs);
  report.violations.push(...violations.map((each) => ({ ...each, evidence: `bout ${number}, ${each.evidence}` })));
  if (evidence && (evidence.keepsAll || violations.length > 0))
    await bout.keepIn(join(evidence.folder, `bout-${number}`));
}
