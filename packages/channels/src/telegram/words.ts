// A message's text as a person reads it, and whom its mentions and commands are for.
import { type Fields, fieldsOf, integerOf, listOf, textOf } from "./fields.ts";

export interface Self {
  id: number;
  username: string;
  commands: readonly string[];
}

export interface Words {
  text: string;
  /** Undefined where the text itself does not say. */
  addressee: "us" | "another bot" | undefined;
}

export function wordsIn(message: Fields, self: Self): Words {
  const source = textOf(message.text) || textOf(message.caption);
  const isForwarded = "forward_origin" in message;
  let isForUs = false;
  let text = "";
  let read = 0;
  for (const entity of listOf(message.entities ?? message.caption_entities)) {
    const start = integerOf(entity.offset) ?? -1;
    const end = start + (integerOf(entity.length) ?? 0);
    if (start < read || end <= start) continue;
    const covered = source.slice(start, end);

    if (mentionsUs(entity, covered, self)) {
      isForUs = true;
      text += source.slice(read, start);
      read = end + (/^[,:]? */.exec(source.slice(end))?.[0].length ?? 0);
    } else if (entity.type === "bot_command" && !isForwarded && isOurCommand(covered, start, self)) {
      isForUs = true;
      text += source.slice(read, start) + covered.replace(/@.*/, "");
      read = end;
    } else if (entity.type === "text_link") {
      text += `${source.slice(read, end)} (${textOf(entity.url)})`;
      read = end;
    }
  }
  text = (text + source.slice(read)).toWellFormed();
  if (isForUs) text = text.trim();

  const botName = /^\s*\/\w+(@\w+)/.exec(text)?.[1];
  if (botName && !isForwarded && !isOurName(botName, self)) return { text, addressee: "another bot" };
  return { text, addressee: isForUs ? "us" : undefined };
}

function mentionsUs(entity: Fields, covered: string, self: Self): boolean {
  if (entity.type === "text_mention") return fieldsOf(entity.user).id === self.id;
  return entity.type === "mention" && isOurName(covered, self);
}

/** Every bot in a group may see a bare command, so only one that we know is taken as ours. */
function isOurCommand(command: string, offset: number, self: Self): boolean {
  const at = command.indexOf("@");
  if (at >= 0) return isOurName(command.slice(at), self);
  return offset === 0 && self.commands.includes(command.slice(1).toLowerCase());
}

function isOurName(name: string, self: Self): boolean {
  return name.toLowerCase() === `@${self.username}`.toLowerCase();
}
