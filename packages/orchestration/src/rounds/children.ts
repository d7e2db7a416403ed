// A participant's children support it locally: there are few of them, and it reads their results before it speaks.
import type { Run, Tables, Transaction } from "@switchyard/store";

export const MAX_CHILDREN = 3;

/** Enough to reach back over one step's results to its calls. */
const STEP_ENTRIES = 100;

/** Those of its turns that have ended, at any depth. */
export async function childrenUsed(tables: Tables, space: string, name: string): Promise<number> {
  return Number((await tables.marks.get(space, markOf(name))) ?? 0);
}

export async function countChildren(tx: Transaction, space: string, turn: Run): Promise<void> {
  const { length } = (await tx.runs.tree(turn.rootId)).filter(({ kind }) => kind === "child");
  if (length === 0) return;
  await tx.marks.set(space, { [markOf(turn.agentId)]: String((await childrenUsed(tx, space, turn.agentId)) + length) });
}

export async function unabsorbedBy(tables: Tables, turn: Run): Promise<boolean> {
  const children = await childrenOf(tables, turn);
  if (children.length === 0) return false;
  if (children.some(({ endedAt }) => endedAt === null)) return true;
  if ((await tables.inputs.countUntaken([turn.id])) > 0) return true;
  // What the model wrote in the very step that delegated was written without the result.
  const entries = await tables.sessionsOf(turn.agentId).last(turn.sessionKey, STEP_ENTRIES);
  const step = entries.findLast(({ message }) => message.role === "assistant")?.message;
  const callIds = step?.role === "assistant" ? step.toolCalls.map(({ id }) => id) : [];
  return children.some(({ terms }) => terms.awaitedBy !== undefined && callIds.includes(terms.awaitedBy));
}

async function childrenOf(tables: Tables, { id, rootId }: Run): Promise<Run[]> {
  return (await tables.runs.tree(rootId)).filter(({ parentId, kind }) => parentId === id && kind === "child");
}

function markOf(name: string): string {
  return `children ${name}`;
}
