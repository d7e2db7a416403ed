/** A call often costs a fraction of a cent, which must not read as nothing. */
export function formatMoney(usd: number): string {
  if (usd > 0 && usd < 0.0001) return "<$0.0001";
  const maximumFractionDigits = usd < 0.1 ? 4 : 2;
  return `$${usd.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits })}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en", count < 10_000 ? {} : { notation: "compact", maximumFractionDigits: 1 });
}

export function formatTokens(count: number): string {
  return count === 1 ? "1 token" : `${formatCount(count)} tokens`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds} s`;
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

export function formatRelative(at: number, now: number): string {
  const minutes = Math.floor(Math.abs(now - at) / 60_000);
  if (minutes === 0) return "just now";
  let span = `${minutes} min`;
  if (minutes >= 60) span = `${Math.floor(minutes / 60)} h`;
  if (minutes >= 1440) span = `${Math.floor(minutes / 1440)} d`;
  return at < now ? `${span} ago` : `in ${span}`;
}

export function formatTime(at: number): string {
  return new Date(at).toLocaleTimeString("en", { hourCycle: "h23" });
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}
