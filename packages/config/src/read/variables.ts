// `${NAME}` references, and the `.env` files that define them.
import { parse } from "dotenv";
import type { Path, Source } from "./source.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** Holds no blank values: compose files and shell scripts pass those for variables that are not set. */
export type Variables = Pick<ReadonlyMap<string, string>, "get" | "has">;

const CURLY_QUOTE = "“";

/** Earlier layers win. */
export function layerVariables(...layers: Env[]): ReadonlyMap<string, string> {
  const variables = new Map<string, string>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value?.trim() && !variables.has(name)) variables.set(name, value);
  }
  return variables;
}

/** `over` wins. */
export function overlay(over: Variables, under: Variables): Variables {
  return { get: (name) => over.get(name) ?? under.get(name), has: (name) => over.has(name) || under.has(name) };
}

/** A name in another letter case also sets the upper-case one, as it does on Windows. */
export function readEnvFile(source: Source): Env {
  const text = source.readText();
  if (!text) return {};
  const written = parse(text);
  reportStrayLines(text, source);
  const upperCase = Object.entries(written).map(([name, value]) => [name.toUpperCase(), value]);
  return { ...Object.fromEntries(upperCase), ...written };
}

/** What leads up to a value, the name in that, and the value. A quoted one may span lines. */
export const ENV_ENTRY =
  /^([^\S\r\n]*(?:export[ \t]+)?([\w.-]+)(?:[^\S\r\n]*=|:[ \t])[ \t]*)((["'`])(?:\\\4|(?!\4)[^])*\4(?=[ \t]*(?:#|$))|[^#\r\n]*)/gm;

/** The parser passes over these in silence. No message quotes a line, which may be a secret. */
function reportStrayLines(text: string, source: Source): void {
  const withoutEntries = text.replace(ENV_ENTRY, (entry, _lead, _name, value: string) =>
    /^\s*[“”„‘’]/.test(value) ? CURLY_QUOTE : entry.replace(/[^\n]/g, ""),
  );
  for (const [index, line] of withoutEntries.split("\n").entries()) {
    if (line.startsWith(CURLY_QUOTE)) {
      source.warn([], "This value is in curly quotes, which become part of it.", "Remove them.", index + 1);
    } else if (!/^\s*(#|$)/.test(line)) {
      source.warn(
        [],
        "This line sets no variable, and is ignored.",
        "Write NAME=value, or begin it with #.",
        index + 1,
      );
    }
  }
}

export interface Expansion {
  text: string;
  used: string[];
  unset: string[];
}

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** A value is inserted as it is, and never read as YAML or searched for further references. */
export function expand(template: string, lookUp: (name: string) => string | undefined): Expansion {
  const used: string[] = [];
  const unset: string[] = [];
  const text = template.replace(REFERENCE, (reference, escaped: string, name: string) => {
    if (escaped) return reference.slice(1);
    const value = lookUp(name);
    (value === undefined ? unset : used).push(name);
    return value ?? "";
  });
  return { text, used, unset };
}

/** Such as the shell's `${NAME:-default}`, which would otherwise be taken for the value itself. */
export function hasMalformedReference(template: string): boolean {
  return /(?<!\$)\$\{(?!\{|[A-Za-z_]\w*\})/.test(template);
}

export function howToSet(name: string, envFile: string): string {
  return `Add the line ${name}=… to ${envFile}, or export ${name} before starting.`;
}

export function reportUnset(source: Source, path: Path, names: readonly string[], envFile: string): void {
  for (const name of names) source.error(path, `The variable ${name} is not set.`, howToSet(name, envFile));
}
