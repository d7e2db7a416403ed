// Reads one piece of text as the number, switch, choice or string that the schema wants.
import * as z from "zod";
import { suggest } from "../diagnostics.ts";

export type ScalarResult = { value: unknown } | { message: string; remedy: string };

const NUMBER = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function readScalar(schema: z.core.$ZodType, text: string): ScalarResult {
  const word = text.trim().toLowerCase();
  if (schema instanceof z.ZodUnion) {
    const value = schema.options.map((option) => readScalar(option, text)).find((result) => "value" in result);
    return value ?? mismatch(schema);
  }
  if (schema instanceof z.ZodBoolean) {
    const value = readSwitch(text);
    return value === undefined ? mismatch(schema) : { value };
  }
  if (schema instanceof z.ZodLiteral) {
    const value = readSwitch(text);
    return schema.safeParse(value).success ? { value } : mismatch(schema);
  }
  if (schema instanceof z.ZodNumber) {
    const value = NUMBER.test(word) ? Number(word.replaceAll("_", "")) : undefined;
    return schema.safeParse(value).success ? { value } : mismatch(schema);
  }
  if (schema instanceof z.ZodEnum) {
    const choices = schema.options.map(String);
    if (choices.includes(word)) return { value: word };
    return { message: "This is not one of the values that the key takes.", remedy: suggest(word, choices) };
  }
  if (!(schema instanceof z.ZodString)) return mismatch(schema);

  const parsed = schema.safeParse(text);
  if (parsed.success) return { value: parsed.data };
  // The schema's checks on strings carry their remedy as their message.
  return { message: "This value cannot be used.", remedy: parsed.error.issues[0]?.message ?? "Correct it." };
}

export function readSwitch(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  if (["true", "yes", "on", "1"].includes(word)) return true;
  return ["false", "no", "off", "0"].includes(word) ? false : undefined;
}

export function mismatch(schema: z.core.$ZodType): { message: string; remedy: string } {
  const wanted = describe(schema);
  return { message: `This must be ${wanted}.`, remedy: `Write ${wanted} here, or remove the key.` };
}

function describe(schema: z.core.$ZodType): string {
  if (schema instanceof z.ZodUnion) return schema.options.map(describe).join(", or ");
  if (schema instanceof z.ZodBoolean) return "true or false";
  if (schema instanceof z.ZodLiteral) return String(schema.value);
  if (schema instanceof z.ZodNumber) return describeNumber(schema);
  if (schema instanceof z.ZodEnum) return schema.options.join(" or ");
  if (schema instanceof z.ZodArray) return "a list";
  return schema instanceof z.ZodString ? "a single piece of text" : "a section of key: value lines";
}

function describeNumber({ format, minValue, maxValue }: z.ZodNumber): string {
  const kind = format === "safeint" ? "a whole number" : "a number";
  const isBounded = maxValue !== null && maxValue < Number.MAX_SAFE_INTEGER;
  return isBounded ? `${kind} from ${minValue} to ${maxValue}` : `${kind} of at least ${minValue}`;
}
