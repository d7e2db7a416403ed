// A Discord id begins with the time it was made, so an id can stand for a moment.
const EPOCH_MS = 1_420_070_400_000;

export function idAt(timeMs: number): bigint {
  return BigInt(Math.max(0, Math.floor(timeMs) - EPOCH_MS)) << 22n;
}

export function timeOf(id: string): number {
  return Number(BigInt(id) >> 22n) + EPOCH_MS;
}

export function latest(...ids: (bigint | string | null | undefined)[]): bigint {
  return ids.map((id) => BigInt(id ?? 0)).reduce((a, b) => (a > b ? a : b), 0n);
}
