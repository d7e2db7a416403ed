// Erases one person: their work, their rows, their folders, and then what deleting leaves in the store's files.
import { rm } from "node:fs/promises";
import type { Config } from "@switchyard/config";
import { errorMessage, type MethodResult, RequestError } from "@switchyard/protocol";
import { isAudienceOf, type Subject, type Transaction } from "@switchyard/store";
import { audienceFolders } from "@switchyard/tools";
import { cancelRun } from "../runs/cancel.ts";
import type { Services } from "../services.ts";
import { subjectOf } from "./subject.ts";

type Erasure = MethodResult<"people.erase">;
type Removal = Omit<Erasure, "ids" | "folders">;

/** A card, a team or a round can answer one run's end with another. What is left after these is removed unasked. */
const CANCEL_PASSES = 10;

const OWNERS_MEMORY = "The owner's USER.md, MEMORY.md and memory/, at the top of each workspace. Edit them yourself.";
const IN_POSTGRES = "Deleted rows in Postgres's own files, until a VACUUM FULL, and in its write-ahead log.";
const REMAINS = [
  "What others quoted of them, notices in other chats, and what they wrote into others' teams, rounds and approvals.",
  "What agents noted about them in a group's memory or in shared files, and files that they sent to groups.",
  "Their ids in the configuration (allowFrom, bindings, identityLinks). While those admit them, they can write again.",
  "Their id in the audit entry of this erasure, and their chat's id in read cursors.",
  "Backups, exports, logs that were saved, and the copies that chat platforms and model providers hold.",
];

/** Undoes the transaction that it is thrown from. */
class Rehearsed extends Error {
  readonly removal: Removal;

  constructor(removal: Removal) {
    super("The erasure was only a rehearsal.");
    this.removal = removal;
  }
}

/** It erases and rolls back, so it cannot differ from the real thing. */
export async function previewErasure({ store, config }: Services, person: string): Promise<Erasure> {
  const subject = subjectOf(config(), person);
  const removal = await store
    .transaction(async (tx) => {
      throw new Rehearsed(await eraseRows(tx, config(), subject));
    })
    .catch((error: unknown) => {
      if (error instanceof Rehearsed) return error.removal;
      throw error;
    });
  return { ...removal, ids: idsOf(subject), folders: await foldersOf(config(), subject) };
}

export async function erasePerson({ store, config }: Services, person: string): Promise<Erasure> {
  const subject = subjectOf(config(), person);
  const removal = await store.transaction((tx) => eraseRows(tx, config(), subject));
  try {
    const folders = await foldersOf(config(), subject);
    for (const folder of folders) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    await store.space.compact();
    return { ...removal, ids: idsOf(subject), folders };
  } catch (error) {
    throw new RequestError(
      "unavailable",
      `Their records are deleted, but not yet gone from the disk: ${errorMessage(error)}. Mend that, and erase them again.`,
    );
  }
}

async function eraseRows(tx: Transaction, config: Config, subject: Subject): Promise<Removal> {
  let cancelled = 0;
  for (let pass = 0; pass < CANCEL_PASSES; pass++) {
    const rootIds = await tx.upkeep.liveTreesOf(subject);
    if (rootIds.length === 0) break;
    for (const id of rootIds) {
      const options = { config, quiet: true };
      cancelled += (await cancelRun(tx, await tx.runs.get(id), "its sender's data was erased.", options)).length;
    }
  }
  const paired = (await tx.pairing.paired()).filter(({ isOwner }) => isOwner);
  const owners = [...config.owners, ...paired.map(({ channel, senderId }) => `${channel}:${senderId}`)];
  const isOwner = owners.some((owner) => idsOf(subject).includes(owner.toLowerCase()));
  const { removed, sharedSessions } = await tx.upkeep.erase(subject);
  const remains = [...(isOwner ? [OWNERS_MEMORY] : []), ...REMAINS, ...(config.store.url ? [IN_POSTGRES] : [])];
  return { cancelled, rows: removed, sharedSessions, remains };
}

async function foldersOf({ agents }: Config, subject: Subject): Promise<string[]> {
  const folders = (await Promise.all([...agents.values()].map(({ workspace }) => audienceFolders(workspace)))).flat();
  return [...new Set(folders.filter((folder) => isAudienceOf(subject, folder)).map(({ path }) => path))];
}

function idsOf({ senders }: Subject): string[] {
  return senders.map(({ channel, id }) => `${channel}:${id}`);
}
