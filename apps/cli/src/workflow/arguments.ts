// What the workflow commands are given.
import { statSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { CommandError, EXIT } from "../exit.ts";
import { argumentOrInput } from "../input.ts";
import { parseTypedJson } from "../typed-json.ts";

const MAX_VALUE_CHARS = 200_000;

export type Choice = { name: string } | { text: string; file: string };

/** Gathers `--input NAME=VALUE`. */
export function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^\s*([\w-]+)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give a name and a value, such as topic=tides.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`The input ${name} is given twice.`);
  return { ...earlier, [name]: value };
}

/** A bare word is a name even if a file here has it, so that the working folder cannot change what is run. */
export async function choiceOf(argument: string): Promise<Choice> {
  const hasFolder = /[/\\]/.test(argument);
  const isFile = hasFolder || (/\.(ya?ml|json)$/i.test(argument) && statSync(argument, { throwIfNoEntry: false }));
  if (!isFile) return { name: argument };
  const { readTextFile } = await import("@switchyard/config");
  const content = readTextFile(argument);
  if (content.kind === "text") return { text: content.text, file: argument };
  const fault =
    content.kind === "missing" ? "There is no such file. Check its path." : `${content.message} ${content.remedy}`;
  throw new CommandError(`${argument}: ${fault}`, EXIT.usage);
}

/** JSON where it parses as such, and otherwise text. `-` reads standard input. */
export async function valueOf(argument: string): Promise<unknown> {
  const text = await argumentOrInput(argument, MAX_VALUE_CHARS);
  try {
    return parseTypedJson(text);
  } catch {
    return text;
  }
}
