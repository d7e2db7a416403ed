import fc from "fast-check";
import { expect, test } from "vitest";
import { startBot } from "./bot.fixture.ts";
import { render, split } from "./render.ts";

test.each<[string, string, string[]]>([
  ["😀 **bold** _it_ ~~no~~ `x`", "😀 bold it no x", ["bold:bold", "italic:it", "strikethrough:no", "code:x"]],
  ["# Title\ntext\n\nmore", "Title\ntext\n\nmore", ["bold:Title"]],
  ["```js\na < b\n```\nafter", "a < b\nafter", ["pre:a < b"]],
  ["*a* <b>x</b> & a < b &amp;", "a <b>x</b> & a < b &amp;", ["italic:a"]],
  ["<div>\n**in**\n</div>\n<!-- note -->", "<div>\nin\n</div>\n<!-- note -->", ["bold:in"]],
  ["| a | b |\n|---|---|\n| 1 | 2 |", "| a | b |\n|---|---|\n| 1 | 2 |", ["pre:| a | b |\n|---|---|\n| 1 | 2 |"]],
  ["* one\n  * two\n* [x] done\n\n3. three", "- one\n  - two\n- ☑ done\n\n3. three", []],
  ["1. run\n   ```sh\n   ls\n   ```\n2. end", "1. run\nls\n2. end", ["pre:ls"]],
  ["> one\n> > two", "one\ntwo", ["blockquote:one\ntwo"]],
  ["[site](https://example.com/a)", "site", ["text_link:site"]],
  ["[Bob](tg://user?id=5) [a](./a.md) [](https://a.example)", "Bob (tg://user?id=5) a (./a.md) https://a.example", []],
  ["[1]: https://example.com/_a_", "[1]: https://example.com/_a_", []],
  ["`a` 1~2 and 3~4, snake_case_name, 2 \\* 3", "a 1~2 and 3~4, snake_case_name, 2 * 3", ["code:a"]],
  ["```ls -la\nout\n```", "ls -la\nout", ["pre:ls -la\nout"]],
  ["```\n```", "```\n```", []],
  ["@ada **@bob** `@types`", "@\u2060ada @\u2060bob @types", ["bold:@\u2060bob", "code:@types"]],
  ["a@example.com https://example.com/@ada", "a@example.com https://example.com/@ada", []],
])("renders %j", async (markdown, expected, marked) => {
  const { text, entities } = await render(markdown, "markdown");
  expect(text).toBe(expected);
  expect(entities.map(({ type, offset, length }) => `${type}:${text.slice(offset, offset + length)}`)).toEqual(marked);
});

test.each([">", "[a]("])("thousands of %j go as they were written", async (sign) => {
  const text = `**a**\n\n${sign.repeat(20_000)}`;
  expect(await render(text, "markdown")).toEqual({ text, entities: [] });
});

test("whatever the Markdown, Telegram takes it, no word vanishes and nobody is notified", async () => {
  const { bot, ada, send } = await startBot();
  const signs = ["**", "*", "_", "`", "\n```\n", "~~", "[", "](tg://user?id=5)", "<", ">", "|", "# ", "- ", "\\", "@"];
  const piece = fc.constantFrom(...signs, "\n", "\n\n", " ", "    ", "😀", "word", "word ");
  const words = (text: string) => text.split("word").length;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const markdown = `word ${pieces.join("")}`;
      const calls = bot.calls("sendMessage").length;
      expect(await send(markdown)).toMatchObject({ kind: "sent" });
      expect(bot.calls("sendMessage")).toHaveLength(calls + 1);
      // A lone word after an opening fence is the block's language, which Telegram shows above it.
      const { entities = [] } = bot.calls("sendMessage").at(-1) as { entities?: { language?: string }[] };
      const shown = [ada.received().at(-1), ...entities.map(({ language }) => language)].join(" ");
      expect(words(shown)).toBe(words(markdown));
      expect(bot.pings).toEqual([]);
    }),
    { examples: [[["\n", "~~", "~~", "word", "\n", "**"]]] },
  );
});

test.each(["markdown", "plain"] as const)("long %s fits, even with mentions and the repeat mark", async (format) => {
  const { bot, ada, send } = await startBot();
  for (const text of split("@ada ".repeat(2000), format))
    await send({ text, format, buttons: [] }, { inDoubtSince: 1 });
  expect(ada.received().join("").match(/ada/g)).toHaveLength(2000);
  expect(bot.pings).toEqual([]);
});
