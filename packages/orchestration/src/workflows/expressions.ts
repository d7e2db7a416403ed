// `${{ … }}`: CEL expressions, which cannot run code or reach anything but the values given. A value is put in once.
import { createContext, Script } from "node:vm";
import { errorMessage } from "@switchyard/protocol";

/** A pattern or a nested comprehension can take years. */
const MAX_EVALUATION_MS = 1000;
const MAX_RENDERED_CHARS = 1_000_000;

export type Scope = Record<string, unknown>;

export type Piece = string | { expression: string };

/** The message is for the workflow's author. */
export class ExpressionError extends Error {}

export interface Evaluator {
  /** Gives the syntax tree. Throws an `ExpressionError`. */
  parse(expression: string): unknown;
  /** Takes the expression bare, or inside `${{ }}`. */
  evaluate(expression: string, scope: Scope): unknown;
}

export async function loadEvaluator(): Promise<Evaluator> {
  const { Environment } = await import("@marcbachmann/cel-js");
  const options = { unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false, enableOptionalTypes: true };
  const environment = new Environment(options);
  // Only a script can be given a time limit. Its context is kept, since making one takes milliseconds.
  const context = createContext();
  const script = new Script("evaluate()");
  const explained = <Result>(expression: string, work: (bare: string) => Result): Result => {
    const bare = soleExpression(expression) ?? expression;
    try {
      return work(bare);
    } catch (error) {
      // An error from another context is no instance of ours.
      const message = errorMessage(error).split("\n")[0];
      throw new ExpressionError(`the expression "${bare.trim()}" failed: ${message}`);
    }
  };
  return {
    parse: (expression) => explained(expression, (bare) => environment.parse(bare).ast),
    evaluate: (expression, scope) =>
      explained(expression, (bare) => {
        const values = toCel(scope) as Scope;
        context.evaluate = (): unknown => fromCel(environment.evaluate(bare, values));
        return script.runInContext(context, { timeout: MAX_EVALUATION_MS }) as unknown;
      }),
  };
}

/** Braces and quotes inside an expression do not end it. Throws an `ExpressionError` for one that is not closed. */
export function piecesOf(template: string): Piece[] {
  const pieces: Piece[] = [];
  let position = 0;
  for (let start = template.indexOf("${{"); start >= 0; start = template.indexOf("${{", position)) {
    const end = endOfExpression(template, start + 3);
    pieces.push(template.slice(position, start), { expression: template.slice(start + 3, end) });
    position = end + 2;
  }
  return [...pieces, template.slice(position)];
}

function endOfExpression(template: string, start: number): number {
  let depth = 0;
  let quote = "";
  for (let index = start; index < template.length; index += 1) {
    const character = template[index];
    if (quote) {
      if (character === "\\") index += 1;
      else if (character === quote) quote = "";
    } else if (character === '"' || character === "'") quote = character;
    else if (character === "{") depth += 1;
    else if (depth === 0 && template.startsWith("}}", index)) return index;
    else if (character === "}") depth -= 1;
  }
  throw new ExpressionError("an expression that begins with ${{ is not closed with }}");
}

function soleExpression(template: string): string | undefined {
  // A bare expression may hold `${{` in a string.
  if (!template.trimStart().startsWith("${{")) return undefined;
  const [before, piece, after, ...more] = piecesOf(template.trim());
  return before === "" && after === "" && more.length === 0 && typeof piece === "object" ? piece.expression : undefined;
}

export function asText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** `write` gives the text that stands for a value. */
export function render(evaluator: Evaluator, template: string, scope: Scope, write = asText): string {
  const pieces = piecesOf(template).map((piece) =>
    typeof piece === "string" ? piece : write(evaluator.evaluate(piece.expression, scope)),
  );
  const text = pieces.join("");
  if (text.length <= MAX_RENDERED_CHARS) return text;
  throw new ExpressionError(`with its values put in, a text has over ${MAX_RENDERED_CHARS} characters`);
}

/** Through lists and maps. A text that is one expression and nothing else keeps that value's type. */
export function renderValue(evaluator: Evaluator, value: unknown, scope: Scope): unknown {
  return mapLeaves(value, (leaf) => {
    if (typeof leaf !== "string") return leaf;
    return soleExpression(leaf) === undefined ? render(evaluator, leaf, scope) : evaluator.evaluate(leaf, scope);
  });
}

/** CEL's whole numbers are of another type than its fractions. */
function toCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toCel);
  if (typeof value !== "object" || value === null)
    return Number.isSafeInteger(value) ? BigInt(value as number) : (value ?? null);
  const entries = Object.entries(value).map(([key, item]): [string, unknown] => [key, toCel(item)]);
  // The evaluator tells an object's type by its constructor, which a field of that name would hide.
  return Object.hasOwn(value, "constructor") ? new Map(entries) : Object.fromEntries(entries);
}

function fromCel(value: unknown): unknown {
  const plain = (_key: string, leaf: unknown): unknown => {
    if (leaf instanceof Map) return Object.fromEntries(leaf);
    return typeof leaf === "bigint" ? Number(leaf) : leaf;
  };
  return JSON.parse(JSON.stringify(value ?? null, plain)) as unknown;
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (typeof value !== "object" || value === null) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}
