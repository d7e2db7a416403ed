// Which paths a task owns, and that no two live writers own the same.
import { realpathSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Run, RunTerms, Transaction } from "@switchyard/store";

export class OverlapError extends ToolError {}

/** Relative to `folder`, with no dots and no trailing slash. Empty for the folder itself. */
export function plainPath(given: string, folder: string): string {
  const path = (isAbsolute(given) ? relative(folder, given) : given).replace(/(^|\/)\*\*?(\/\*)?$/, "");
  const plain = posix.normalize(path || ".").replace(/\/$/, "");
  if (plain === ".." || plain.startsWith("../") || /[*?\0]/.test(plain)) {
    throw new ToolError(`"${given}" is not a file or folder inside the workspace. Name one, without a pattern.`);
  }
  return plain === "." ? "" : plain;
}

export function holds(outer: string, inner: string): boolean {
  return outer === "" || inner === outer || inner.startsWith(`${outer}/`);
}

/** A run's own ancestors do not count: they have handed those paths down. */
export async function refuseOverlap(tx: Transaction, agent: AgentConfig, terms: RunTerms, parent?: Run): Promise<void> {
  const wanted = placesOf(agent, terms);
  if (wanted.length === 0) return;
  const live = await tx.runs.live();
  const ancestors = new Set<string>();
  for (let run = parent; run; run = live.find(({ id }) => id === run?.parentId)) ancestors.add(run.id);

  for (const other of live.filter(({ id, agentId }) => agentId === agent.id && !ancestors.has(id))) {
    const taken = placesOf(agent, other.terms);
    const index = wanted.findIndex((place) => taken.some((held) => holds(held, place) || holds(place, held)));
    if (index < 0) continue;
    throw new OverlapError(
      `The owned path "${terms.ownedPaths?.[index] || "."}" overlaps one of another live task. Nothing was started. ` +
        "Give each task paths of its own, or run one after the other. A task that names none takes over its " +
        "parent's; for one that only reads, give ownedPaths: [].",
    );
  }
}

/** Links are followed and letter case is ignored, so that two names for one place are seen to be one. */
function placesOf({ workspace }: AgentConfig, { ownedPaths = [], folder = "" }: RunTerms): string[] {
  return ownedPaths.map((path) =>
    followed(join(workspace, folder, path))
      .normalize("NFKC")
      .toLowerCase(),
  );
}

function followed(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = posix.dirname(path);
    return parent === path ? path : join(followed(parent), posix.basename(path));
  }
}
