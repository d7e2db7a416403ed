// A message's text as a person reads it. Discord writes mentions, emoji and times as tokens in angle brackets.
import { type APIEmbed, type APIMessage, EmbedType } from "discord.js";
import type { Directory } from "./directory.ts";

type Body = Pick<APIMessage, "content"> & Partial<Pick<APIMessage, "mentions" | "embeds">>;

/** Code comes first, because Discord shows a token inside it as it is written. */
const CODE_OR_TOKEN = /```[\s\S]*?```|`[^`]+`|<(@!?|@&|#|t:|a?:\w+:|\/[\w -]+:)(\d+)(?::\w)?>( ?)/g;

export function wordsOf({ botId, directory }: { botId: string; directory: Directory }, body: Body): string {
  /** Empty for a mention of this bot. */
  function read(kind: string, id: string): string {
    if (kind === "#") return `#${directory.roomName(id) ?? "unknown-channel"}`;
    if (kind === "@&") return directory.isRoleOf(botId, id) ? "" : `@${directory.roleName(id) ?? "unknown-role"}`;
    if (kind === "t:") return new Date(Number(id) * 1000).toJSON() ?? id;
    if (kind.startsWith("/")) return kind.slice(0, -1);
    if (!kind.startsWith("@")) return kind.replace(/^a/, "");
    if (id === botId) return "";
    const user = body.mentions?.find((mentioned) => mentioned.id === id);
    return `@${user?.global_name ?? user?.username ?? "unknown-user"}`;
  }

  const text = body.content.replace(CODE_OR_TOKEN, (code, kind: string | undefined, id: string, space: string) => {
    if (kind === undefined) return code;
    const words = read(kind, id);
    return words === "" ? "" : words + space;
  });
  // Bots and webhooks often say everything in cards. The other kinds of embed only preview a link.
  const cards = (body.embeds ?? []).filter(({ type }) => type === EmbedType.Rich).flatMap(linesOf);
  return [text, ...cards].filter(Boolean).join("\n").trim();
}

function linesOf({ title = "", description = "", fields = [] }: APIEmbed): string[] {
  return [title, description, ...fields.map(({ name, value }) => `${name}: ${value}`)];
}
