// The integration branch is its own record: each commit says in trailers what it is, and which step made it.
import { shortId } from "@switchyard/runtime";
import type { Repository } from "@switchyard/tools";

const BRANCH_PREFIX = "batch-";

type Field = "Step" | "Unit" | "Builds-On" | "Check" | "Reverts";
export type Entry = Awaited<ReturnType<Repository["commitsSaying"]>>[number] & {
  fields: Partial<Record<Field, string>>;
};

/** From a run's id, the end of that, or the branch itself. */
export function branchOf(runOrBranch: string): string {
  return BRANCH_PREFIX + shortId(runOrBranch.trim().toLowerCase().replace(BRANCH_PREFIX, ""));
}

/** Values are JSON, so that none can pass for a line of its own. */
export function messageOf(subject: string, branch: string, fields: Entry["fields"]): string {
  const trailers = Object.entries(fields).map(([name, value]) => `Batch-${name}: ${JSON.stringify(value)}`);
  return [subject, "", `Batch: ${branch}`, ...trailers].join("\n");
}

/** The newest first. Those of an earlier batch, which the branch may have begun from, are left out. */
export async function recordOf(repository: Repository, branch: string, tip: string): Promise<Entry[]> {
  const commits = await repository.commitsSaying(`Batch: ${branch}`, tip);
  return commits.map((commit) => {
    const trailers = [...commit.message.matchAll(/(?<=\n)Batch-([\w-]+): ("[^\n]*")/g)];
    const fields = trailers.map(([, name, value = ""]) => [name, JSON.parse(value) as string]);
    return { ...commit, fields: Object.fromEntries(fields) as Entry["fields"] };
  });
}

export function inPaths(conflicts: readonly string[]): string {
  const shown = conflicts.slice(0, 10).join(", ") || "a renamed folder";
  return conflicts.length > 10 ? `${shown} and ${conflicts.length - 10} more` : shown;
}
