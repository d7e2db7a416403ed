// What the board's verbs take, and how they read it.
import { type CardWorkspace, DAY_MS, isRecord, MAX_CARD_TEXT_CHARS, parseDuration } from "@switchyard/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { subcommand } from "../flags.ts";
import { argumentOrInput } from "../input.ts";
import { parseTypedJson } from "../typed-json.ts";

/** A century. Far beyond that, the time would be no date. */
const MAX_DELAY_MS = 36_500 * DAY_MS;

export function cardVerb(board: Command, name: string, description: string): Command {
  return subcommand(board, name, description).argument("<id>", "the card's number", cardNumber);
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
  const delayMs = parseDuration(text.replace(/^\+/, ""));
  if (delayMs !== undefined && delayMs <= MAX_DELAY_MS) return Date.now() + delayMs;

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
    value = parseTypedJson(text);
  } catch {
    throw refusal;
  }
  if (!isRecord(value)) throw refusal;
  return value;
}

export function textOf(...words: string[]): Promise<string> {
  return argumentOrInput(words.join(" "), MAX_CARD_TEXT_CHARS);
}
