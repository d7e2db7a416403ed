// Changes the saved configuration without a gateway. One that runs sees the save like any other.
import { resolve } from "node:path";
import { type Diagnostic, RequestError } from "@switchyard/protocol";
import { ConfigError, isError } from "../diagnostics.ts";
import { decodeText, readTextFile } from "../files.ts";
import { homePaths } from "../home.ts";
import { type LoadOptions, type LoadResult, loadConfig } from "../load.ts";
import { secretValuesIn } from "../secrets/find.ts";
import { Draft } from "./draft.ts";
import { saveIfUnchanged } from "./save.ts";

/** An attempt fails only because another edit has succeeded. */
const MAX_ATTEMPTS = 50;

export type Edit<Result> = (draft: Draft) => Result;

export interface Change<Result> extends LoadResult {
  file: string;
  result: Result;
  isChanged: boolean;
  /** The warnings that the change brought, and the errors that the file had before and still has. */
  diagnostics: Diagnostic[];
}

/** Throws a `ConfigError`, and saves nothing, if the edit brings an error. `edit` may be called more than once. */
export function changeConfig<Result>(options: LoadOptions, edit: Edit<Result>): Change<Result> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { saved, text, ...change } = rehearse(options, edit);
    if (!change.isChanged || saveIfUnchanged(change.file, saved, text)) return change;
  }
  throw new RequestError("conflict", "The configuration keeps changing, so nothing was saved. Try again.");
}

/** All of `changeConfig` but the save. */
export function rehearse<Result>(
  options: LoadOptions,
  edit: Edit<Result>,
): Change<Result> & { saved: string; text: string } {
  const { file, saved } = readSaved(options);
  const draft = new Draft(file, saved);
  const unchanged = draft.data;
  const result = edit(draft);
  const isChanged = draft.data !== unchanged && draft.text !== saved;
  const text = isChanged ? draft.text : saved;

  const load = (version: string): LoadResult =>
    loadConfig(options, (each) => (each === file ? decodeText(Buffer.from(version)) : readTextFile(each)));
  const { config, diagnostics: found } = load(text);
  const brought = found.length > 0 ? newAmong(found, load(saved).diagnostics) : [];
  if (brought.some(isError)) throw new ConfigError(brought);
  const diagnostics = [...found.filter(isError), ...brought, ...cautions(file, saved, text)];
  return { file, result, isChanged, config, diagnostics, saved, text };
}

export function readSaved(options: LoadOptions): { file: string; saved: string } {
  const file = resolve(options.file ?? homePaths(options.home).config);
  const content = readTextFile(file);
  if (content.kind === "text") return { file, saved: content.text };
  throw new ConfigError(loadConfig(options).diagnostics);
}

/** An edit moves lines and positions in lists, so those do not tell findings apart. */
function newAmong(found: Diagnostic[], earlier: Diagnostic[]): Diagnostic[] {
  const kindOf = ({ file, key, message }: Diagnostic): string =>
    `${file} ${key} ${message}`.replace(/\[\d+\]|line \d+/g, "");
  const counts = new Map<string, number>();
  for (const kind of earlier.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return found.filter((diagnostic) => {
    const left = counts.get(kindOf(diagnostic)) ?? 0;
    counts.set(kindOf(diagnostic), left - 1);
    return left <= 0;
  });
}

function cautions(file: string, saved: string, text: string): Diagnostic[] {
  if (text === saved) return [];
  const found: Diagnostic[] = [];
  const warn = (offset: number, message: string, remedy: string): void => {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    found.push({ severity: "warning", file, line, key: "", message, remedy });
  };
  const secrets = secretValuesIn(text);
  const known = new Set(secrets.length > 0 ? secretValuesIn(saved) : []);
  const secret = secrets.find((each) => !known.has(each));
  if (secret !== undefined) {
    const remedy = "Put NAME=… in .env instead, and set the key to '${NAME}'.";
    warn(text.indexOf(secret), "A secret is now written in this file, and will be in its history.", remedy);
  }
  if (new Set(saved.match(/\r\n?|\n/g)).size > 1) {
    warn(0, "The file had mixed line endings, and now has those of its first line throughout.", "Nothing needs doing.");
  }
  return found;
}
