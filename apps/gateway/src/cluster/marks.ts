// Proof that nodes share the agents' folders. Each leaves a file there under its id, which is new at every start,
// so neither equal paths nor a copied folder can pass for a shared one.
import { mkdir, readdir, realpath, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { type Config, MARKS_FOLDER } from "@switchyard/config";
import { HOUR_MS } from "@switchyard/protocol";

/** With this many agents' folders side by side, their parent is marked for them all. */
const CROWD = 10;
const STALE_MS = HOUR_MS;

export interface Unshared {
  folder: string;
  /** The nodes whose mark is not there. */
  nodeIds: string[];
}

/** As few folders as speak for every workspace and agentDir. */
export async function foldersToMark({ home, agents }: Config): Promise<string[]> {
  const usual = join(home, "agents");
  const folders = [...agents.values()].flatMap(({ workspace, agentDir }) => [workspace, agentDir]);
  const groups = new Map<string, string[]>();
  for (const folder of folders) {
    const parent = relative(usual, folder).startsWith("..") ? dirname(folder) : usual;
    groups.set(parent, groups.get(parent) ?? []);
    groups.get(parent)?.push(folder);
  }
  const marked = await Promise.all(
    [...groups].map(([parent, members]) =>
      parent === usual || members.length >= CROWD ? gatherUnder(parent, members) : Promise.resolve(members),
    ),
  );
  return [...new Set(marked.flat())];
}

/** A folder that is a link or a mount point lies elsewhere than its parent, and speaks for itself. */
async function gatherUnder(parent: string, folders: string[]): Promise<string[]> {
  const base = await locate(parent);
  const places = await Promise.all(folders.map(locate));
  return folders.map((folder, index) => {
    const place = places[index];
    if (!base || !place) return parent;
    return place.device === base.device && place.path === join(base.path, relative(parent, folder)) ? parent : folder;
  });
}

async function locate(folder: string): Promise<{ path: string; device: number } | undefined> {
  try {
    return { path: await realpath(folder), device: (await stat(folder)).dev };
  } catch {
    return undefined;
  }
}

/** Also clears away the marks of nodes that were killed long ago. */
export async function leaveMark(folder: string, nodeId: string, memberIds: readonly string[]): Promise<void> {
  const marks = join(folder, MARKS_FOLDER);
  await mkdir(marks, { recursive: true, mode: 0o700 });
  const names = await readdir(marks);
  // A workspace may be a repository.
  if (!names.includes(".gitignore")) await writeFile(join(marks, ".gitignore"), "*\n");
  if (!names.includes(nodeId)) await writeFile(join(marks, nodeId), "");
  if (memberIds.length === 0) return;
  for (const name of names.filter((each) => ![".gitignore", nodeId, ...memberIds].includes(each))) {
    const stats = await stat(join(marks, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > STALE_MS) await removeMark(folder, name);
  }
}

export function removeMark(folder: string, nodeId: string): Promise<void> {
  return rm(join(folder, MARKS_FOLDER, nodeId), { force: true });
}

export async function findUnshared(folders: readonly string[], nodeIds: readonly string[]): Promise<Unshared[]> {
  const looks = folders.map(async (folder) => {
    const names = await readdir(join(folder, MARKS_FOLDER)).catch((): string[] => []);
    return { folder, nodeIds: nodeIds.filter((id) => !names.includes(id)) };
  });
  return (await Promise.all(looks)).filter((look) => look.nodeIds.length > 0);
}
