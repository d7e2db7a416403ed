// What the benchmarks share in reading their flags and showing their figures.

export function median(values: number[]) {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}

export function figure(value: number) {
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export const verdict = (isMet: boolean) => (isMet ? "met" : "missed");

/** As Markdown. The first row is the heading. */
export function table(rows: string[][]) {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const lines = rows.toSpliced(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`).join("\n");
}

export function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

export function countOf(flag: string, written: string, least = 1) {
  const count = Number(written.replace(/[,_]/g, ""));
  if (Number.isInteger(count) && count >= least) return count;
  return refuse(`--${flag} takes a whole number of at least ${least}, not "${written}".`);
}

/** An interrupted benchmark still runs its exit handlers, which end its programs and remove their homes. */
export function exitOnSignals() {
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
}
