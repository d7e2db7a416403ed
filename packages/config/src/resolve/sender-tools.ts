// `toolsBySender`: the tools that are left for the work that one person began.
import { HOOK_SENDER, type ToolRules } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import type { AgentConfig } from "../config.ts";
import type { Path, Source } from "../read/source.ts";
import type { ToolsSection } from "../schema/agents.ts";
import { checkChannel, isUserId, plainId, splitSender } from "./senders.ts";

/** By `channel:id`, bare id or `*`. */
export type SenderTools = ReadonlyMap<string, ToolRules>;

export function resolveSenderTools(tools: ToolsSection | undefined, source: Source): SenderTools {
  const level = new Map<string, ToolRules>();
  for (const [key, rules] of Object.entries(tools?.toolsBySender ?? {})) {
    const path = source.pathOf(rules);
    const sender = readSenderKey(key.trim(), path, source);
    if (sender === undefined) {
      const remedy = 'Write the person\'s id, such as "telegram:1001", or "*" for everyone else.';
      source.error(path, "Tools are given by id only, because a name can change hands.", remedy);
    } else if (level.has(sender)) {
      source.error(path, "This sender is already listed in another spelling.", "Merge the two.");
    } else {
      level.set(sender, rules);
    }
  }
  return level;
}

/** Undefined if the key is not an id. */
function readSenderKey(key: string, path: Path, source: Source): string | undefined {
  if (key === ANY) return ANY;
  if (/^(user)?name:/i.test(key)) return undefined;
  const written = key.replace(/^(id|channel):/i, "");
  const sender = splitSender(written);
  if (!sender) {
    const id = plainId(written);
    return isUserId(id) ? id : undefined;
  }
  if (sender.channel === HOOK_SENDER) return `${HOOK_SENDER}:${sender.id.toLowerCase()}`;
  checkChannel(sender.channel, path, source);
  return isUserId(sender.id, sender.channel) ? `${sender.channel}:${sender.id}` : undefined;
}

/** Of each level, the most specific entry applies. */
export function senderToolRules(levels: SenderTools[]): AgentConfig["senderToolRules"] {
  return (channel, senderId) =>
    levels.flatMap((level) =>
      narrowing(level.get(`${channel}:${senderId}`) ?? level.get(senderId) ?? level.get(ANY) ?? {}),
    );
}

export function narrowing({ allow, deny }: ToolRules): ToolRules[] {
  return allow || deny ? [{ allow, deny }] : [];
}
