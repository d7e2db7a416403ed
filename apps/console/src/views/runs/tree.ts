import type { RunDetail } from "@switchyard/protocol";

export interface TreeNode {
  run: RunDetail;
  depth: number;
  /** It, or a run under it, has not ended. */
  isLive: boolean;
}

/** Each run, followed by those under it. A run whose parent is not in the list stands at the top. */
export function depthFirst(runs: RunDetail[]): TreeNode[] {
  const ids = new Set<string | null>(runs.map(({ id }) => id));
  const children = new Map<string | null, RunDetail[]>();
  for (const run of runs) {
    const parentId = ids.has(run.parentId) ? run.parentId : null;
    children.set(parentId, [...(children.get(parentId) ?? []), run]);
  }
  function under(parentId: string | null, depth: number): TreeNode[] {
    return (children.get(parentId) ?? []).flatMap((run) => {
      const below = under(run.id, depth + 1);
      return [{ run, depth, isLive: run.endedAt === null || below.some(({ isLive }) => isLive) }, ...below];
    });
  }
  return under(null, 0);
}

export function descendantsOf(runs: RunDetail[], id: string): RunDetail[] {
  return runs.filter(({ parentId }) => parentId === id).flatMap((child) => [child, ...descendantsOf(runs, child.id)]);
}
