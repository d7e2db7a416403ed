// Reduces a page to what a reader came for, as HTML of a bounded size and depth with absolute links.
import { setImmediate } from "node:timers/promises";
import { Parser } from "htmlparser2";

/** Other work gets its turn after each slice. */
export const SLICE_CHARS = 8192;
const MAX_KEPT_CHARS = 1_000_000;
const MAX_DEPTH = 1000;
/** Each of these levels lengthens every line inside it. Deeper ones become plain blocks. */
const MAX_INDENTS = 8;
/** The converter rewrites a whole quotation in one go for each level. */
const MAX_QUOTE_INDENTS = 2;
const MAX_URL_CHARS = 2000;

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));
const DROPPED = words("script style template svg canvas iframe object nav footer dialog select textarea title");
const INDENTING = words("blockquote ul ol table");
const INLINE = words("a img b strong i em del s code br");
const STRUCTURE = words("h1 h2 h3 h4 h5 h6 p pre hr li thead tbody tr th td");
const BLOCKS = words("div main article section header aside form figure figcaption caption details summary dl dt dd");

type Attributes = Record<string, string>;

export interface PrunedPage {
  title: string;
  /** Whole tags, and texts of a bounded length. */
  pieces: string[];
  /** The page was too long or too deep to be read to its end. */
  isCut: boolean;
}

interface OpenElement {
  name: string;
  /** The name that it was written under, if it was. */
  keptAs: string | undefined;
  isDropped: boolean;
  isInMain: boolean;
  indents: number;
}

const ROOT: OpenElement = { name: "", keptAs: undefined, isDropped: false, isInMain: false, indents: 0 };

export async function prune(html: string, url: URL, signal: AbortSignal): Promise<PrunedPage> {
  const pruner = new Pruner(url);
  const parser = new Parser(pruner);
  for (let start = 0; start < html.length && !pruner.isFull; start += SLICE_CHARS) {
    parser.write(html.slice(start, start + SLICE_CHARS));
    await setImmediate(undefined, { signal });
  }
  parser.end();
  return pruner.page();
}

export function withoutTags(html: string): string {
  const texts: string[] = [];
  new Parser({ ontext: (text) => texts.push(text) }).end(html);
  return texts.join("");
}

class Pruner {
  isFull = false;
  readonly #open: OpenElement[] = [];
  readonly #all: string[] = [];
  readonly #main: string[] = [];
  #base: URL;
  #title = "";
  #text = "";
  #keptChars = 0;
  #hasMainText = false;

  constructor(url: URL) {
    this.#base = url;
  }

  page(): PrunedPage {
    this.#writeText();
    return { title: this.#title, pieces: this.#hasMainText ? this.#main : this.#all, isCut: this.isFull };
  }

  onopentag(name: string, attributes: Attributes): void {
    this.#writeText();
    const parent = this.#current;
    if (name === "base") this.#base = this.#absolute(attributes.href) ?? this.#base;
    const isDropped = parent.isDropped || DROPPED.has(name) || isHidden(name, attributes);
    const indents = parent.indents + (INDENTING.has(name) ? 1 : 0);
    const kept = isDropped ? undefined : this.#keptAttributes(name, attributes);
    const keptAs = kept === undefined ? undefined : keptName(name, indents);
    const isInMain = parent.isInMain || name === "main" || attributes.role === "main";
    this.#open.push({ name, keptAs, isDropped, isInMain, indents });
    if (keptAs) this.#write(`<${keptAs}${kept}>`);
    if (this.#open.length > MAX_DEPTH) this.isFull = true;
  }

  ontext(text: string): void {
    const { name, isDropped } = this.#current;
    // A drawing has titles too.
    if (name === "title" && !this.#open.at(-2)?.isDropped) this.#title += text;
    if (isDropped || this.isFull) return;
    this.#text += text;
    this.#count(text);
    if (this.#text.length < SLICE_CHARS) return;
    // The converter takes a text in one go, so a long one is divided by an element that shows nothing.
    this.#writeText();
    this.#append("<span></span>");
  }

  onclosetag(): void {
    this.#writeText();
    const { keptAs } = this.#current;
    if (keptAs && !["br", "hr", "img"].includes(keptAs)) this.#write(`</${keptAs}>`);
    this.#open.pop();
  }

  get #current(): OpenElement {
    return this.#open.at(-1) ?? ROOT;
  }

  /** Nothing for a link that leads nowhere, or an image that says nothing. */
  #keptAttributes(name: string, { href, src, alt, start, class: classes = "" }: Attributes): string | undefined {
    if (name === "code") return attribute("class", /\blanguage-[\w+#-]{1,30}/.exec(classes)?.[0]);
    if (name === "ol") return attribute("start", /^\d{1,9}$/.exec(start ?? "")?.[0]);
    if (name === "a") return attribute("href", this.#absolute(href)?.href) || undefined;
    if (name !== "img") return "";
    const source = attribute("src", this.#absolute(src)?.href);
    return alt && source ? source + attribute("alt", alt.slice(0, MAX_URL_CHARS)) : undefined;
  }

  #absolute(link: string | undefined): URL | undefined {
    if (link === undefined || !URL.canParse(link, this.#base.href)) return undefined;
    const url = new URL(link, this.#base);
    return /^(https?|mailto|tel):$/.test(url.protocol) && url.href.length <= MAX_URL_CHARS ? url : undefined;
  }

  #writeText(): void {
    if (this.#text === "") return;
    if (this.#current.isInMain && /\S/.test(this.#text)) this.#hasMainText = true;
    this.#append(escaped(this.#text));
    this.#text = "";
  }

  #write(tag: string): void {
    if (this.isFull) return;
    this.#append(tag);
    this.#count(tag);
  }

  #append(piece: string): void {
    this.#all.push(piece);
    if (this.#current.isInMain) this.#main.push(piece);
  }

  #count(kept: string): void {
    this.#keptChars += kept.length;
    if (this.#keptChars > MAX_KEPT_CHARS) this.isFull = true;
  }
}

function keptName(name: string, indents: number): string | undefined {
  if (INLINE.has(name)) return name;
  if (name === "blockquote" && indents > MAX_QUOTE_INDENTS) return "div";
  if (INDENTING.has(name) || STRUCTURE.has(name)) return indents > MAX_INDENTS ? "div" : name;
  return BLOCKS.has(name) ? "div" : undefined;
}

function isHidden(name: string, { hidden, style = "", role }: Attributes): boolean {
  // A page that hides all of itself does so only until its scripts have run.
  if (name === "html" || name === "body") return false;
  return (hidden !== undefined && hidden !== "until-found") || role === "navigation" || /display:\s*none/i.test(style);
}

function attribute(name: string, value: string | undefined): string {
  return value === undefined ? "" : ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
