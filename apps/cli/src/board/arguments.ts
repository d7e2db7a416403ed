// What the board's verbs take, and how they read it.
import { type CardWorkspace, MAX_CARD_TEXT_CHARS } from "@switchyard/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { readStandardInput } from "../input.ts";

export interface Options {
  json?: boolean;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function verb(board: Command, name: string, description: string, isDefault = false): Command {
  return board.command(name, { isDefault }).description(description).option("--json", "print the result as JSON");
}

export function cardVerb(board: Command, name: string, description: string): Command {
  return verb(board, name, description).argument("<id>", "the card's number", cardNumber);
}

export function cardNumber(text: string): number {
  if (!/^#?[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Give a card's number, such as 12.");
  return Number(text.replace("#", ""));
}

/** For a flag that may be repeated, or hold a list with commas. */
export function cardNumbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(",").map((part) => cardNumber(part.trim()))];
}

export function integer(text: string): number {
  if (!/^[+-]?\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function workspace(text: string): CardWorkspace {
  const [, kind, path] = /^(\w+)(?::(.+))?$/s.exec(text) ?? [];
  if (kind === "scratch" || kind === "dir" || kind === "worktree") return { kind, path };
  throw new InvalidArgumentError("Give scratch, dir:FOLDER, worktree or worktree:REPOSITORY.");
}

/** A time without a zone is on this machine's clock. */
export function time(text: string): number {
  if (text === "now") return Date.now();
  const [, amount, unit = ""] = /^\+?(\d{1,6}) ?([smhd])$/.exec(text) ?? [];
  if (amount) return Date.now() + Number(amount) * (UNIT_MS[unit] ?? 0);

  const [, day = "", clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text) ?? [];
  const at = Date.parse(`${day}T${clock}`);
  // JavaScript reads 30 February as a day in March.
  if (!Number.isNaN(at) && new Date(`${day}T00:00Z`).toISOString().startsWith(day)) return at;
  throw new InvalidArgumentError('Give a time such as "2027-01-04 09:00", a delay such as +90m, +2h or +1d, or now.');
}

export function jsonObject(text: string): Record<string, unknown> {
  const refusal = new InvalidArgumentError(`Give a JSON object, such as '{"pages": 3}'.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal;
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw refusal;
  return value as Record<string, unknown>;
}

/** A lone `-` stands for standard input. */
export async function textOf(...words: string[]): Promise<string> {
  const typed = words.join(" ");
  return typed === "-" ? readStandardInput(MAX_CARD_TEXT_CHARS) : typed;
}
