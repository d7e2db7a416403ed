// Most code that walks a value is recursive, so no value from outside may be deep enough to overflow the stack.

/** Lists and sections inside each other, in JSON, YAML and TOML. */
export const MAX_NESTING = 100;

export function nestsTooDeep(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return members.some((member) => nestsTooDeep(member, levels - 1));
}
