import { count } from "../output.ts";

export function megabytes(bytes: number): string {
  return `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

export function filesOf(files: { count: number; bytes: number }): string {
  return `${count(files.count, "file")} (${megabytes(files.bytes)})`;
}

/** The largest first. */
export function rowsOf(byTable: Record<string, number>): string[][] {
  return Object.entries(byTable)
    .sort(([, a], [, b]) => b - a)
    .map(([name, rows]) => [name, rows.toLocaleString("en")]);
}
