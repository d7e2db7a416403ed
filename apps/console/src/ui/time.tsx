import { type ReactNode, useEffect, useState } from "react";
import { formatRelative } from "./format.ts";

/** The time, renewed at this interval while `isTicking`. */
export function useNow(everyMs: number, isTicking = true): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!isTicking) return undefined;
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs, isTicking]);
  return now;
}

export function RelativeTime({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()} style={{ whiteSpace: "nowrap" }}>
      {formatRelative(at, useNow(20_000))}
    </time>
  );
}
