// The YAML parser is recursive, and slow on a very deep text. This stops reading at the first level too many.
import { CST, Lexer, Parser } from "yaml";
import { MAX_NESTING } from "./nesting.ts";

/** The offset at which a text first nests deeper than the limit, if it does. */
export function findTooDeep(text: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    // The parser moves on only as its output is taken.
    Array.from(parser.next(lexeme));
    const { stack } = parser;
    if (stack.length > MAX_NESTING && stack.filter(CST.isCollection).length > MAX_NESTING) return offset;
  }
  return undefined;
}
