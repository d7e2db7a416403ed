import fc from "fast-check";
import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { describeAction } from "./acp/action.ts";
import { FileFault } from "./files/disk.ts";
import { applyEdits } from "./files/passages.ts";
import { decodeText, withPlainNewlines } from "./files/text.ts";
import { TestWorkspace } from "./files/workspace.fixture.ts";
import { Output } from "./shell/output.ts";
import { parseSkill } from "./skills/front-matter.ts";
import { decodeBody } from "./web/body.ts";
import { prune } from "./web/prune.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 });
const lines = textFrom("a", "é", "😀", " ", "\n", "\r\n", "$&");

/** The ways in which editors save a text. */
const saving = fc.constantFrom(
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\uFEFF${text}`),
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
);

test("a text file reads the same however it was saved, and is saved again in that way", () => {
  fc.assert(
    fc.property(lines, lines, saving, (text, changed, save) => {
      const file = decodeText(save(text));
      expect([file?.text, file?.encode(changed)]).toEqual([text, save(changed)]);
    }),
  );
});

test("edits replace their passages in any order, and leave every other character as it was", () => {
  fc.assert(
    fc.property(lines, lines, lines, lines, fc.boolean(), (before, between, after, inner, isReversed) => {
      const edits = [
        { oldText: withPlainNewlines(`<${inner}>`), newText: "$& one" },
        { oldText: "[two]", newText: "" },
      ];
      const edited = applyEdits(`${before}<${inner}>${between}[two]${after}`, isReversed ? edits.toReversed() : edits);
      expect(edited).toBe(`${before}$& one${between}${after}`);
    }),
  );
});

test("the pages of a file, each read where the last one says, rejoin to the file", async () => {
  using workspace = new TestWorkspace();
  const file = fc
    .array(textFrom("a", "😀", " ", "abcdefgh"), { maxLength: 6 })
    .map((all) => [...all, "end"].join("\n"));
  await fc.assert(
    fc.asyncProperty(file, fc.integer({ min: 20, max: 200 }), async (text, maxResultChars) => {
      workspace.put("a.txt", text);
      workspace.maxResultChars = maxResultChars;
      let joined = "";
      for (let place: object | undefined = {}; place; ) {
        const page = (await workspace.run("read", { path: "a.txt", ...place })) as string;
        const [note = "", offset, column] = /(?:\n\n)?\[Line.*offset (\d+)(?: and column (\d+))?\.\]$/.exec(page) ?? [];
        joined += page.slice(0, page.length - note.length) + (offset && !column ? "\n" : "");
        place = offset ? { offset: Number(offset), column: Number(column ?? 1) } : undefined;
      }
      expect(joined).toBe(text);
    }),
  );
});

test("a command's output is whole and masked, wherever its chunks end", () => {
  const redact = (text: string) => text.replaceAll("hunter2", "***");
  const text = textFrom("hunter2", "hunt", "\n", "hunter2 ".repeat(3000), "x".repeat(20_001));
  fc.assert(
    fc.property(text, fc.integer({ min: 100, max: 70_000 }), (printed, chunkChars) => {
      const output = new Output({ redact, redactDraft: redact });
      for (let start = 0; start < printed.length; start += chunkChars)
        output.add(printed.slice(start, start + chunkChars));
      output.complete();
      expect(output.read().text === redact(printed)).toBe(true);
    }),
  );
});

test("a skill is read however it was saved, and any other file is refused with a reason", () => {
  const noise = textFrom("---", "\n", "description:", "user-invocable:", " ", "a", '"', "[", "|", "*a", "\0");
  fc.assert(
    fc.property(saving, fc.constantFrom("\n", "\r\n"), noise, (save, newline, other) => {
      const skill = parseSkill(save(["---", "description: Tides: when", "---", "Look."].join(newline)));
      expect(skill).toMatchObject({ description: "Tides: when", instructions: "Look." });
      let outcome: unknown;
      try {
        outcome = parseSkill(save(`---\n${other}\n---\n`)).description;
      } catch (error) {
        outcome = error;
      }
      expect(outcome instanceof FileFault || (typeof outcome === "string" && outcome !== "")).toBe(true);
    }),
  );
});

test("a page's byte order mark outranks its label, and a label that is unknown counts for nothing", () => {
  fc.assert(
    fc.property(lines, saving, fc.constantFrom("utf-8", "nonsense", '"', ""), (text, save, label) => {
      expect(decodeBody(save(text), `text/html; charset=${label}`)).toBe(text);
      expect(decodeBody(Buffer.from(`\uFEFF${text}`), "text/html; charset=latin1")).toBe(text);
    }),
  );
});

test("any HTML is pruned to plain tags with absolute links, and its text never becomes a tag", async () => {
  const tags = ["<p onclick=a>", "</p>", "<ul><li>", "<main>", "<script>", "</script>", "<svg>", "<!--", "-->"];
  const links = ["<a href=/b>", "<a href='javascript:a'>", `<img src=c alt='"><script>'>`, "</a>"];
  const html = textFrom(...tags, ...links, "&lt;script&gt;", "<", ">", "word");
  await fc.assert(
    fc.asyncProperty(html, async (page) => {
      const { pieces } = await prune(page, new URL("https://example.com/a"), new AbortController().signal);
      const seen: string[] = [];
      const onopentag = (name: string, { href, src, ...rest }: Record<string, string>) =>
        void seen.push([name, href, src, ...Object.keys(rest)].filter(Boolean).join(" "));
      new Parser({ onopentag }).end(pieces.join(""));
      const allowed = ["p", "ul", "li", "div", "a https://example.com/b", "img https://example.com/c alt"];
      expect(seen.filter((tag) => !allowed.includes(tag))).toEqual([]);
    }),
  );
});

test("a harness's change is shown with every line that it adds or removes", () => {
  const version = fc.array(fc.constantFrom("a", "b", "c", "d"), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(version, version, (before, after) => {
      const diff = { type: "diff" as const, path: "/f", oldText: before.join("\n"), newText: after.join("\n") };
      const shown = describeAction({ toolCallId: "t", title: "Edit", content: [diff] }).split("\n");
      const marked = (sign: string) => shown.flatMap((line) => (line.startsWith(sign) ? line.slice(2) : []));
      expect([...before, ...marked("+ ")].sort()).toEqual([...after, ...marked("- ")].sort());
    }),
  );
});
