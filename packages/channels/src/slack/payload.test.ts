import fc from "fast-check";
import { expect, test } from "vitest";
import { toMrkdwn } from "./mrkdwn.ts";
import { payloadsFor, split } from "./payload.ts";

test.each([
  ["**b** *i* ~~s~~ `a<b`", "*b* _i_ ~s~ `a&lt;b`"],
  ["# A **big** title\ntext", "*A big title*\n\ntext"],
  ["<div> **b** <code> *i*", "&lt;div&gt; *b* &lt;code&gt; _i_"],
  ["**two\nlines**", "*two*\n*lines*"],
  ["[a & b](https://a.example/?x=1&y=|)", "<https://a.example/?x=1&amp;y=%7C|a &amp; b>"],
  ["[all](!channel) [you](@U1) <!here> a@b.example", "all (!channel) you (@U1) &lt;!here&gt; a@b.example"],
  ["- a\n  - b\n- [x] c\n\n3. d", "• a\n    • b\n☑ c\n\n3. d"],
  ["> a\n> > b", "> a\n> \n> b"],
  ["````js\n<a> ```\n````", "```\n&lt;a&gt; ``\u200b`\n```"],
  ["| a | **bb** |\n|---|---|\n| ccc | d |", "```\na    bb\n---  --\nccc  d\n```"],
  ["[unused]: https://a.example", "[unused]: https://a.example"],
])("%j becomes %j", (markdown, mrkdwn) => {
  expect(toMrkdwn(markdown)).toBe(mrkdwn);
});

const pieces = [
  "<!channel>",
  "<@U1>",
  "<",
  ">",
  "!here",
  "[",
  "](",
  ")",
  "https://a.example",
  "|",
  "`",
  "```",
  "*",
  "\n",
  " ",
  "\\",
  "&lt;",
  "- ",
  "![",
];

test("whatever is written, an angle bracket opens only a link to the web", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
      expect(toMrkdwn(parts.join(""))).not.toMatch(/<(?!https?:\/\/)/);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["markdown", "a < b && c\n", "```ts\n"],
  ["markdown", "日本語の文。😀 ", ""],
  ["markdown", "plain words ", ""],
  ["plain", "<&>é", ""],
] as const)("%s of %j fits in every form that it may be sent in", (format, unit, opening) => {
  const parts = split(opening + unit.repeat(1500), format);
  const buttons = [{ id: "a", label: "A" }];
  for (const { text } of parts.flatMap((part) => payloadsFor({ text: part, format, buttons }, { isRepeat: true }))) {
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4000);
    expect(text.length).toBeLessThanOrEqual(3000);
  }
  expect(parts.join("").replace(/```(ts)?|\s/g, "")).toBe(unit.repeat(1500).replace(/\s/g, ""));
});
