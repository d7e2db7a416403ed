// The commands that choose something for one conversation.
import { QUEUE_MODES, THINK_LEVELS } from "@switchyard/protocol";
import type { SessionChoices } from "@switchyard/store";
import { chainFor } from "../runs/model-chain.ts";
import { openConversation, queueModeOf } from "../runs/turns.ts";
import type { ChatCommand, CommandContext } from "./command.ts";

const DEFAULT = "default";

interface Choice<Key extends keyof SessionChoices> {
  name: Key;
  description: string;
  /** As in "The model is …". */
  subject: string;
  options: (context: CommandContext) => readonly NonNullable<SessionChoices[Key]>[];
  current: (context: CommandContext, choices: SessionChoices) => string;
}

function choiceCommand<Key extends keyof SessionChoices>(choice: Choice<Key>): ChatCommand {
  const { name, description, subject } = choice;
  return {
    name,
    description,
    argument: "What to choose, or default",
    async run(context) {
      const { tx, agent, origin } = context;
      const sessions = tx.sessionsOf(agent.id);
      const before = (await sessions.find(origin.sessionKey))?.choices ?? {};
      const options = choice.options(context);
      const wanted = context.args.trim().toLowerCase();
      const picked = pick(options, wanted);
      if (!picked && wanted !== DEFAULT) {
        const opening = wanted
          ? "That is not one of the choices."
          : `${subject} is ${choice.current(context, before)}.`;
        const choices = [...options, DEFAULT];
        return { text: `${opening} Choose with /${name} and one of: ${choices.join(", ")}.`, choices };
      }
      const after = { ...before, [name]: picked };
      await openConversation(tx, agent.id, origin);
      await sessions.choose(origin.sessionKey, after);
      return `${subject} is now ${choice.current(context, after)}.`;
    },
  };
}

/** A model may be named without its provider. */
function pick<Option extends string>(options: readonly Option[], wanted: string): Option | undefined {
  const exact = options.find((option) => option.toLowerCase() === wanted);
  return exact ?? options.find((option) => wanted !== "" && option.toLowerCase().endsWith(`/${wanted}`));
}

export const model = choiceCommand({
  name: "model",
  description: "Show or choose the model",
  subject: "The model",
  options: ({ agent }) => agent.listedModels().map((listed) => listed.ref),
  current: ({ agent }, choices) => chainFor(agent, choices)[0].ref,
});

export const think = choiceCommand({
  name: "think",
  description: "Show or choose how hard the model thinks",
  subject: "Thinking",
  options: () => THINK_LEVELS,
  current: (_context, choices) => choices.think ?? "left to the provider",
});

export const queue = choiceCommand({
  name: "queue",
  description: "Show or choose what a message does while I am busy",
  subject: "The queue mode",
  options: () => QUEUE_MODES,
  current: ({ config, origin }, choices) => queueModeOf(config, origin, choices),
});
