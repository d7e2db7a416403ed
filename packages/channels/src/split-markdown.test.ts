import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { splitMarkdown } from "./split-markdown.ts";

const bytes = (part: string) => Buffer.byteLength(part);
const escaped = (part: string) => part.replaceAll("<", "&lt;").length;

test.each([
  ["a text that fits", "a\n```js\nunclosed", ["a\n```js\nunclosed"]],
  ["a blank text", " \n", []],
  [
    "code between its lines",
    "```js\nfirst line\nsecond line\nthird line\n```\nend",
    ["```js\nfirst line\n```", "```js\nsecond line\n```", "```js\nthird line\n```\nend"],
  ],
  [
    "before a block that has no room",
    "some words first\n```js\nlet a;\n```",
    ["some words first\n", "```js\nlet a;\n```"],
  ],
  [
    "a block that shows a shorter fence",
    "````md\n```\ninner one\n```\nlast\n````",
    ["````md\n```\ninner one\n````", "````md\n```\nlast\n````"],
  ],
  [
    "a block in a list",
    "- ~~~\n  first line\n  second one\n  ~~~",
    ["- ~~~\n  first line\n  ~~~", "~~~\n  second one\n~~~"],
  ],
  ["code within a line as words", "```a``` one two three four five", ["```a``` one two three ", "four five"]],
])("splits %s", (_name, markdown, parts) => {
  expect(splitMarkdown(markdown, 25)).toEqual(parts);
});

/** Every visible character, with the language of the code block that an independent parser finds it in. */
function characters(markdown: string): string[] {
  return Lexer.lex(markdown).flatMap((token) => {
    const [where, text] = token.type === "code" ? [`code ${token.lang}`, token.text] : ["prose", token.raw];
    const segments = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
    return segments.filter((segment) => segment.trim() !== "").map((segment) => `${where}: ${segment}`);
  });
}

test("parts fit by any measure, and every character stays whole, in order, and in its kind of block", () => {
  const piece = fc.constantFrom("a", "word ", "字", "a<", "\n", "\n\n", "\r\n", "😀", "🇳🇴", "e\u0301");
  const prose = fc.array(piece, { maxLength: 60 }).map((pieces) => pieces.join(""));
  const code = fc
    .tuple(fc.constantFrom("```", "~~~~"), fc.constantFrom("", "python"), prose)
    .map(([marker, language, text]) => `${marker}${language}\n${text}\n${marker}`);
  const document = fc.array(fc.oneof(prose, code), { maxLength: 5 }).map((blocks) => blocks.join("\n"));
  const measure = fc.constantFrom(bytes, escaped, (part: string) => part.length);

  fc.assert(
    fc.property(document, fc.integer({ min: 32, max: 120 }), measure, (markdown, limit, sizeOf) => {
      const parts = splitMarkdown(markdown, limit, sizeOf);
      expect(parts.filter((part) => sizeOf(part) > limit || part.trim() === "")).toEqual([]);
      expect(parts.flatMap(characters)).toEqual(characters(markdown));
    }),
  );
});

test("parts fit where a shorter text can be the larger one", () => {
  const rendered = (part: string) => part.replaceAll(/\[(.*?)\]\(.*?\)/g, "$1").length;
  const piece = fc.constantFrom("word ", "\n", "[a b](https://example.com/a/long/path)");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
      const parts = splitMarkdown(pieces.join(""), 30, rendered);
      expect(parts.filter((part) => rendered(part) > 30)).toEqual([]);
      expect(parts.join("").replaceAll("\n", "")).toBe(pieces.join("").replaceAll("\n", ""));
    }),
  );
});

test("a fence line longer than a part loses nothing", () => {
  const markdown = `\`\`\`${"x".repeat(70)}\ncode\n\`\`\``;
  expect(splitMarkdown(markdown, 25).join("")).toBe(markdown);
});

test("the work grows in step with the text", () => {
  const measured = (blocks: number) => {
    let total = 0;
    splitMarkdown("Some words.\n```js\nlet a;\n```\n".repeat(blocks), 200, (part) => {
      total += part.length;
      return part.length;
    });
    return total;
  };
  expect(measured(2000)).toBeLessThan(measured(200) * 11);
});
