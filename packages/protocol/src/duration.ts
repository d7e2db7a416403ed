// Lengths of time, as people write them.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./support.ts";

const UNIT_MS: Readonly<Record<string, number>> = { d: DAY_MS, h: HOUR_MS, m: MINUTE_MS, s: 1000, ms: 1 };

/** Milliseconds from words such as `90s`, `20 min` or `1h30m`. */
export function parseDuration(written: string): number | undefined {
  const part = /(\d{1,11}(?:\.\d+)?)\s*(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?)\s*/g;
  const text = written.trim().toLowerCase();
  if (text === "" || text.replace(part, "") !== "") return undefined;
  const parts = [...text.matchAll(part)].map(
    ([, amount, unit = ""]) => Number(amount) * (UNIT_MS[unit] ?? UNIT_MS[unit.charAt(0)] ?? 0),
  );
  return Math.round(parts.reduce((sum, ms) => sum + ms, 0));
}

/** In the largest unit that divides it. */
export function writeDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
