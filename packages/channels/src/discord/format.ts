// Discord shows Markdown itself, except tables.
import type { TextFormat } from "../channel.ts";
import { splitText } from "../split.ts";
import { splitMarkdown } from "../split-markdown.ts";
import { redrawTables } from "./tables.ts";

/** Without it, Discord acts on every mention in a text, in an edit too. */
export const NO_PINGS = { parse: [] } as const;

const MAX_LENGTH = 2000;
export const REPEAT_MARK = "↻";
const ROOM = MAX_LENGTH - `${REPEAT_MARK} `.length;

/** Discord reads no markup inside an address, where a backslash would become part of the link. */
const ADDRESS_OR_MARKUP = /(https?:\/\/[^\s<]*[^\s<.,:;"')\]])|[\\*_~|`<[]|(?<=^[ \t]*)[>#-]|(?<=^[ \t]*\d+)\./gm;

export function escapePlain(text: string): string {
  return text.replace(ADDRESS_OR_MARKUP, (found, address: string | undefined) => address ?? `\\${found}`);
}

export function split(text: string, format: TextFormat): string[] {
  const whole = text.toWellFormed();
  if (format === "plain") return splitText(whole, ROOM, (part) => escapePlain(part).length);
  return splitMarkdown(redrawTables(whole), ROOM);
}

export function render(part: string, format: TextFormat): string {
  return format === "plain" ? escapePlain(part) : part;
}

export function markAsRepeat(content: string): string {
  // Headings, quotes, lists and fences count only at the start of a line.
  const separator = /^[#>*`\d-]/.test(content) ? "\n" : " ";
  return REPEAT_MARK + separator + content;
}
