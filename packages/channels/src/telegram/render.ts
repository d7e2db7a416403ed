// The text and entities of an outgoing message.
import type { MessageEntity } from "grammy/types";
import type { TextFormat } from "../channel.ts";
import { splitText } from "../split.ts";
import { splitMarkdown } from "../split-markdown.ts";

export interface Rendered {
  text: string;
  entities: MessageEntity[];
}

/** Telegram cannot tell whether a send arrived, so a second try says that it may be one. */
export const REPEAT_MARK = "↻";
const REPEAT_PREFIX = `${REPEAT_MARK} `;
const MAX_PART_LENGTH = 4096 - REPEAT_PREFIX.length;
/** Telegram may ignore those after this many. */
const MAX_ENTITIES = 100;

/** Text without any of this is sent without loading the parser. */
const MARKUP = /[*`[\\]|~~|(?<![a-z\d])_|^[ \t]*[#>|]/im;
/** Within a web address, an `@` mentions nobody and has to stay as it is. */
const ADDRESS_OR_MENTION = /\bhttps?:\/\/(?:[a-z\d-]+\.)+[a-z]{2,}\/[\w./~%=?&#@+-]*|(?<!\w)@(?=\w)/gi;
/** Invisible. After an `@`, it keeps Telegram from seeing a mention. */
const WORD_JOINER = "\u2060";

export function split(text: string, format: TextFormat): string[] {
  // Measured as written, since that is what is sent if the markup is refused.
  const sizeOf = (part: string): number => part.length + part.split("@").length - 1;
  return (format === "markdown" ? splitMarkdown : splitText)(text.toWellFormed(), MAX_PART_LENGTH, sizeOf);
}

export async function render(text: string, format: TextFormat): Promise<Rendered> {
  if (format === "plain" || !MARKUP.test(text)) return renderPlain(text);
  const { toEntities } = await import("./markup.ts");
  const formatted = toEntities(text);
  if (!formatted) return renderPlain(text);
  const entities = (formatted.entities as MessageEntity[]).filter(({ length }) => length > 0);
  const rendered = withoutMentions({ text: formatted.text, entities });
  return rendered.text.trim() === "" || rendered.text.length > MAX_PART_LENGTH ? renderPlain(text) : rendered;
}

export function renderPlain(text: string): Rendered {
  return withoutMentions({ text, entities: [] });
}

export function withRepeatMark({ text, entities }: Rendered): Rendered {
  const moved = entities.map((entity) => ({ ...entity, offset: entity.offset + REPEAT_PREFIX.length }));
  return { text: REPEAT_PREFIX + text, entities: moved };
}

/** Code is left exact, for copying: Telegram looks for no mentions in it. */
function withoutMentions({ text, entities }: Rendered): Rendered {
  const code = entities.slice(0, MAX_ENTITIES).filter(({ type }) => type === "code" || type === "pre");
  const joinedAt: number[] = [];
  const joined = text.replace(ADDRESS_OR_MENTION, (match: string, index: number) => {
    if (match !== "@" || code.some(({ offset, length }) => index >= offset && index < offset + length)) return match;
    joinedAt.push(index);
    return match + WORD_JOINER;
  });
  const moved = (offset: number): number => offset + joinedAt.filter((index) => index < offset).length;
  const move = (entity: MessageEntity): MessageEntity => {
    const offset = moved(entity.offset);
    return { ...entity, offset, length: moved(entity.offset + entity.length) - offset };
  };
  return { text: joined, entities: entities.map(move) };
}
