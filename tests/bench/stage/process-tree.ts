// What a process and all its descendants use, from /proc.
import { readdirSync, readFileSync } from "node:fs";

const MS_PER_TICK = 10;

/** A process may end between two looks, and then counts for nothing. */
function orElse<Value>(fallback: Value, look: () => Value) {
  try {
    return look();
  } catch {
    return fallback;
  }
}

const read = (path: string) => orElse("", () => readFileSync(`/proc/${path}`, "utf8"));
const list = (path: string) => orElse([], () => readdirSync(`/proc/${path}`));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function statOf(pid: number) {
  const fields = read(`${pid}/stat`).split(") ").at(-1)!.split(" ").map(Number);
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = fields.slice(11);
  return { parent: fields[1], ownTicks: user + system, endedChildTicks: childUser + childSystem };
}

export function treeOf(root: number) {
  const pids = list("").map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, statOf(pid).parent]));
  const tree = [root];
  for (const member of tree) tree.push(...pids.filter((pid) => parents.get(pid) === member));
  return tree;
}

/** `VmRSS` is what is resident now, and `VmHWM` the most that ever was. */
export function memoryMb(root: number, field: "VmRSS" | "VmHWM" = "VmRSS") {
  const line = new RegExp(`${field}:\\s+(\\d+)`);
  return sum(treeOf(root).map((pid) => Number(line.exec(read(`${pid}/status`))?.[1] ?? 0))) / 1024;
}

export function cpuMs(root: number) {
  return sum(treeOf(root).map(cpuMsOfOne));
}

/** The scheduler counts nanoseconds, but forgets a thread that has ended. The ticks are coarse, and forget nothing. */
function cpuMsOfOne(pid: number) {
  const nanoseconds = list(`${pid}/task`).map((thread) =>
    Number(read(`${pid}/task/${thread}/schedstat`).split(" ")[0]),
  );
  const { ownTicks, endedChildTicks } = statOf(pid);
  return Math.max(sum(nanoseconds) / 1e6, ownTicks * MS_PER_TICK) + endedChildTicks * MS_PER_TICK;
}

export function openFiles(root: number) {
  return sum(treeOf(root).map((pid) => list(`${pid}/fd`).length));
}

export function killTree(root: number) {
  for (const pid of treeOf(root)) orElse(false, () => process.kill(pid, "SIGKILL"));
}
