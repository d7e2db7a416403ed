// Values reach a shell command as variables, so the shell never parses them. The command only names each one.
import { asText, type Evaluator, ExpressionError, piecesOf, type Scope } from "./expressions.ts";

/** Linux allows 128 KiB for one variable. */
const MAX_VALUE_BYTES = 120_000;

type Quoting = "plain" | "single" | "double";

const REFERENCES: Record<Quoting, (name: string) => string> = {
  plain: (name) => `"\${${name}}"`,
  single: (name) => `'"\${${name}}"'`,
  double: (name) => `\${${name}}`,
};

/** Where bash reads a variable as arithmetic, and so runs a command in it. NUL stands for the value. */
const HIDDEN_ARITHMETIC = [
  /\[\[\s(?:(?!\]\])[^])*(?:\0\S*\s+-(?:eq|ne|[lg][te])\s|\s-(?:eq|ne|[lg][te]|v)\s+\S*\0)/,
  /\$(?:\{[#!]?\w+)?\[[^\]]*\0/,
  /\$\{\w+(?:\[[^\]]*\])?:(?![-=?+])[^}]*\0/,
  /(?:^|[;&|(])\s*(?:let|(?:declare|local|typeset)\s+-\w*i\w*)\s[^;&|\n]*\0/m,
];

export function renderCommand(
  evaluator: Evaluator,
  template: string,
  scope: Scope,
): { command: string; env: Record<string, string> } {
  const fault = commandFault(template);
  if (fault) throw new ExpressionError(fault);
  const env: Record<string, string> = {};
  let command = "";
  for (const piece of piecesOf(template)) {
    if (typeof piece === "string") {
      command += piece;
      continue;
    }
    const name = `VALUE_${Object.keys(env).length + 1}`;
    env[name] = variableOf(piece.expression, evaluator.evaluate(piece.expression, scope));
    const quoting = quotingAfter(command);
    command = (quoting === "single" ? command : closed(command)) + REFERENCES[quoting](name);
  }
  return { command, env };
}

function variableOf(expression: string, value: unknown): string {
  const text = asText(value);
  if (!text.includes("\0") && Buffer.byteLength(text) <= MAX_VALUE_BYTES) return text;
  throw new ExpressionError(
    `the value of "${expression.trim()}" has a NUL or over ${MAX_VALUE_BYTES} bytes, which a command cannot take. ` +
      "Write it to a file in a step before",
  );
}

/** A last `$` or `\` would take hold of the reference after it, so it is made to stand for itself. */
function closed(command: string): string {
  const lastPiece = command.match(/\\[^]|[^]/g)?.at(-1);
  return lastPiece === "$" || lastPiece === "\\" ? `${command.slice(0, -1)}\\${lastPiece}` : command;
}

/** In these places a variable is not plain data: some shells evaluate it, or none expands it. */
export function commandFault(template: string): string | undefined {
  const text = piecesOf(template)
    .map((piece) => (typeof piece === "string" ? piece : "\0"))
    .join("");
  if (HIDDEN_ARITHMETIC.some((place) => place.test(text)))
    return "a value cannot stand where bash reads it as arithmetic, as in [[ … -gt … ]]. Compare with [ … ], or compute inside ${{ }}";
  const isUnsafe = /<<[^]*\0|\(\((?:(?!\)\))[^])*\0|`[^`]*\0[^`]*`/.test(text);
  return isUnsafe
    ? "a value cannot stand in a here-document, in arithmetic or between backticks. Put it in args.env, and use that variable"
    : undefined;
}

/** `$( )` begins quoting afresh, also inside double quotes. */
function quotingAfter(command: string): Quoting {
  const outer: Quoting[] = [];
  let quoting: Quoting = "plain";
  for (let index = 0; index < command.length; index += 1) {
    const character = command[index];
    if (quoting === "single") quoting = character === "'" ? "plain" : quoting;
    else if (character === "\\") index += 1;
    else if (character === '"') quoting = quoting === "double" ? "plain" : "double";
    else if (character === "(" && (quoting === "plain" || command[index - 1] === "$")) {
      outer.push(quoting);
      quoting = "plain";
    } else if (quoting === "double") continue;
    else if (character === "'") quoting = "single";
    else if (character === ")") quoting = outer.pop() ?? "plain";
    else if (character === "#" && /^\s?$/.test(command[index - 1] ?? "")) index = endOfLine(command, index);
  }
  return quoting;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}
