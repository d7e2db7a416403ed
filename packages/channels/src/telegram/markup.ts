// From Markdown to Telegram's entities. Nothing that was written may vanish, and the text never grows.
// The converter that comes with @gramio/format drops link targets, checkboxes and the line breaks within lists.
import { blockquote, bold, code, FormattableString, italic, join, link, pre, strikethrough } from "@gramio/format";
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";

type Piece = FormattableString | string;

interface Nesting {
  indent: string;
  isQuoted: boolean;
}

/** Telegram cannot link to a bare host name, and other schemes can mention people. */
const WEB_ADDRESS = /^https?:\/\/[^\s/.]+\.\S+$/i;

/** A link that opens before the last one closed. Hundreds of these keep the parser busy for seconds. */
const UNCLOSED_LINK = /\]\((?=[^)]*?\]\()/g;
const MAX_UNCLOSED_LINKS = 10;

/** Undefined for a text that is too tangled to parse. */
export function toEntities(markdown: string): FormattableString | undefined {
  if ((markdown.match(UNCLOSED_LINK)?.length ?? 0) > MAX_UNCLOSED_LINKS) return undefined;
  // HTML, link definitions and indented lines are read as ordinary text.
  const never = (): undefined => undefined;
  const parser = new Marked({ tokenizer: { html: never, tag: never, def: never, code: never } });
  try {
    return blocks(parser.lexer(markdown), { indent: "", isQuoted: false });
  } catch {
    // Thousands of nested quotes or lists exhaust the stack.
    return undefined;
  }
}

function blocks(tokens: Token[], nesting: Nesting): FormattableString {
  const pieces: Piece[] = [];
  let gap = "";
  for (const token of tokens as MarkedToken[]) {
    if (token.type !== "space") pieces.push(pieces.length > 0 ? gap : "", block(token, nesting));
    gap = token.type === "space" || token.raw.endsWith("\n\n") ? "\n\n" : "\n";
  }
  return join(pieces, "");
}

function block(token: MarkedToken, nesting: Nesting): Piece {
  switch (token.type) {
    case "heading":
      return token.text === "" ? token.raw.trim() : bold(spans(token.tokens));
    case "paragraph":
    case "text":
      return token.tokens ? spans(token.tokens) : token.text;
    case "code":
      return codeBlock(token);
    case "table":
      return pre(token.raw.trimEnd());
    case "blockquote": {
      // Telegram has no quote within a quote.
      const quoted = blocks(token.tokens, { ...nesting, isQuoted: true });
      return nesting.isQuoted ? quoted : blockquote(quoted);
    }
    case "list":
      return join(token.items, (item) => listItem(item, nesting), token.loose ? "\n\n" : "\n");
    default:
      return token.raw.trimEnd();
  }
}

/** Whatever follows the opening fence is shown, unless it is just the name of a language. */
function codeBlock({ text, lang = "" }: Tokens.Code): Piece {
  if (lang === "") return pre(text);
  return text !== "" && /^[\w+#.-]+$/.test(lang) ? pre(text, lang) : pre(`${lang}\n${text}`.trimEnd());
}

function listItem(item: Tokens.ListItem, nesting: Nesting): Piece {
  const marker = /^\s*(\d+[.)])/.exec(item.raw)?.[1] ?? "-";
  const checkbox = item.checked ? "☑ " : "☐ ";
  const body = blocks(item.tokens, { ...nesting, indent: `${nesting.indent}  ` });
  return join([`${nesting.indent}${marker} `, item.task ? checkbox : "", body], "");
}

function spans(tokens: Token[]): FormattableString {
  return join(tokens as MarkedToken[], span, "");
}

function span(token: MarkedToken): Piece {
  switch (token.type) {
    case "strong":
      return bold(spans(token.tokens));
    case "em":
      return italic(spans(token.tokens));
    case "del":
      // Single tildes are more often ranges, as in 1~2 and 3~4.
      return token.raw.startsWith("~~")
        ? strikethrough(spans(token.tokens))
        : join(["~", spans(token.tokens), "~"], "");
    case "codespan":
      return code(token.text);
    case "link":
      // Telegram finds bare addresses itself.
      return token.raw.startsWith("[") ? linkTo(token.href, spans(token.tokens)) : token.raw;
    case "image":
      return linkTo(token.href, new FormattableString(token.text, []));
    case "escape":
      return token.text;
    case "br":
      return "\n";
    default:
      return token.raw;
  }
}

function linkTo(target: string, label: FormattableString): Piece {
  if (label.text.trim() === "") return target;
  return WEB_ADDRESS.test(target) ? link(label, target) : join([label, ` (${target})`], "");
}
