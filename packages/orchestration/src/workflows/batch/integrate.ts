// From the units' branches to one. Nothing here resolves a conflict: the unit is left out, and named.
import { ToolError } from "@switchyard/agent";
import type { Repository } from "@switchyard/tools";
import * as z from "zod";
import { owns, unitSchema } from "./plan.ts";
import { branchOf, inPaths, messageOf, recordOf } from "./record.ts";

const MAX_REASON_CHARS = 400;

/** A unit as the engine shows an item that has ended. One that changed nothing has no branch. */
export const endedUnitSchema = z.object({
  item: unitSchema,
  output: z.object({ base: z.string(), branch: z.string().nullable() }).nullish(),
  error: z.string().nullish(),
});
type EndedUnit = z.output<typeof endedUnitSchema>;

/** The commit that a unit starts at: the batch's own, with the work of those that it builds on. No reference moves. */
export async function baseOf(repository: Repository, start: string, builtOn: readonly EndedUnit[]): Promise<string> {
  let base = start;
  for (const { item, output } of builtOn) {
    if (!output) throw new ToolError(`it builds on ${item.name}, which failed.`);
    const tip = await tipOf(repository, output.branch ?? output.base);
    const merge = base === start ? { commit: tip } : await repository.merge(base, tip, `Build on ${item.name}`);
    if ("conflicts" in merge)
      throw new ToolError(`the units that it builds on conflict in ${inPaths(merge.conflicts)}.`);
    base = merge.commit;
  }
  return base;
}

export interface Integration {
  run: string;
  key: string;
  /** The branch that was checked out when the batch began. It may have moved since. */
  onto: string;
  check: string;
  units: readonly EndedUnit[];
}

/** The branch appears whole or not at all. A repeat finds it, and works out the same report from the same start. */
export async function integrate(
  repository: Repository,
  { run, key, onto, check, units }: Integration,
): Promise<{ branch: string; commit: string; report: string }> {
  const branch = branchOf(run);
  const made = await repository.commitAt(`refs/heads/${branch}`);
  const own = made ? (await recordOf(repository, branch, made)).filter(({ fields }) => fields.Step === key) : [];
  if (made && own.length === 0)
    throw new ToolError(`The branch ${branch} exists already. Rename or delete it, and rerun this step.`);
  const start = own.at(-1)?.firstParent ?? (await tipOf(repository, onto));

  let tip = start;
  /** For each unit that is in, all that it builds on, directly or not. */
  const taken = new Map<string, string[]>();
  const lines: string[] = [];
  for (const unit of units) {
    const { name, buildsOn } = unit.item;
    const beneath = [...new Set(buildsOn.flatMap((other) => [other, ...(taken.get(other) ?? [])]))];
    const fields = { Step: key, Unit: name, "Builds-On": beneath.join(" "), Check: check };
    const missing = buildsOn.find((other) => !taken.has(other));
    const outcome = missing
      ? { said: `LEFT OUT: it builds on ${missing}, which is not merged.${keptAt(unit)}` }
      : await mergeUnit(repository, tip, unit, messageOf(`Merge ${name}`, branch, fields));
    lines.push(`- ${name}: ${outcome.said}`);
    if (!outcome.commit) continue;
    taken.set(name, beneath);
    tip = outcome.commit;
  }

  if (tip === start) throw new ToolError(["There is nothing to merge, so no branch was made.", ...lines].join("\n"));
  if (!made) await repository.moveBranch(branch, "", tip);
  const report = [`${taken.size} of ${units.length} units are on the branch ${branch}.`, ...lines].join("\n");
  return { branch, commit: own[0]?.id ?? tip, report };
}

async function mergeUnit(
  repository: Repository,
  tip: string,
  unit: EndedUnit,
  message: string,
): Promise<{ said: string; commit?: string }> {
  const { item, output, error } = unit;
  if (!output) return { said: `FAILED: ${shortened(error ?? "")}` };
  if (!output.branch) return { said: "changed nothing.", commit: tip };
  const work = await repository.commitAt(output.branch);
  if (!work) return { said: `LEFT OUT: its branch ${output.branch} is gone.` };
  // A commit can be made without writing a file, so the sandbox alone does not hold a unit to its paths.
  const strays = (await repository.changedPaths(output.base, work)).filter((path) => !owns(item, path));
  if (strays.length > 0)
    return { said: `LEFT OUT: it changed ${inPaths(strays)}, which it does not own.${keptAt(unit)}` };
  const merge = await repository.merge(tip, work, message);
  if ("conflicts" in merge) return { said: `CONFLICT in ${inPaths(merge.conflicts)}.${keptAt(unit)}` };
  return { said: "merged.", commit: merge.commit };
}

async function tipOf(repository: Repository, reference: string): Promise<string> {
  const commit = await repository.commitAt(reference);
  if (commit) return commit;
  throw new ToolError(`${reference} is no longer in the repository. Restore it, and rerun this step.`);
}

function keptAt({ output }: EndedUnit): string {
  return output?.branch ? ` Its work is on ${output.branch}.` : "";
}

/** A check says what went wrong at the end. */
function shortened(reason: string): string {
  const line = reason.replace(/\s+/g, " ").trim();
  return line.length > MAX_REASON_CHARS ? `…${line.slice(-MAX_REASON_CHARS).toWellFormed()}` : line;
}
