// Reads a YAML file other than the configuration, such as a workflow, with the same tolerance and the same messages.
import { type Diagnostic, MAX_NESTING } from "@switchyard/protocol";
import { parseDocument } from "yaml";
import type * as z from "zod";
import type { FileContent } from "../files.ts";
import { conform } from "./conform.ts";
import { type Path, Source } from "./source.ts";
import { MAX_ALIASES, parseTree, parseYaml, TOO_DEEP, withPlainSpaces } from "./yaml.ts";

export interface Fault {
  path: Path;
  message: string;
  remedy: string;
}

export interface DataFile {
  /** What fits the schema, without its defaults. Undefined when nothing does. */
  data: Record<string, unknown> | undefined;
  /** The faults found in reading, with further ones whose paths lead into `data`, in the file's order. */
  diagnose(faults: readonly Fault[]): Diagnostic[];
}

/** Where the schema takes anything, a scalar has its YAML type, unless `staysText` says otherwise. */
export function readDataFile(
  file: string,
  content: FileContent,
  schema: z.ZodObject,
  staysText: (path: Path) => boolean,
): DataFile {
  const source = new Source(file, () => content);
  const saved = source.readText();
  const data = saved === undefined ? undefined : readData(withoutTabs(saved), source, schema, staysText);
  return {
    data,
    diagnose(faults) {
      for (const { path, message, remedy } of faults) source.error(writtenPath(data, path, source), message, remedy);
      return source.diagnostics;
    },
  };
}

function readData(
  text: string,
  source: Source,
  schema: z.ZodObject,
  staysText: (path: Path) => boolean,
): Record<string, unknown> | undefined {
  const content = parseYaml(text, source);
  if (content === undefined) return undefined;
  const typed: unknown = parseDocument(withPlainSpaces(text), {
    merge: true,
    uniqueKeys: false,
    logLevel: "silent",
  }).toJS({ maxAliasCount: MAX_ALIASES + 1 });

  const freeValueAt = (path: Path, written: unknown, above: readonly unknown[] = []): unknown => {
    if (above.includes(written)) {
      source.reject(path, "This alias is inside the section that it stands for.", "Write the value out.");
      return undefined;
    }
    // Aliases can stack sections deeper than any is written.
    if (path.length > MAX_NESTING) {
      source.reject(path, ...TOO_DEEP);
      return undefined;
    }
    const inner = (key: string | number, item: unknown): unknown =>
      freeValueAt([...path, key], item, [...above, written]);
    if (Array.isArray(written)) return written.map((item, index) => inner(index, item));
    if (written instanceof Map) {
      return Object.fromEntries([...written].map(([key, item]) => [String(key), inner(String(key), item)]));
    }
    return typeof written === "string" && !staysText(path) ? scalarOf(written, path.reduce(childOf, typed)) : written;
  };
  const reading = { source, variables: new Map(), envFile: "", insertions: [], freeValueAt };
  return conform(schema, content ?? new Map(), reading);
}

/** As a number, a long id would lose its last digits and a code its leading zeros. */
function scalarOf(written: string, typed: unknown): unknown {
  if (typeof typed === "boolean") return typed;
  const isNumber = typeof typed === "number" && Math.abs(typed) <= Number.MAX_SAFE_INTEGER;
  return isNumber && !/^(\+|0\w)/.test(written) ? typed : written;
}

/**
 * Only where YAML refuses the text as it is, so that a tab inside a prompt or a script stays one. Among lines that are
 * indented with spaces a tab's width is a guess, and it stays a fault.
 */
function withoutTabs(text: string): string {
  if (!/^\t/m.test(text) || /^ +[^\s#]/m.test(text) || parseTree(text)) return text;
  const spaced = text.replace(/^[ \t]+/gm, (indentation) => indentation.replaceAll("\t", "  "));
  return parseTree(spaced) ? spaced : text;
}

/** Faulty items are left out of lists, so a position in the data need not be the one in the file. */
function writtenPath(data: unknown, path: Path, source: Source): Path {
  let written: Path = [];
  let value = data;
  for (const key of path) {
    value = childOf(value, key);
    const known = typeof value === "object" && value !== null ? source.pathOf(value) : [];
    written = known.length > 0 ? known : [...written, key];
  }
  return written;
}

function childOf(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}
