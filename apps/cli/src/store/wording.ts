import { plural } from "@switchyard/protocol";
import { megabytes } from "../output.ts";

export function filesOf(files: { count: number; bytes: number }): string {
  return `${plural(files.count, "file")} (${megabytes(files.bytes)})`;
}

/** The largest first. */
export function rowsOf(byTable: Record<string, number>): string[][] {
  return Object.entries(byTable)
    .sort(([, a], [, b]) => b - a)
    .map(([name, rows]) => [name, rows.toLocaleString("en")]);
}
