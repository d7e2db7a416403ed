// What Telegram finds in a text by itself, and what it accepts as a bot's markup.
import { badRequest, type Params } from "./wire.ts";

export interface Entity extends Params {
  type: string;
  offset: number;
  length: number;
}

const FOUND_IN_TEXT = /(?<url>https?:\/\/\S+)|(?<![\w/])(?<bot_command>\/\w+(?:@\w+)?)|(?<!\w)(?<mention>@\w{3,})/g;

export function findEntities(text: string): Entity[] {
  return [...text.matchAll(FOUND_IN_TEXT)].map((match) => {
    const type = ["url", "bot_command"].find((name) => match.groups?.[name]) ?? "mention";
    return { type, offset: match.index, length: match[0].length };
  });
}

export function checkedEntities(text: string, given: unknown): Entity[] {
  const entities = (given ?? []) as Entity[];
  for (const { type, offset, length, url } of entities) {
    const end = offset + length;
    if (offset < 0 || length <= 0 || end > text.length || !text.slice(offset, end).isWellFormed()) {
      throw badRequest(`can't parse entities: entity beginning at UTF-16 offset ${offset} does not fit the text`);
    }
    if (type === "text_link" && !/^(tg:|https?:\/\/[^/]+\.)/i.test(String(url))) {
      throw badRequest(`entity URL '${String(url)}' is invalid: Wrong HTTP URL`);
    }
  }
  return entities;
}

export function covered(text: string, { offset, length }: Entity): string {
  return text.slice(offset, offset + length);
}

/** Whom a bot's message notifies. */
export function mentionsIn(text: string, entities: Entity[]): string[] {
  const code = entities.filter(({ type }) => type === "code" || type === "pre");
  const isInCode = ({ offset }: Entity): boolean =>
    code.some((span) => offset >= span.offset && offset < span.offset + span.length);
  const written = findEntities(text).filter((entity) => entity.type === "mention" && !isInCode(entity));
  const linked = entities.filter(({ type, url }) => type === "text_mention" || String(url).startsWith("tg://user"));
  return [...written, ...linked].map((entity) => covered(text, entity));
}
