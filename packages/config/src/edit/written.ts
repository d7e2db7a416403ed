// The configuration as it is written, as plain data: no defaults, and every `${NAME}` as it stands.
import { isRecord } from "@switchyard/protocol";
import * as z from "zod";
import { readScalar } from "../read/scalar.ts";
import type { Path } from "../read/source.ts";

export type Schema = z.core.$ZodType;
export type Section = Record<string, unknown>;

/** A lone value stands for a list of one. */
export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, key) => {
    if (typeof key === "number") return listOf(value)[key];
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, data);
}

/** What the schema takes, as one schema for each alternative. */
export function formsOf(schema: Schema | undefined): Schema[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return formsOf(schema.unwrap());
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(formsOf);
  return schema ? [schema] : [];
}

export function fieldsOf(schema: Schema | undefined): Record<string, Schema> | undefined {
  return formsOf(schema).find((form) => form instanceof z.ZodObject)?.shape;
}

export function entrySchemaOf(schema: Schema | undefined): Schema | undefined {
  return formsOf(schema).find((form) => form instanceof z.ZodRecord)?.valueType;
}

export function itemSchemaOf(schema: Schema | undefined): Schema | undefined {
  return formsOf(schema).find((form) => form instanceof z.ZodArray)?.element;
}

export function sameKey(keys: readonly string[], key: string): string | undefined {
  return keys.includes(key) ? key : keys.find((each) => each.toLowerCase() === key.trim().toLowerCase());
}

/** Parsed YAML with the schema's spelling of keys, and its numbers and switches. What does not fit stays text. */
export function typed(content: unknown, schema: Schema | undefined): unknown {
  if (Array.isArray(content)) return content.map((item) => typed(item, itemSchemaOf(schema)));
  if (typeof content === "string") {
    const forms = [...formsOf(schema), ...formsOf(itemSchemaOf(schema))];
    const results = forms.map((form) => (form instanceof z.ZodString ? { value: content } : readScalar(form, content)));
    return results.find((result) => "value" in result)?.value ?? content;
  }
  if (!(content instanceof Map)) return content;
  const fields = fieldsOf(schema) ?? {};
  const entries = [...content].map(([written, value]): [string, unknown] => {
    const key = sameKey(Object.keys(fields), String(written));
    return [key ?? String(written), typed(value, key === undefined ? entrySchemaOf(schema) : fields[key])];
  });
  return Object.fromEntries(entries);
}
