// The files that the gateway itself puts into a workspace, and the audiences' folders that they lie in.
// A command can replace any of these folders with a link, so none is followed.
import { lstat, readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { type Audience, errorCode } from "@switchyard/protocol";

export interface AudienceFolder extends Pick<Audience, "kind" | "id"> {
  path: string;
}

export interface KeptFile {
  path: string;
  audience: Pick<Audience, "kind" | "id">;
  bytes: number;
  changedAt: number;
}

const TOPS = { people: "person", groups: "group" } as const;
const KEPT_FOLDERS = ["inbox", "tool-results"];

export async function audienceFolders(workspace: string): Promise<AudienceFolder[]> {
  const root = await unlessMissing(realpath(workspace));
  if (root === undefined) return [];
  const folders: AudienceFolder[] = [];
  for (const [top, kind] of Object.entries(TOPS)) {
    for (const id of await namesIn(join(root, top))) folders.push({ kind, id, path: join(root, top, id) });
  }
  return folders;
}

/** Received attachments and clipped results. */
export async function keptFiles(workspace: string): Promise<KeptFile[]> {
  const files: KeptFile[] = [];
  for (const { path: own, ...audience } of await audienceFolders(workspace)) {
    for (const folder of (await namesIn(own)).filter((name) => KEPT_FOLDERS.includes(name))) {
      for (const name of await namesIn(join(own, folder))) {
        const path = join(own, folder, name);
        const stats = name === ".gitignore" ? undefined : await unlessMissing(lstat(path));
        if (stats?.isFile()) files.push({ path, audience, bytes: stats.size, changedAt: stats.mtimeMs });
      }
    }
  }
  return files;
}

async function namesIn(folder: string): Promise<string[]> {
  const isFolder = (await unlessMissing(lstat(folder)))?.isDirectory();
  return (isFolder ? await unlessMissing(readdir(folder)) : undefined) ?? [];
}

function unlessMissing<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  });
}
