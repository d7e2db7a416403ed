// The flags and values that several commands take.
import { type Command, InvalidArgumentError } from "commander";

export interface JsonOption {
  json?: boolean;
}

/** With `--json`. The default one runs when none is named. */
export function subcommand(parent: Command, usage: string, description: string, { isDefault = false } = {}): Command {
  return parent.command(usage, { isDefault }).description(description).option("--json", "print the result as JSON");
}

/** Gathers the values of a flag that may be repeated. */
export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}
