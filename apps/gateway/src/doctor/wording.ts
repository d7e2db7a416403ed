import { isAbsolute, relative } from "node:path";

const MAX_NAMED = 8;

export function listOf(names: readonly string[]): string {
  const named = names.slice(0, MAX_NAMED).join(", ");
  return names.length > MAX_NAMED ? `${named} and ${names.length - MAX_NAMED} more` : named;
}

export function agentNames(agents: readonly { id: string }[]): string {
  return `${agents.length === 1 ? "agent" : "agents"} ${listOf(agents.map(({ id }) => id))}`;
}

/** Short for what is inside the home. */
export function shortPath(home: string, path: string): string {
  const inside = relative(home, path);
  return inside === "" || inside.startsWith("..") || isAbsolute(inside) ? path : inside;
}

export function size(bytes: number): string {
  if (bytes >= 2 ** 30) return `${(bytes / 2 ** 30).toFixed(1)} GB`;
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MB` : `${Math.round(bytes / 2 ** 10)} kB`;
}
