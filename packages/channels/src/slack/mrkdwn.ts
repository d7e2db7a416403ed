// Markdown in Slack's own markup. Every ping is written in angle brackets, and only links to the web get any here.
import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { alignColumns } from "../columns.ts";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const ZERO_WIDTH_SPACE = "\u200b";

/** What looks like a tag is only text here, and must not switch off the Markdown around it. */
class WithoutHtml extends Tokenizer {
  override html(): undefined {}
  override tag(): undefined {}
}

export function escapeText(text: string): string {
  return text.replace(/[&<>]/g, (character) => ESCAPES[character] ?? character);
}

export function toMrkdwn(markdown: string): string {
  try {
    return blocks(Lexer.lex(markdown, { gfm: true, tokenizer: new WithoutHtml() })) || escapeText(markdown);
  } catch {
    // Nesting too deep for the parser is still readable as it was written.
    return escapeText(markdown);
  }
}

/** Without extensions the lexer makes no other tokens. */
function known(tokens: Token[]): MarkedToken[] {
  return tokens as MarkedToken[];
}

function blocks(tokens: Token[]): string {
  return known(tokens).map(block).filter(Boolean).join("\n\n");
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case "space":
      return "";
    case "heading":
      return wrap("*", token.tokens, "");
    case "paragraph":
      return inline(token.tokens, "");
    case "code":
      return codeBlock(token.text);
    case "blockquote":
      return blocks(token.tokens).replace(/^(> )?/gm, "> ");
    case "list":
      return token.items.map((item, index) => listItem(token, item, index)).join("\n");
    case "table":
      return codeBlock(table(token));
    case "hr":
      return "———";
    default:
      return span(token, "").trimEnd();
  }
}

function codeBlock(code: string): string {
  // Slack has no longer fence, so three backticks inside would end the block.
  return `\`\`\`\n${escapeText(code).replace(/``(?=`)/g, `\`\`${ZERO_WIDTH_SPACE}`)}\n\`\`\``;
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number): string {
  const bullet = list.ordered ? `${Number(list.start) + index}.` : "•";
  const box = item.checked ? "☑" : "☐";
  const parts = known(item.tokens).map((token) =>
    token.type === "list" ? indentOutsideCode(block(token)) : block(token),
  );
  return `${item.task ? box : bullet} ${parts.filter(Boolean).join("\n")}`;
}

function indentOutsideCode(text: string): string {
  return text.replace(/^```\n[^]*?\n```$|^(?=.)/gm, (code) => code || "    ");
}

/** Slack has no tables, so the columns are lined up in a code block. */
function table({ header, rows }: Tokens.Table): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => unmarked(cell.tokens)));
  return alignColumns(cells).text;
}

/** `open` holds the marks that are in force, which Slack cannot nest in themselves. */
function inline(tokens: Token[], open: string): string {
  return known(tokens)
    .map((token) => span(token, open))
    .join("");
}

function span(token: MarkedToken, open: string): string {
  switch (token.type) {
    case "strong":
      return wrap("*", token.tokens, open);
    case "em":
      return wrap("_", token.tokens, open);
    case "del":
      // One tilde usually means "about".
      return token.raw.startsWith("~~") ? wrap("~", token.tokens, open) : `~${inline(token.tokens, open)}~`;
    case "codespan":
      return `\`${escapeText(token.text)}\``;
    case "link":
      return link(token.href, label(token.tokens));
    case "image":
      return link(token.href, token.text);
    case "br":
      return "\n";
    case "escape":
      return escapeText(token.text);
    case "text":
      return token.tokens ? inline(token.tokens, open) : escapeText(token.text);
    default:
      return escapeText(token.raw);
  }
}

/** Slack's marks end with the line. */
function wrap(mark: string, tokens: Token[], open: string): string {
  const text = inline(tokens, open + mark);
  return open.includes(mark) ? text : text.replace(/\S(.*\S)?/g, (line) => mark + line + mark);
}

function link(href: string, text: string): string {
  if (!/^https?:\/\//i.test(href)) return escapeText(spellOut(href, text));
  const target = escapeText(href.replace(/[\s|<>]/g, encodeURIComponent));
  return text === "" || text === href ? `<${target}>` : `<${target}|${escapeText(text.replaceAll("\n", " "))}>`;
}

function spellOut(href: string, text: string): string {
  if (text === "") return href;
  return href === "" || href === text || href === `mailto:${text}` ? text : `${text} (${href})`;
}

function label(tokens: Token[]): string {
  return known(tokens)
    .map((token) => (token.type === "image" ? token.text : unmarked([token])))
    .join("");
}

function unmarked(tokens: Token[]): string {
  const texts = known(tokens).map((token) => {
    if (token.type === "link") return spellOut(token.href, label(token.tokens));
    if (token.type === "image") return spellOut(token.href, token.text);
    if ("tokens" in token && token.tokens) return unmarked(token.tokens);
    return "text" in token ? token.text : " ";
  });
  return texts.join("");
}
