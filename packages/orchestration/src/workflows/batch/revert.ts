// Takes a unit off the integration branch together with those built on it, by new commits: all of them, or none.
import { ToolError } from "@switchyard/agent";
import type { Repository } from "@switchyard/tools";
import { branchOf, inPaths, messageOf, recordOf } from "./record.ts";

export interface Reversal {
  /** The batch's run, or its branch. */
  run: string;
  unit: string;
  key: string;
}

export async function revert(
  repository: Repository,
  { run, unit, key }: Reversal,
): Promise<{ commit: string; check: string; report: string }> {
  const branch = branchOf(run);
  const start = await repository.commitAt(`refs/heads/${branch}`);
  if (!start) throw new ToolError(`The repository has no branch ${branch}. Name one that a batch made, or its run.`);
  const record = await recordOf(repository, branch, start);
  const merges = record.filter(({ fields }) => fields.Unit !== undefined);
  const name = unit.trim().toLowerCase();
  const concerned = merges.filter(
    ({ fields }) => fields.Unit === name || fields["Builds-On"]?.split(" ").includes(name),
  );
  if (concerned.length === 0) {
    const names = merges.map(({ fields }) => fields.Unit).toReversed();
    throw new ToolError(`No unit "${unit}" was merged into ${branch}. Its units are: ${names.join(", ") || "none"}.`);
  }

  const check = merges[0]?.fields.Check ?? "";
  const done = (names: (string | undefined)[]): string => `Reverted on ${branch}: ${names.join(", ")}.`;
  const own = record.filter(({ fields }) => fields.Step === key);
  if (own[0]) return { commit: own[0].id, check, report: done(own.map(({ fields }) => fields.Reverts).toReversed()) };

  const standing = concerned.filter(({ fields }) => !record.some((entry) => entry.fields.Reverts === fields.Unit));
  if (standing.length === 0) throw new ToolError(`${name} has already been reverted on ${branch}.`);
  let tip = start;
  for (const merge of standing) {
    const { Unit } = merge.fields;
    const undone = await repository.revert(
      tip,
      merge,
      messageOf(`Revert ${Unit}`, branch, { Step: key, Reverts: Unit }),
    );
    if ("conflicts" in undone) {
      throw new ToolError(
        `Reverting ${Unit} conflicts with later work in ${inPaths(undone.conflicts)}, so nothing was reverted. ` +
          `To do it by hand: git revert -m 1 ${standing.map(({ id }) => id).join(" ")}`,
      );
    }
    tip = undone.commit;
  }
  await repository.moveBranch(branch, start, tip);
  return { commit: tip, check, report: done(standing.map(({ fields }) => fields.Unit)) };
}
