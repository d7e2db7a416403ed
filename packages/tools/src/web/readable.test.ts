import { expect, test } from "vitest";
import { type Format, readable } from "./readable.ts";

const convert = (html: string, format: Format = "markdown", signal = new AbortController().signal) =>
  readable(html, new URL("https://site.test/docs/page"), format, signal);

const PAGE = `<!doctype html><title>Trains &amp; boats</title><style>p { color: red }</style>
  <nav><a href=/>Home</a></nav><div>Accept cookies</div>
  <main><h1>Times</h1><svg><title>Icon</title></svg><script>if (a < b) write("</p>")</script>
  <p>See <a href="../map?a=1&amp;b=2">the <b>map</b></a> or <a href="javascript:go()">ask</a>.<p hidden>Unseen</p>
  <ul><li>North<li>South</ul><table><tr><th>From<th>To<tr><td>9<td>10</table>
  <pre><code class="x language-js">if (a &lt; b)\n  go();</code></pre>
  <img src="data:image/png;base64,AAAA" alt="Dot"><img src="boat.png" alt="A boat"></main><footer>Legal</footer>`;

test("a page becomes the Markdown of its main part", async () => {
  const blocks = [
    "# Times",
    "See [the **map**](https://site.test/map?a=1&b=2) or ask.",
    "- North\n- South",
    "| From | To |\n| --- | --- |\n| 9 | 10 |",
    "```js\nif (a < b)\n  go();\n```",
    "![A boat](https://site.test/docs/boat.png)",
  ];
  expect(await convert(PAGE)).toEqual({ title: "Trains & boats", text: blocks.join("\n\n"), isCut: false });
});

test("text has no markup", async () => {
  expect((await convert(PAGE, "text")).text).toMatch(/^Times\n\nSee the map or ask.\n+North\n+South\n/);
});

test("links follow <base>, and neither an empty <main> nor a hidden <body> hides the text", async () => {
  const { text } = await convert('<base href="/v2/"><body hidden><main> </main><a href=a>A</a>');
  expect(text).toBe("[A](https://site.test/v2/a)");
});

test("nothing is lost where slices meet", async () => {
  const { text } = await convert("<p>caf&eacute; <i>au</i> lait</p>".repeat(3000));
  expect(text).toBe(Array(3000).fill("café *au* lait").join("\n\n"));
  const long = `${"an odd text, ".repeat(9000)}end`;
  expect((await convert(`<p>${long}`)).text).toBe(long);
  expect((await convert(`<pre>${long}`)).text).toContain(long);
});

test.each([
  ["deep", "<div>".repeat(500_000)],
  ["deeply quoted", "<blockquote>a".repeat(100_000)],
  ["deeply listed", "<ul><li>a".repeat(100_000)],
  ["long", "word ".repeat(1_000_000)],
])("a page that is too %s keeps its beginning, and says that it is cut", async (_kind, rest) => {
  const { text, isCut } = await convert(`<p>Start</p>${rest}`);
  expect([text.slice(0, 5), isCut, text.length < 1_100_000]).toEqual(["Start", true, true]);
});

test("other work runs during a conversion, and can end it", async () => {
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  await expect(convert(PAGE.repeat(100), "markdown", stop.signal)).rejects.toThrow("aborted");
});
