// Which parts of a workspace an audience may read and change. Pure: paths are relative to the workspace.
import type { Audience } from "@switchyard/protocol";

export type Intent = "read" | "change";

const OWNER_MEMORY = ["USER.md", "MEMORY.md", "memory"];
const INSTRUCTIONS = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "skills"];
/** The history of a workspace that is kept in git holds every audience's files. */
const REPOSITORY = ".git";
/** What editors and file managers leave beside the owner's memory, as folded names. */
const MEMORY_COPIES = [
  /^[.#~_]*(user|memory)\.md(?![a-z])/,
  /^(user|memory)(~|\.(bak|backup|old|orig)\b)/,
  /^(user|memory)( (- )?copy( \d+)?| \d+| ?\(.*\)|\.sync-conflict-[\w-]+)(\.md)?$/,
];
const AUDIENCE_FOLDERS = { person: "people", group: "groups" } as const;

/** The entries at the workspace's root that only the owner may read, or change. */
export const OWNER_ENTRIES: readonly string[] = [...OWNER_MEMORY, ...INSTRUCTIONS, REPOSITORY];

/** Starts the name of a file while it is being written. A crash can leave one behind, with anyone's text in it. */
export const DRAFT_PREFIX = ".switchyard-draft-";

/** The folder that no other audience may read, as a prefix. The owner has one too. */
export function privateFolder(audience: Audience): string {
  return `${AUDIENCE_FOLDERS[audience.kind]}/${audience.id}/`;
}

/** Where the audience's USER.md, MEMORY.md and memory/ are, as a prefix for those names. */
export function memoryFolder(audience: Audience): string {
  return audience.isOwner ? "" : privateFolder(audience);
}

export function memoryEntries(audience: Audience): string[] {
  return OWNER_MEMORY.map((name) => memoryFolder(audience) + name);
}

/** What goes into every later prompt, and so is as good as memory. A task may change what its owned paths name. */
export function standingInstructions({
  ownedPaths = [],
  folder,
}: {
  ownedPaths?: string[];
  folder?: string;
}): string[] {
  const isNamed = (name: string): boolean => !folder && ownedPaths.some((path) => path.split("/")[0] === name);
  return INSTRUCTIONS.filter((name) => !isNamed(name));
}

/** Where the whole of each clipped result is kept. */
export function resultsFolder(audience: Audience): string {
  return `${privateFolder(audience)}tool-results`;
}

/** True when no rule names the path. */
export function isShared(path: string): boolean {
  const [top = ""] = path.split("/");
  return !findName([...OWNER_ENTRIES, ...Object.values(AUDIENCE_FOLDERS)], top);
}

/** Why the audience may not use the path, and what it can use instead. Undefined when it may. */
export function refusal(path: string, audience: Audience, intent: Intent): string | undefined {
  const segments = path.split("/");
  const [top = "", ...below] = segments;
  const own = memoryFolder(audience);

  if (segments.some((segment) => fold(segment).startsWith(DRAFT_PREFIX))) {
    return `names that start with ${DRAFT_PREFIX} are reserved. Use another name.`;
  }
  if (findName(Object.values(AUDIENCE_FOLDERS), top)) {
    const [id] = below;
    const isAllowed =
      id === undefined
        ? intent === "read"
        : fold(top) === AUDIENCE_FOLDERS[audience.kind] && fold(id) === fold(audience.id);
    if (isAllowed) return undefined;
    return `it is kept for other people or groups. This conversation's memory is in ${own}MEMORY.md and ${own}memory/.`;
  }
  if (audience.isOwner) return undefined;

  const memory = findName(OWNER_MEMORY, top);
  if (memory) return `it is private to the owner. Use ${own}${[memory, ...below].join("/")} instead.`;
  if (fold(top) === REPOSITORY) return "the workspace's git history is private to the owner. Use the files themselves.";
  if (MEMORY_COPIES.some((pattern) => pattern.test(fold(top)))) {
    return "its name is that of a copy of the owner's memory, which is private. Use another name.";
  }
  if (intent === "change" && findName(INSTRUCTIONS, top)) {
    return `only the owner may change it. Keep this conversation's preferences in ${own}USER.md instead.`;
  }
  return undefined;
}

/** Of any repository, at any depth. A worktree's `.git` is a file, and counts too. */
export function isGitData(path: string): boolean {
  return fold(path).split("/").includes(REPOSITORY);
}

function findName(names: readonly string[], segment: string): string | undefined {
  const folded = fold(segment);
  return names.find((name) => name.toLowerCase() === folded);
}

/** Spellings that some file system takes for one name come out equal. */
export function fold(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
