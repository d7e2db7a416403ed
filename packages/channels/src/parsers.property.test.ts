import fc from "fast-check";
import { expect, test } from "vitest";
import { render, split } from "./discord/format.ts";
import { redrawTables } from "./discord/tables.ts";
import { toGatewayCommand } from "./slack/commands.ts";
import { escapeText } from "./slack/mrkdwn.ts";
import { readText } from "./slack/read-text.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });

test("what is escaped for Slack is read back as it was", async () => {
  await fc.assert(
    fc.asyncProperty(textFrom("<", ">", "&", "amp;", "lt;", "@U1", "|", "a", " "), async (text) => {
      expect(await readText(escapeText(text), "U1", async () => "name")).toBe(text.trim());
    }),
  );
});

test("Slack's names for a command become the gateway's, and keep their argument", () => {
  const argument = textFrom("a", " ", "\n", "/", "/switchyard", "/agentstatus", "😀").map((text) =>
    ` ${text}`.trimEnd(),
  );
  const gap = fc.constantFrom(" ", "  ", "\n", "\u00a0", " /");
  fc.assert(
    fc.property(fc.constantFrom("stop", "new", "switchyard"), gap, argument, (name, between, rest) => {
      expect(toGatewayCommand(`/switchyard${between}${name}${rest}`)).toBe(`/${name}${rest}`);
      expect(toGatewayCommand(`/switchyard${between}`)).toBe("/help");
      expect(toGatewayCommand(`/agentstatus${rest}`)).toBe(`/status${rest}`);
    }),
  );
});

test("a line that opens with no such name stays as it is", () => {
  const opening = fc.constantFrom("/switchyards", "/agentstatus2", "switchyard", "/stop", "see /switchyard", "");
  fc.assert(
    fc.property(opening, textFrom(" /switchyard", " /agentstatus", " ", "\n", "a", "$&"), (first, rest) => {
      expect(toGatewayCommand(first + rest)).toBe(first + rest);
    }),
  );
});

test("a table for Discord keeps every cell, in its order", () => {
  const table = fc.record({
    columns: fc.integer({ min: 1, max: 20 }),
    rows: fc.nat(4),
    edge: fc.constantFrom("", "|"),
  });
  fc.assert(
    fc.property(table, ({ columns, rows, edge }) => {
      const line = (cell: (column: number) => string) =>
        `|${Array.from({ length: columns }, (_, column) => cell(column)).join(" | ")}${edge}`;
      const body = Array.from({ length: rows }, (_, row) => line((column) => `c${row}x${column}`));
      const markdown = [line(() => "h"), line(() => ":--"), ...body].join("\n");
      const drawn = redrawTables(markdown);
      expect(drawn).not.toContain("|");
      expect(drawn.match(/c\d+x\d+/g)).toEqual(markdown.match(/c\d+x\d+/g));
    }),
  );
});

test.each([
  ["```", "```", ""],
  ["- ```md", "  ```", "  "],
  ["1. ~~~", "   ~~~", "   "],
])("a table in the code that %s opens stays as written, and one after it is drawn", (opening, closing, indent) => {
  const code = [opening, `${indent}| a | b |`, `${indent}|---|---|`, closing].join("\n");
  expect(redrawTables(`${code}\n\n| c | d |\n|---|---|\n| 1 | 2 |`)).toBe(
    `${code}\n\n\`\`\`\nc  d\n-  -\n1  2\n\`\`\``,
  );
});

test("any text becomes messages that Discord takes", () => {
  const text = textFrom(
    "|",
    "|-|\n",
    "\n",
    "```",
    "*".repeat(300),
    "word ".repeat(60),
    "😀",
    "\ud83d",
    "https://a.b/_",
  );
  fc.assert(
    fc.property(text, fc.constantFrom("plain", "markdown"), (whole, format) => {
      const messages = split(whole, format).map((part) => render(part, format));
      expect(messages.filter((message) => message.length > 2000 || !message.isWellFormed())).toEqual([]);
    }),
  );
});
