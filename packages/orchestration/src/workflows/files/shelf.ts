// The workflow files as they stand now: the home's, and those that are built in.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type DataFile, type FileContent, homePaths, type Path, readDataFile, readTextFile } from "@switchyard/config";
import { errorCode, errorMessage, RequestError, workflowSchema } from "@switchyard/protocol";

/** The build puts in the names and texts of config/workflows, as JSON. */
declare const SWITCHYARD_WORKFLOWS: string | undefined;

const MAX_FILES = 500;
const MAX_FILE_CHARS = 500_000;
const EXTENSION = /\.ya?ml$/i;

export interface Entry {
  /** The one that it declares, or else its file's. */
  name: string;
  file: string;
  isBuiltIn: boolean;
  /** Afresh for each check, since a reading gathers the faults that it is told. */
  read(): DataFile;
}

export function entryOf(file: string, given: FileContent, isBuiltIn = false): Entry {
  const isTooLong = given.kind === "text" && given.text.length > MAX_FILE_CHARS;
  const content = isTooLong ? unreadable(`The file has over ${MAX_FILE_CHARS} characters.`, "Split it.") : given;
  const read = (): DataFile => readDataFile(file, content, workflowSchema, staysText);
  const { name } = read().data ?? {};
  return { name: typeof name === "string" ? name : stemOf(file), file, isBuiltIn, read };
}

/** By name. A home's file takes the place of the built-in one of its name. */
export function readShelf(home: string): Entry[] {
  const own = filesIn(homePaths(home).workflows).map((file) => {
    const content = readTextFile(file);
    return entryOf(file, content.kind === "missing" ? unreadable("This link leads nowhere.", "Remove it.") : content);
  });
  const shipped = typeof SWITCHYARD_WORKFLOWS === "string" ? (JSON.parse(SWITCHYARD_WORKFLOWS) as string[][]) : [];
  const builtIn = shipped
    .map(([file = "", text = ""]) => entryOf(`config/workflows/${file}`, { kind: "text", text }, true))
    .filter(({ name }) => !own.some((entry) => isSameName(entry.name, name)));
  return [...own, ...builtIn].sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
}

/** By the name that it declares, or else by its file's. */
export function entryNamed(shelf: readonly Entry[], name: string): Entry | undefined {
  const wanted = name.trim().replace(EXTENSION, "");
  return (
    shelf.find((entry) => isSameName(entry.name, wanted)) ?? shelf.find(({ file }) => isSameName(stemOf(file), wanted))
  );
}

export function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function filesIn(folder: string): string[] {
  let names: string[];
  try {
    // Editors and archivers leave hidden files beside the real ones.
    names = readdirSync(folder).filter((name) => EXTENSION.test(name) && !name.startsWith("."));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw new RequestError("conflict", `${folder} cannot be read: ${errorMessage(error)}. Make it a readable folder.`);
  }
  if (names.length <= MAX_FILES) return names.sort().map((name) => join(folder, name));
  throw new RequestError("conflict", `${folder} holds over ${MAX_FILES} workflow files. Move some elsewhere.`);
}

/** A version such as 1.10 must arrive as it was written. A default is read as its input's type later. */
function staysText(path: Path): boolean {
  const [last, parent] = path.map((key) => String(key).toLowerCase()).toReversed();
  const isDefault = last === "default" && path.length === 3;
  return isDefault || parent === "env" || (parent === "args" && (last === "command" || last === "content"));
}

function stemOf(file: string): string {
  return basename(file).replace(EXTENSION, "");
}

function unreadable(message: string, remedy: string): FileContent {
  return { kind: "unreadable", message, remedy };
}
