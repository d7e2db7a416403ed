// `${NAME}` references, and the `.env` files that define them.
import { parse } from "dotenv";
import type { Path, Source } from "./source.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** Holds no blank values: compose files and shell scripts pass those for variables that are not set. */
export type Variables = ReadonlyMap<string, string>;

/** Earlier layers win. */
export function layerVariables(...layers: Env[]): Variables {
  const variables = new Map<string, string>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value?.trim() && !variables.has(name)) variables.set(name, value);
  }
  return variables;
}

export function readEnvFile(source: Source): Env {
  return parse(source.readText() ?? "");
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
