// Spares a start the parsing and checking of a large configuration that this same program has checked before.
//
// A full load notes what it looked at: files, variables, and where folders lead. The copy holds a digest of all that,
// and serves only while the digest holds. Like the last good copy, it holds no variable's value.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, statSync } from "node:fs";
import type { Diagnostic } from "@switchyard/protocol";
import type { Binding } from "@switchyard/routing";
import { type ReadFile, replacePrivateFile } from "./files.ts";
import { homePaths } from "./home.ts";
import type { Context } from "./resolve/context.ts";

/** What a full load found, and a later one need not work out again. */
export interface Checked {
  /** The parsed file, without its bindings. */
  content: unknown;
  bindings: readonly Binding[];
  /** The agents that cannot wait until they are used. */
  urgentAgentIds: string[];
  warnings: Diagnostic[];
}

/** The names of all that a load looked at. */
export interface Inputs {
  files: string[];
  variables: string[];
  paths: string[];
}

type Surroundings = Pick<Context, "home" | "env" | "variables" | "locate"> & { read: ReadFile };

/** The first line is the digest, which covers the second, so a damaged copy is a stale one. */
export function saveChecked(checked: Checked, inputs: Inputs, surroundings: Surroundings): void {
  const body = JSON.stringify({ ...checked, inputs }, (_, value: unknown) =>
    value instanceof Map ? Object.fromEntries(value) : value,
  );
  replacePrivateFile(homePaths(surroundings.home).checked, `${digestOf(body, inputs, surroundings)}\n${body}`);
}

export function forgetChecked(home: string): void {
  rmSync(homePaths(home).checked, { force: true });
}

/** Undefined unless there is a copy, and all that it depends on is as it was. */
export function findChecked(surroundings: Surroundings): Checked | undefined {
  try {
    const bytes = readFileSync(homePaths(surroundings.home).checked);
    const lineEnd = bytes.indexOf("\n");
    const [digest, body] = [bytes.toString("utf8", 0, lineEnd), bytes.subarray(lineEnd + 1)];
    const { inputs, ...checked } = JSON.parse(body.toString()) as Checked & { inputs: Inputs };
    if (digest !== digestOf(body, inputs, surroundings)) return undefined;
    return { ...checked, content: withMaps(checked.content) };
  } catch {
    // The full load needs no copy, and writes a new one.
    return undefined;
  }
}

function digestOf(body: string | Buffer, inputs: Inputs, { home, env, variables, locate, read }: Surroundings): string {
  const program = [import.meta.url, statSync(new URL(import.meta.url)).ctimeMs, process.version];
  const contents = inputs.files.map((file) => read(file));
  const hash = createHash("sha256").update(body);
  const facts = [
    [program, home, env.HOME],
    // A start from this copy does not write the last good one, so that must still be as it was left.
    statSync(homePaths(home).lastGood, { throwIfNoEntry: false })?.ctimeMs,
    contents.map((content) => (content.kind === "text" ? content.text.length : content.kind)),
    inputs.variables.map((name) => variables.get(name)),
    // Whether a folder exists yet is left out, since an agent's first run makes its own.
    inputs.paths.map(locate).map(({ location, isObstructed }) => (isObstructed ? null : location)),
  ];
  for (const content of contents) if (content.kind === "text") hash.update(content.text);
  return hash.update(JSON.stringify(facts)).digest("hex");
}

function withMaps(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withMaps);
  return new Map(Object.entries(value).map(([key, inner]) => [key, withMaps(inner)]));
}
