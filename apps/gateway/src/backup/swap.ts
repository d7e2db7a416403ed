// Moves a verified backup into its home. That takes many renames, so a plan is stored first, and after a kill the next
// start or restore makes the renames that are left. Call these only with the home's lock.
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { errorMessage } from "@switchyard/protocol";
import { BACKUPS_FOLDER } from "@switchyard/store";
import * as z from "zod";
import { PLAN_FILE } from "../restore-plan.ts";
import { BackupError, isPlainPath, SCRATCH_PREFIX, stampOf } from "./format.ts";
import { syncToDisk } from "./sync.ts";

const pathInHome = z.string().refine(isPlainPath);

const planSchema = z.object({
  /** Holds what has yet to arrive. */
  scratch: pathInHome.startsWith(SCRATCH_PREFIX),
  /** Null when nothing leaves. */
  aside: pathInHome.nullable(),
  leaving: z.array(pathInHome),
});
type Plan = z.infer<typeof planSchema>;

type Move = [from: string, to: string];

/** Gives the folder that has what the home held. The old store's write-ahead log goes there with it. */
export function swapIn(home: string, scratch: string, held: string[]): string | null {
  const arriving = readdirSync(scratch);
  const leaving = readdirSync(home).filter((name) => held.includes(name) || arriving.includes(name));
  const aside = leaving.length > 0 ? newAsideFolder(home) : null;
  const plan = { scratch: relative(home, scratch), aside: aside && relative(home, aside), leaving };
  storePlan(home, plan);
  const done: Move[] = [];
  try {
    for (const move of movesLeft(home, plan)) {
      renameSync(...move);
      done.unshift(move);
    }
  } catch (error) {
    for (const [from, to] of done) renameSync(to, from);
    dropPlan(home);
    throw error;
  }
  dropPlan(home);
  return aside;
}

/** Gives the words in which to tell the operator. */
export function finishSwap(home: string): string {
  const file = join(home, PLAN_FILE);
  try {
    const plan = planSchema.parse(JSON.parse(readFileSync(file, "utf8")));
    for (const move of movesLeft(home, plan)) renameSync(...move);
    dropPlan(home);
    rmSync(join(home, plan.scratch), { recursive: true });
    const former = plan.aside ? ` What the home held before it is in ${join(home, plan.aside)}.` : "";
    return `A restore had been cut off, and was now finished.${former}`;
  } catch (error) {
    throw new BackupError(
      `A restore was cut off, and cannot be finished (${errorMessage(error)}). Delete ${file}, and run ` +
        `"switchyard restore --replace FILE" again. What was moved aside is in ${join(home, BACKUPS_FOLDER)}.`,
    );
  }
}

/** Read off the disk, so it is right however far an earlier try came. */
function movesLeft(home: string, { scratch, aside, leaving }: Plan): Move[] {
  const arriving = readdirSync(join(home, scratch));
  const isIn = (folder: string, name: string): boolean =>
    lstatSync(join(home, folder, name), { throwIfNoEntry: false }) !== undefined;
  const yetToLeave = aside ? leaving.filter((name) => isIn(".", name) && !isIn(aside, name)) : [];
  // Such as a configuration that somebody wrote on finding none.
  const madeSince = arriving.filter((name) => isIn(".", name) && !yetToLeave.includes(name));
  return [
    ...(aside ? movesOf(yetToLeave, home, join(home, aside)) : []),
    ...(madeSince.length > 0 ? movesOf(madeSince, home, newAsideFolder(home)) : []),
    ...movesOf(arriving, join(home, scratch), home),
  ];
}

function movesOf(names: string[], from: string, to: string): Move[] {
  return names.map((name) => [join(from, name), join(to, name)]);
}

function newAsideFolder(home: string): string {
  const prefix = join(home, BACKUPS_FOLDER, `replaced-${stampOf(new Date())}-`);
  mkdirSync(dirname(prefix), { recursive: true, mode: 0o700 });
  return mkdtempSync(prefix);
}

/** Drafted in the scratch folder, so that a kill leaves no half-written file in the home. */
function storePlan(home: string, plan: Plan): void {
  const draft = join(home, plan.scratch, PLAN_FILE);
  writeFileSync(draft, `${JSON.stringify(plan)}\n`, { mode: 0o600, flush: true });
  syncToDisk(dirname(draft));
  renameSync(draft, join(home, PLAN_FILE));
  syncToDisk(home);
}

/** The renames reach the disk first. */
function dropPlan(home: string): void {
  syncToDisk(home);
  rmSync(join(home, PLAN_FILE));
  syncToDisk(home);
}
