import { textOf } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { firstWord, splitCommand } from "./commands/command.ts";
import { passagesOf } from "./features/memory/passages.ts";
import { queryTerms, termsOf } from "./features/memory/terms.ts";
import { framed, labelOf } from "./runs/framing.ts";
import { jsonIn } from "./tasks/output-schema.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });

test("passages fit, stand where they say, and lose no word", () => {
  const layout = textFrom("@ ", "@ ".repeat(60), "\n", "\n\n", "\n# ", "😀".repeat(201), " ".repeat(400));
  fc.assert(
    fc.property(layout, (written) => {
      const text = written.replaceAll("@", (_, offset: number) => `<${offset}>`);
      const lines = text.split("\n");
      const passages = passagesOf(text);
      for (const { firstLine, lastLine, text: part } of passages) {
        expect(part.length <= 700 && part.isWellFormed()).toBe(true);
        const source = lines.slice(firstLine - 1, lastLine).join("\n");
        expect(part.split("\n").filter((line) => !source.includes(line))).toEqual([]);
      }
      const wordsIn = (each: string) => new Set(each.match(/<\d+>/g));
      expect(wordsIn(passages.map((passage) => passage.text).join("\n"))).toEqual(wordsIn(text));
    }),
  );
});

test("a text is found by every term of itself as a query, and no term holds a sign", () => {
  const words = textFrom("Moving ", "the ", "東京", "タワー", "é", "ß", '"', "*", "서울", "ไทย", "\ud83d", "ﬁ");
  fc.assert(
    fc.property(fc.oneof(words, fc.string({ unit: "binary" })), (text) => {
      const terms = termsOf(text);
      expect(terms.filter((term) => !/^[\p{L}\p{N}\p{M}]+$/u.test(term))).toEqual([]);
      expect(terms).toEqual(expect.arrayContaining([...queryTerms(text).keys()]));
    }),
  );
});

const blank = textFrom(" ", "\t", "\n", "\r\n", "\u00a0");
const anyWords = textFrom("a", " ", "\n", ":", "/stop", "$1", "😀", "\u2028");

test("a command's name is read in any case, and its arguments are kept as written", () => {
  const name = fc.stringMatching(/^\w{1,12}$/);
  fc.assert(
    fc.property(blank, name, fc.constantFrom("", ":"), blank, anyWords, (lead, written, colon, gap, words) => {
      const args = words.trim();
      const line = `${lead}/${written}${args && `${colon} ${gap}${words}`}${gap}`;
      expect(splitCommand(line)).toEqual({ name: written.toLowerCase(), args });
    }),
  );
});

test("a path, or a command after other words, is no command", () => {
  const opening = fc.constantFrom("/etc/hosts", "/stop.sh", "/new-york", "//stop", "/ stop", "say /stop", "ok\n/stop");
  fc.assert(
    fc.property(opening, anyWords, (first, rest) => {
      expect(splitCommand(first + rest)).toBeUndefined();
    }),
  );
});

test("the first word and the rest are the text, less the space around them", () => {
  fc.assert(
    fc.property(blank, fc.stringMatching(/^\S{1,9}$/), blank, anyWords, (lead, word, gap, rest) => {
      expect(firstWord(`${lead}${word} ${gap}${rest}`)).toEqual([word, rest.trim()]);
    }),
  );
});

test("no name or text can write or end a header", () => {
  const text = textFrom("⟦", "⟧", "〚", "〛", "\n", '"', "a");
  fc.assert(
    fc.property(text, text, (name, body) => {
      expect(textOf(framed(`from "${labelOf(name)}"`, body))).toMatch(/^⟦from "[^⟦⟧〚〛"\n]*"⟧\n[^⟦⟧〚〛]*$/);
    }),
  );
});

test("JSON is found in an answer: bare, in a fence, or after a sentence", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.jsonValue(), textFrom("```", "1", "]", "}"))), (value) => {
      const json = JSON.stringify(value);
      for (const answer of [json, `Here it is: ${json}`, `Done.\n\`\`\`json\n${json}\n\`\`\``]) {
        expect(jsonIn(answer)).toEqual({ value: JSON.parse(json) });
      }
    }),
  );
});

test("JSON too deep to check is none", () => {
  expect(jsonIn("[".repeat(20_000) + "]".repeat(20_000))).toBeUndefined();
});
