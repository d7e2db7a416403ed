// Walks a parsed file along its zod schema, filling in variables and checking each value.
//
// A faulty value is reported and left out, where zod's own parse would give up the whole file. What remains fits the
// schema, so the checks across sections still run and the operator sees every error at once.
import * as z from "zod";
import { nearest, suggest } from "../diagnostics.ts";
import { isTemplate } from "../schema/fields.ts";
import { findUnsupported } from "../schema/unsupported.ts";
import { mismatch, readScalar, readSwitch } from "./scalar.ts";
import { formatPath, looseKey, type Path, type Source } from "./source.ts";
import { expand, hasMalformedReference, reportUnset, type Variables } from "./variables.ts";

/** Counted after aliases are expanded. */
const MAX_VALUES = 1_000_000;

type Schema = z.core.$ZodType;
type Entries = Map<unknown, unknown>;

/** A variable's value that became part of a setting which diagnostics may quote. */
export interface Insertion {
  key: string;
  name: string;
  value: string;
}

export interface Reading {
  source: Source;
  variables: Variables;
  /** Where the operator should put a missing variable. */
  envFile: string;
  insertions: Insertion[];
  /** Whether the references in `written` may be filled in. If not, the value goes unchecked. Default: all may. */
  mayExpand?: (place: string, written: string) => boolean;
  /**
   * For a file that is no configuration: `${NAME}` is plain text there, and `for_each` is `forEach`. Gives the
   * value at a place where the schema takes anything.
   */
  freeValueAt?: (path: Path, written: unknown) => unknown;
}

interface Cursor {
  reading: Reading;
  path: Path;
  /** The path in the schema, with `*` for list positions and for names that the operator chose. */
  place: string;
  /** Inside a section that is switched off, a variable need not be set. */
  isDisabled: boolean;
  budget: { values: number };
  /** Worked out once for each kind of section, of which a file may have thousands. */
  required: Map<Schema, string[]>;
}

export function conform<Root extends z.ZodObject>(
  schema: Root,
  content: unknown,
  reading: Reading,
): z.output<Root> | undefined {
  const budget = { values: MAX_VALUES };
  const start: Cursor = { reading, path: [], place: "", isDisabled: false, budget, required: new Map() };
  const result = read(schema, content, start);
  if (budget.values >= 0) return result as z.output<Root> | undefined;
  reading.source.error(
    [],
    `The file expands to more than ${MAX_VALUES} values.`,
    "Use fewer aliases of large sections.",
  );
  return undefined;
}

function read(schema: Schema, value: unknown, at: Cursor): unknown {
  if (at.reading.freeValueAt && schema instanceof z.ZodUnknown) return at.reading.freeValueAt(at.path, value);
  if (value === null || value === undefined || --at.budget.values < 0) return undefined;
  if (isOptional(schema)) return read(schema.unwrap(), value, at);
  const option = schema instanceof z.ZodUnion && optionFor(schema, value);
  if (option) return read(option, value, at);
  if (schema instanceof z.ZodArray && !(value instanceof Map)) return readList(schema.element, value, at);
  if (typeof value === "string") return (at.reading.freeValueAt ? readLiteral : readText)(schema, value, at);
  if (value instanceof Map) {
    if (schema instanceof z.ZodObject) return readSection(schema, value, at);
    if (schema instanceof z.ZodRecord) return readRecord(schema.valueType, value, at);
    if (isTemplate(schema) && valueOfKey(value, "source") !== undefined) return readSecretReference(value, at);
  }
  const { message, remedy } = mismatch(schema);
  at.reading.source.reject(at.path, message, remedy);
  return undefined;
}

function isOptional(schema: Schema): schema is z.ZodOptional | z.ZodDefault {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
}

/** The option that takes a section or a list. A scalar is tried against each option in turn instead. */
function optionFor({ options }: z.ZodUnion, value: unknown): Schema | undefined {
  if (!(value instanceof Map)) return options.find((option) => option instanceof z.ZodArray);
  return options.find((option) => option instanceof z.ZodObject || option instanceof z.ZodRecord);
}

function enter(at: Cursor, key: string | number, name: string): Cursor {
  const { reading, isDisabled, budget, required } = at;
  const place = at.place ? `${at.place}.${name}` : name;
  return { reading, path: at.path.concat(key), place, isDisabled, budget, required };
}

function readText(schema: Schema, written: string, at: Cursor): unknown {
  if (!written.includes("$") && !isTemplate(schema)) return readLiteral(schema, written, at);
  if (hasMalformedReference(written)) {
    at.reading.source.reject(
      at.path,
      "This is not a valid reference.",
      "Write ${NAME} for a variable, or $${ for the text ${.",
    );
    return undefined;
  }
  // OpenClaw also takes a bare $NAME for a secret.
  if (isTemplate(schema)) return written.trim().replace(/^\$([A-Z_][A-Z0-9_]*)$/, "$${$1}");

  const { text, used, unset } = expand(written, (name) => at.reading.variables.get(name));
  if (unset.length > 0) {
    if (!at.isDisabled) reportUnset(at.reading.source, at.path, unset, at.reading.envFile);
    at.reading.source.markRejected(at.path);
    return undefined;
  }
  if (used.length > 0 && at.reading.mayExpand?.(at.place, written) === false) {
    const remedy = "Apply the text to have it checked. Nothing is saved if it has errors.";
    at.reading.source.warn(at.path, "A new reference is not filled in until it is applied.", remedy);
    at.reading.source.markRejected(at.path);
    return undefined;
  }
  const isFreeText = !(schema instanceof z.ZodEnum || schema instanceof z.ZodNumber || schema instanceof z.ZodBoolean);
  for (const name of isFreeText ? used : []) {
    at.reading.insertions.push({ key: formatPath(at.path), name, value: at.reading.variables.get(name)?.trim() ?? "" });
  }
  return readLiteral(schema, text, at);
}

function readLiteral(schema: Schema, text: string, at: Cursor): unknown {
  const result = readScalar(schema, text);
  if ("value" in result) return result.value;
  at.reading.source.reject(at.path, result.message, result.remedy);
  return undefined;
}

/** OpenClaw's `{ source: env, id: NAME }`. */
function readSecretReference(reference: Entries, at: Cursor): string | undefined {
  const id = valueOfKey(reference, "id");
  const source = valueOfKey(reference, "source");
  const isVariable = typeof source === "string" && source.toLowerCase() === "env";
  if (isVariable && typeof id === "string" && /^[A-Za-z_]\w*$/.test(id)) return `\${${id}}`;
  if (at.isDisabled) return undefined;
  const remedy = `Put the secret in ${at.reading.envFile} and write "\${NAME}" here.`;
  at.reading.source.reject(at.path, "Secrets can only be read from variables.", remedy);
  return undefined;
}

/** A lone value stands for a list of one. */
function readList(element: Schema, value: unknown, at: Cursor): unknown[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return items.map((item, index) => read(element, item, enter(at, index, "*"))).filter((item) => item !== undefined);
}

function readRecord(element: Schema, entries: Entries, at: Cursor): object {
  // A name with nothing after it declares an entry that takes every default.
  const blank = element instanceof z.ZodObject ? new Map() : undefined;
  const results = [...entries].map(([key, value]): [string, unknown] => {
    const name = String(key);
    return [name, read(element, value ?? blank, enter(at, name, "*"))];
  });
  return Object.fromEntries(results.filter(([, value]) => value !== undefined));
}

function readSection(schema: z.ZodObject, entries: Entries, outer: Cursor): object | undefined {
  const fields: Record<string, Schema> = schema.shape;
  const at = isSwitchedOff(entries, outer.reading.variables) ? { ...outer, isDisabled: true } : outer;
  const section: Record<string, unknown> = {};
  at.reading.source.setPathOf(section, at.path);

  for (const [key, value] of entries) {
    const written = String(key);
    const name = Object.hasOwn(fields, written) ? written : fieldName(written, Object.keys(fields), at);
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (!field) {
      reportUnknownKey(written, name, value, Object.keys(fields), at);
    } else if (Object.hasOwn(section, name)) {
      at.reading.source.error(
        [...at.path, written],
        "This key is already set in another letter case.",
        "Merge the two.",
      );
    } else {
      // Later checks name a setting by the schema's spelling, and must know it for the same one.
      const isNamedAsWritten = at.reading.freeValueAt !== undefined || at.place === "channels";
      section[name] = read(field, value, enter(at, isNamedAsWritten ? written : name, name));
    }
  }

  let isComplete = true;
  for (const name of requiredKeys(schema, at)) {
    const field = fields[name];
    if (!field || section[name] !== undefined) continue;
    const meaning = z.globalRegistry.get(field)?.description ?? "";
    at.reading.source.error([...at.path, name], "This key is required.", `Add it. ${meaning}`.trim());
    isComplete = false;
  }
  if (!isComplete) at.reading.source.markRejected(at.path);
  return isComplete ? section : undefined;
}

function requiredKeys(schema: z.ZodObject, { required }: Cursor): string[] {
  const fields: Record<string, Schema> = schema.shape;
  const keys = required.get(schema) ?? Object.entries(fields).flatMap(([key, field]) => (isOptional(field) ? [] : key));
  required.set(schema, keys);
  return keys;
}

function fieldName(written: string, known: string[], at: Cursor): string {
  if (at.reading.freeValueAt) return known.find((name) => looseKey(name) === looseKey(written)) ?? written;
  const folded = written.trim().toLowerCase();
  return known.find((name) => name.toLowerCase() === folded) ?? (at.place === "channels" ? folded : written);
}

/** `name` is in lower case. */
function valueOfKey(entries: Entries, name: string): unknown {
  for (const [key, value] of entries) if (String(key).trim().toLowerCase() === name) return value;
  return undefined;
}

function isSwitchedOff(entries: Entries, variables: Variables): boolean {
  const enabled = valueOfKey(entries, "enabled");
  return typeof enabled === "string" && readSwitch(expand(enabled, (name) => variables.get(name)).text) === false;
}

function reportUnknownKey(written: string, name: string, value: unknown, known: string[], at: Cursor): void {
  const path = [...at.path, written];
  const unsupported = at.reading.freeValueAt ? undefined : findUnsupported(at.place, name);
  if (!unsupported) {
    const isRunTogether = /[\s:=]/.test(written) && !nearest(written, known);
    const remedy = isRunTogether ? "Put a colon and a space between the key and its value." : suggest(written, known);
    at.reading.source.error(path, "Unknown key.", remedy);
  } else if (unsupported.kind === "refuse" && value !== null) {
    at.reading.source.error(path, unsupported.message, unsupported.remedy);
  } else if (value !== null) {
    at.reading.source.warn(
      path,
      "Switchyard does not support this key, and ignores it.",
      "Remove it, and do not rely on its effect.",
    );
  }
}
