import * as z from "zod";

const WITH_OFFSET = /^(\d{4}-\d\d-\d\d)[T ].*(?:Z|[+-]\d\d:?\d\d)$/i;

/**
 * Nothing unless it is an ISO time with an offset. `Date` alone would make a time of almost any text, read one without
 * an offset by the host's clock, and take 30 February for a day in March.
 */
export function timeWithOffset(text: string): Date | undefined {
  const [, day] = WITH_OFFSET.exec(text) ?? [];
  const time = new Date(text);
  return z.iso.date().safeParse(day).success && !Number.isNaN(time.getTime()) ? time : undefined;
}
