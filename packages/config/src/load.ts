// Loads the configuration. It reads files and changes nothing.
import { resolve } from "node:path";
import type { Diagnostic } from "@switchyard/protocol";
import type { Inputs } from "./checked-copy.ts";
import type { Config } from "./config.ts";
import { isError } from "./diagnostics.ts";
import { type ReadFile, readTextFile } from "./files.ts";
import { homePaths } from "./home.ts";
import { createLocator } from "./locations.ts";
import { conform, type Reading } from "./read/conform.ts";
import { Source } from "./read/source.ts";
import { type Env, layerVariables, readEnvFile } from "./read/variables.ts";
import { LARGE_FILE_CHARS, parseYaml } from "./read/yaml.ts";
import { resolveConfig } from "./resolve/config.ts";
import type { Context } from "./resolve/context.ts";
import { configSchema } from "./schema/config.ts";
import { concealIn } from "./secrets/conceal.ts";
import { secretValuesIn } from "./secrets/find.ts";

/** With one, the content may be far larger than the text, or contain itself. */
const ANCHOR = /[\s[{,]&\S/;
const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;

export interface LoadOptions extends Pick<Reading, "mayExpand"> {
  home: string;
  env: Env;
  /** In place of the home's `switchyard.yaml`. Paths in it are still relative to the home. */
  file?: string;
}

export interface LoadResult {
  /** Undefined if any diagnostic is an error. */
  config: Config | undefined;
  diagnostics: Diagnostic[];
}

/** A load that has read the main file and the variables, and checked nothing yet. */
export interface Load {
  context: Context;
  sources: Source[];
  text: string | undefined;
  /** The variables and paths that have been looked up so far. */
  consulted(): Omit<Inputs, "files">;
}

/** Every file is read through `read`, so a caller can record them or supply other content. */
export function loadConfig(options: LoadOptions, read: ReadFile = readTextFile): LoadResult {
  const { config, diagnostics } = checkInFull(beginLoad(options, read));
  return { config, diagnostics };
}

export function beginLoad(options: LoadOptions, read: ReadFile): Load {
  const home = resolve(options.home);
  const paths = homePaths(home);
  const sources: Source[] = [];
  function open(file: string): Source {
    const source = new Source(file, read);
    sources.push(source);
    return source;
  }

  const source = open(resolve(options.file ?? paths.config));
  const saved = readEnvFile(open(paths.env));
  const variables = layerVariables(options.env, saved);
  const [names, located] = [new Set<string>(), new Set<string>()];
  const lookUp = noting(names, (name) => variables.get(name));
  const context: Context = {
    source,
    variables: { get: lookUp, has: (name) => lookUp(name) !== undefined },
    envFile: paths.env,
    insertions: [],
    mayExpand: options.mayExpand,
    home,
    env: options.env,
    open,
    locate: noting(located, createLocator()),
    // A key in the file is a secret before anything refers to it.
    secrets: new Set(Object.entries(saved).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? value : []))),
    urgentAgentIds: new Set(),
  };
  const consulted: Load["consulted"] = () => ({ variables: [...names], paths: [...located] });
  return { context, sources, text: source.readText(), consulted };
}

function noting<Answer>(asked: Set<string>, ask: (name: string) => Answer): (name: string) => Answer {
  return (name) => {
    asked.add(name);
    return ask(name);
  };
}

/** `content` is the file as it was parsed. */
export function checkInFull({ context, sources, text }: Load): LoadResult & { content: unknown } {
  const { source, secrets } = context;
  const content = readContent(text, source);
  const file = conform(configSchema, content, context);
  const config = file && resolveConfig(file, context);

  const found = sources.flatMap((each) => each.diagnostics);
  const written = found.length > 0 && text ? secretValuesIn(quotablePart(text, content, found)) : [];
  const diagnostics = concealIn(found, [...secrets, ...written].filter(Boolean), context.insertions);
  for (const each of sources) each.forgetLines();
  return { config: diagnostics.some(isError) ? undefined : config, diagnostics, content };
}

/** The search for secrets is slow, so in a large file it passes over the bindings of which nothing is said. */
function quotablePart(text: string, content: unknown, found: Diagnostic[]): string {
  if (text.length <= LARGE_FILE_CHARS || !(content instanceof Map) || found.some(isError)) return text;
  const bindings: unknown = content.get("bindings");
  if (!Array.isArray(bindings) || ANCHOR.test(text)) return text;
  const named = new Set(found.map(({ key }) => /^bindings\[(\d+)\]/.exec(key)?.[1]));
  const part = new Map(content).set(
    "bindings",
    bindings.filter((_, index) => named.has(String(index))),
  );
  return JSON.stringify(part, (_, value: unknown) => (value instanceof Map ? Object.fromEntries(value) : value));
}

function readContent(text: string | undefined, source: Source): unknown {
  if (text === undefined) {
    source.error(
      [],
      "The file does not exist.",
      "Check the path or put the file back. A first `switchyard start` writes one.",
    );
    return undefined;
  }
  const content = parseYaml(text, source);
  if (content === null) {
    const message = "The file has no settings, as after a save that was cut short.";
    source.error([], message, "Save it again. To take every default, write {} in it.");
  }
  return content;
}
