// What the editor and the diff share. Colours are the theme's variables, so light and dark need no switch here.
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { styleNonce } from "../ui/index.ts";

const ink = (name: string): string => `var(--mantine-color-${name}-text)`;
const wash = (name: string, percent: number): string =>
  `color-mix(in srgb, var(--mantine-color-${name}-5) ${percent}%, transparent)`;

const DIMMED = "var(--mantine-color-dimmed)";
const LINE = "1px solid var(--yard-line)";
const FLOATING = { background: "var(--yard-sunken)", color: "inherit", borderColor: "var(--yard-line)" };

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.comment, color: DIMMED },
  { tag: [tags.propertyName, tags.link, tags.url], color: ink("blue") },
  { tag: [tags.string, tags.monospace], color: ink("pine") },
  { tag: [tags.punctuation, tags.processingInstruction], color: DIMMED },
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mantine-font-family-monospace)", fontVariantLigatures: "none", lineHeight: 1.6 },
  ".cm-content": { padding: "10px 0", caretColor: "var(--mantine-color-text)" },
  ".cm-line": { padding: "0 12px" },
  ".cm-gutters": { background: "var(--yard-sunken)", color: DIMMED, border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", paddingRight: "8px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: wash("pine", 9) },
  ".cm-panels": FLOATING,
  ".cm-tooltip": { ...FLOATING, maxWidth: "min(420px, 90vw)" },
  ".cm-textfield, .cm-button": { background: "var(--yard-surface)", color: "inherit", border: LINE },
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy", textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecorationColor: "var(--mantine-color-red-5)", backgroundColor: wash("red", 12) },
  ".cm-lintRange-warning": { textDecorationColor: "var(--mantine-color-yellow-5)" },
  "&.cm-merge-b .cm-changedLine": { background: wash("green", 14) },
  "&.cm-merge-b .cm-changedText": { background: wash("green", 26) },
  ".cm-deletedChunk": { background: wash("red", 14), padding: 0 },
  ".cm-deletedLine": { padding: "0 12px" },
  "&.cm-merge-b .cm-deletedChunk .cm-deletedText": { background: wash("red", 14) },
  ".cm-deletedLine del": { textDecoration: "line-through", textDecorationColor: wash("red", 35) },
  // Few fonts have the stock ornament.
  "&.cm-editor .cm-collapsedLines::before, &.cm-editor .cm-collapsedLines::after": { content: '"…"' },
  "&.cm-editor .cm-collapsedLines": { background: "var(--yard-sunken)", color: DIMMED },
});

export function appearance(label: string): Extension {
  return [
    EditorView.cspNonce.of(styleNonce()),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.lineWrapping,
    lineNumbers(),
    syntaxHighlighting(HIGHLIGHTS),
    THEME,
  ];
}

/** Markdown's parser brings HTML's, CSS's and JavaScript's along, so it is loaded only for such a file. */
export async function languageOf(fileName: string): Promise<Extension> {
  if (/\.md$/i.test(fileName)) return (await import("@codemirror/lang-markdown")).markdown();
  return /\.(ya?ml|json)$/i.test(fileName) ? yaml() : [];
}
