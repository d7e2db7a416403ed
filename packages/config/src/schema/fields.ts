// The kinds of value that several sections share. The message of a check on a string is its remedy.
import * as z from "zod";

/** Timers overflow a little beyond this. */
export const MAX_SECONDS = 2_000_000;

export const text = z.string();
export const texts = z.array(text);
export const name = z.string().trim().min(1, "It cannot be blank: fill it in, or remove it.");
export const names = z.array(name);
export const flag = z.boolean();
export const count = z.number().int().min(1);
export const seconds = z.number().min(0.001).max(MAX_SECONDS);

/** A section whose keys are all optional. */
export function section<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodObject<{ -readonly [Key in keyof Shape]: z.ZodOptional<Shape[Key]> }, z.core.$strict> {
  return z.strictObject(shape).partial();
}

/** Text that keeps its `${NAME}` references when it is read, because their values depend on who uses it. */
export function template(description: string): z.ZodString {
  return z.string().meta({ description, isTemplate: true });
}

export function isTemplate(schema: z.core.$ZodType): boolean {
  return z.globalRegistry.get(schema)?.isTemplate === true;
}

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE = /^[\x20-\x7e]*$/;

export const URL_REMEDY = "Write an address that starts with http:// or https://, with no user name or password in it.";

export const httpUrl = name.refine(isHttpUrl, URL_REMEDY);

export function isHttpUrl(address: string): boolean {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return false;
  const { username, password } = new URL(address);
  return !username && !password;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
