// All that is shown passes through here, so that text from chats and models cannot drive the terminal.
import { stripVTControlCharacters } from "node:util";
import { colour, hasColour } from "./colour.ts";

/** Drops escape sequences, and every control character but the line feed and the tab. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** For text that must not pose as a line of ours, or reorder the rest of its line. */
export function oneLine(text: string): string {
  return plain(text)
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** A line of data. */
export function print(text: string): void {
  process.stdout.write(`${hasColour(process.stdout) ? colour(plain(text)) : plain(text)}\n`);
}

/** A line of progress, or an error. */
export function note(text: string): void {
  process.stderr.write(`${hasColour(process.stderr) ? colour(plain(text)) : plain(text)}\n`);
}

/** Loses nothing: the control characters that JSON allows unescaped are escaped too. */
export function toJson(value: unknown, indent = 0): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f]/g, escape);
}

/** Indented on a terminal, and one line elsewhere. */
export function printJson(value: unknown): void {
  print(toJson(value, process.stdout.isTTY ? 2 : 0));
}

/** Lines with their columns aligned. */
export function table(rows: string[][]): string[] {
  const cleanRows = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cleanRows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return cleanRows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** A little never reads as nothing. */
export function megabytes(bytes: number): string {
  return `${Math.max(bytes > 0 ? 0.1 : 0, bytes / 2 ** 20).toFixed(1)} MB`;
}

/** In its two largest units, such as `3 h 20 min`. */
export function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.max(0, Math.floor(seconds))} s`;
  if (hours < 1) return `${minutes} min`;
  if (hours < 24) return `${hours} h ${minutes % 60} min`;
  return `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

export function ago(at: number, now: number): string {
  return `${duration((now - at) / 1000)} ago`;
}

export function dollars(usd: number): string {
  return usd > 0 && usd < 0.01 ? "under $0.01" : `$${usd.toFixed(2)}`;
}

/** On this machine's clock, as `2026-12-31 23:59:59`. */
export function timestamp(at: number): string {
  const local = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}
