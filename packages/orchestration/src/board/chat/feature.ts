// The board in a chat: `/kanban`, and cards made by mentioning an agent.
import type { ChatCommand, Feature, Services } from "@switchyard/runtime";
import { orRefusal } from "../../refusals.ts";
import { openChat, type Chat } from "./chat.ts";
import { createFromMention } from "./creation.ts";

const MENTION = /^@([\w-]+)[:,]?\s+(\S.*)$/s;

export function boardChatFeature(services: Services): Feature {
  const commandThat = (act: (chat: Chat) => Promise<string>): ChatCommand => ({
    name: "kanban",
    description: "Make, follow and answer cards on the board",
    argument: "list, show <n>, create [@agent] <title>, unblock <n> <answer> or help",
    run: async (context) => orRefusal(act(openChat(services, context))),
  });

  let actions: Promise<typeof import("./actions.ts")> | undefined;
  const loadActions = (): NonNullable<typeof actions> => (actions ??= import("./actions.ts"));

  return {
    commands: [{ ...commandThat(async (chat) => (await loadActions()).act(chat)), prepare: loadActions }],

    commandIn({ text, quote, attachments }) {
      const { kanban, agents } = services.config();
      // A card cannot carry files, so a message that has some stays a turn.
      if (!kanban.mentions || attachments.length > 0) return undefined;
      const [, name = "", task = ""] = MENTION.exec(text.trim()) ?? [];
      if (!agents.has(name.toLowerCase())) return undefined;
      return commandThat((chat) => createFromMention(chat, name, task, quote));
    },
  };
}
