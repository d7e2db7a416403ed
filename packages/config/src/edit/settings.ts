// Shows, sets and unsets one key of the configuration.
import { RequestError } from "@switchyard/protocol";
import * as z from "zod";
import { type LoadOptions, loadConfig } from "../load.ts";
import { readScalar } from "../read/scalar.ts";
import { formatPath, type Path, Source } from "../read/source.ts";
import { parseYaml } from "../read/yaml.ts";
import { REDACTED } from "../redact.ts";
import { configSchema } from "../schema/config.ts";
import { MASK } from "../secrets/find.ts";
import { maskSecrets } from "../secrets/masks.ts";
import { declareMain } from "./agents.ts";
import { readSaved } from "./change.ts";
import { Draft } from "./draft.ts";
import { type Key, readKey } from "./key.ts";
import { entrySchemaOf, fieldsOf, formsOf, itemSchemaOf, type Schema, typed } from "./written.ts";

export interface Setting {
  key: string;
  /** Null if it is not set and its default is no plain value. */
  value: unknown;
  source: "file" | "inherited" | "default";
  /** The key that an inherited value is set under. */
  from?: string;
  description?: string;
}

/** Secrets are masked, and references are shown as they are written. */
export function getSetting(options: LoadOptions, typedKey: string): Setting {
  const { config } = loadConfig(options);
  const draft = maskedDraft(options, config?.secrets ?? []);
  if (namesMain(typedKey)) declareMain(draft);
  const { path, schema } = readKey(typedKey, draft.data);
  const about = { key: formatPath(path), description: descriptionOf(schema) };

  for (const place of [path, ...inheritedFrom(path)]) {
    const value = withPlainMasks(draft.get(place) ?? null);
    if (value === null) continue;
    if (place === path) return { ...about, value, source: "file" };
    return { ...about, value, source: "inherited", from: formatPath(place) };
  }
  // These defaults depend on the environment.
  const inEffect = new Map<string, unknown>([
    ["gateway.port", config?.gateway.port],
    ["gateway.bind", config?.gateway.host],
  ]);
  return { ...about, value: inEffect.get(about.key) ?? defaultOf(schema), source: "default" };
}

/** With a mask, which `MASK` matches, in place of each secret. */
export function maskedDraft(options: LoadOptions, known: readonly string[]): Draft {
  const { file, saved } = readSaved(options);
  return new Draft(file, maskSecrets(saved, { digest: () => "0".repeat(32), known }));
}

/** Returns the key as the file has it. */
export function setSetting(draft: Draft, typedKey: string, text: string): string {
  if (text.includes(REDACTED) || text.search(MASK) >= 0) {
    throw new RequestError(
      "bad_request",
      "The value holds a mask in place of a secret. Set the other keys one by one.",
    );
  }
  if (namesMain(typedKey)) declareMain(draft);
  const key = readKey(typedKey, draft.data);
  if (key.path.length === 0) throw new RequestError("bad_request", "Name a key, such as gateway.port.");
  draft.set(key.path, readValue(text, key));
  return formatPath(key.path);
}

export function unsetSetting(draft: Draft, typedKey: string): string {
  const { path } = readKey(typedKey, draft.data);
  if (path.length === 0) throw new RequestError("bad_request", "Name a key, such as gateway.port.");
  if (draft.get(path) === undefined) return formatPath(path);
  draft.remove([path]);
  if (typeof path.at(-1) !== "number" && draft.get(path) !== undefined) {
    throw new RequestError("conflict", `${formatPath(path)} is merged in from an alias. Edit the file by hand.`);
  }
  for (let above = path.slice(0, -1); isLeftEmpty(draft, above); above = above.slice(0, -1)) draft.remove([above]);
  return formatPath(path);
}

/** A name that the operator chose still declares something with nothing after it. */
function isLeftEmpty(draft: Draft, path: Path): boolean {
  const parent = path.slice(0, -1).reduce<Schema | undefined>(childSchemaOf, configSchema);
  return path.length > 0 && fieldsOf(parent) !== undefined && draft.isBare(path);
}

function childSchemaOf(schema: Schema | undefined, key: string | number): Schema | undefined {
  return typeof key === "number" ? itemSchemaOf(schema) : (fieldsOf(schema)?.[key] ?? entrySchemaOf(schema));
}

function namesMain(typedKey: string): boolean {
  return /^agents\.main\b/i.test(typedKey.trim());
}

/** The key decides what the text means, so an id is never taken for a number, nor a sentence for a section. */
function readValue(text: string, { path, schema }: Key): unknown {
  const item = itemSchemaOf(schema);
  const takesCollection = !schema || (item ?? fieldsOf(schema) ?? entrySchemaOf(schema)) !== undefined;
  if (takesCollection && /^\s*[[{]/.test(text)) {
    const source = new Source("", () => ({ kind: "missing" }));
    const content = parseYaml(text, source);
    const [fault] = source.diagnostics;
    if (!fault) return typed(content, schema);
    throw new RequestError("bad_request", `The value for ${formatPath(path)}: ${fault.message} ${fault.remedy}`);
  }
  if (!item || formsOf(schema).length > 1) return typed(text, schema);
  // A comma may be part of a pattern or an argument.
  const words = /^[\w@:*./+-]+(, ?[\w@:*./+-]+)*$/.test(text) && path.at(-1) !== "args" ? text.split(/, ?/) : [text];
  return typed(text === "" ? [] : words, schema);
}

/** Where an agent's key takes its value from when the agent does not set it. */
function inheritedFrom([section, form, , ...key]: Path): Path[] {
  if (section !== "agents" || form === "defaults" || key.length === 0 || key[0] === "workspace") return [];
  return key[0] === "tools" ? [key] : [["agents", "defaults", ...key]];
}

function withPlainMasks(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value).replace(MASK, REDACTED));
}

function descriptionOf(schema: Schema | undefined): string | undefined {
  const own = schema && z.globalRegistry.get(schema)?.description;
  return own ?? (schema instanceof z.ZodOptional ? descriptionOf(schema.unwrap()) : undefined);
}

/** The schema states defaults in its descriptions, as in "Default 16." */
function defaultOf(schema: Schema | undefined): unknown {
  const [, word] = /\bDefault ([\w.-]+?)(?:[.:,;](?: |$))/.exec(descriptionOf(schema) ?? "") ?? [];
  if (word === undefined || itemSchemaOf(schema)) return null;
  const forms = formsOf(schema).filter((form) => !(form instanceof z.ZodString && /^(none|all)$/.test(word)));
  return forms.map((form) => readScalar(form, word)).find((result) => "value" in result)?.value ?? null;
}
