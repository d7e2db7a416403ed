// The copy of the last configuration that had no errors.
//
// It holds the YAML files as they were written, references and all. It holds no `.env` file: a secret that the
// operator has deleted must not come back from a copy.
import { existsSync, readFileSync } from "node:fs";
import { basename, relative } from "node:path";
import * as z from "zod";
import { type FileContent, type ReadFile, readTextFile, replacePrivateFile } from "./files.ts";
import { homePaths } from "./home.ts";

const copySchema = z.object({ files: z.record(z.string(), z.string()) });

export function saveLastGood(home: string, files: ReadonlyMap<string, FileContent>): void {
  const texts = [...files].flatMap(([file, content]) =>
    content.kind === "text" && !isEnvFile(file) ? [[nameInCopy(home, file), content.text]] : [],
  );
  const copy = `${JSON.stringify({ files: Object.fromEntries(texts) }, null, 2)}\n`;
  if (copy !== readCopy(home)) replacePrivateFile(homePaths(home).lastGood, copy);
}

/** Reads files as they were then. Undefined if there is no usable copy. */
export function openLastGood(home: string): ReadFile | undefined {
  let files: Record<string, string>;
  try {
    ({ files } = copySchema.parse(JSON.parse(readCopy(home) ?? "")));
  } catch {
    // The caller goes on to report the errors in the real file, which is the one to mend.
    return undefined;
  }
  return (file) => {
    if (isEnvFile(file)) return readTextFile(file);
    const text = files[nameInCopy(home, file)];
    return text === undefined ? { kind: "missing" } : { kind: "text", text };
  };
}

function readCopy(home: string): string | undefined {
  const file = homePaths(home).lastGood;
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

function isEnvFile(file: string): boolean {
  return basename(file) === ".env";
}

/** Relative inside the home, so that the copy still serves after the home has moved. */
function nameInCopy(home: string, file: string): string {
  const name = relative(home, file);
  return name.startsWith("..") ? file : name;
}
