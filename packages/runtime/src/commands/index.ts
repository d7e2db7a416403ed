import { ToolError } from "@switchyard/agent";
import { clip, type Inbound } from "@switchyard/protocol";
import type { Fate, Transaction } from "@switchyard/store";
import { recordChange } from "../audit.ts";
import type { Speaker } from "../inbox/speaker.ts";
import { type ButtonAction, offerButtons } from "../outbox/buttons.ts";
import { postNotice } from "../outbox/post.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { model, queue, think } from "./choices.ts";
import type { ChatCommand, CommandReply } from "./command.ts";
import { status, usage, whoami } from "./reports.ts";
import { newSession, reset, stop } from "./stopping.ts";
import { subagents } from "./subagents.ts";

const MAX_AUDITED_CHARS = 200;
const BUTTON_ACTION = "command";
const BUTTON_LIFE_MS = 60 * 60 * 1000;

const help: ChatCommand = {
  name: "help",
  description: "List the commands",
  isForEveryone: true,
  onlyTells: true,
  run: async () => COMMANDS.map(({ name, description }) => `/${name}: ${description}`).join("\n"),
};

export const COMMANDS: readonly ChatCommand[] = [
  help,
  status,
  whoami,
  newSession,
  reset,
  stop,
  model,
  think,
  usage,
  queue,
  subagents,
];

interface Call {
  command: ChatCommand;
  args: string;
}

/** Only a person's own, fresh words are a command. Any other `/word` is for the model. */
export function parseCommand({ text, sender, isEdit, forwardedFrom }: Inbound): Call | undefined {
  return sender.isBot || isEdit || forwardedFrom !== undefined ? undefined : parseLine(text);
}

function parseLine(line: string): Call | undefined {
  const [, name, args = ""] = /^\/(\w+)(?::?\s+(.*))?$/s.exec(line.trim()) ?? [];
  const command = COMMANDS.find((known) => known.name === name?.toLowerCase());
  return command && { command, args };
}

export class Commands {
  readonly buttonActions: Record<string, ButtonAction> = {
    [BUTTON_ACTION]: async (tx, presser, line) => {
      const call = parseLine(line);
      const reply = call ? await this.#run(tx, presser, call) : "That command no longer exists.";
      return typeof reply === "string" ? reply : reply.text;
    },
  };
  readonly #services: Services;
  readonly #turns: Turns;

  constructor(services: Services, turns: Turns) {
    this.#services = services;
    this.#turns = turns;
  }

  async obey(tx: Transaction, speaker: Speaker, call: Call): Promise<Fate> {
    const { name } = call.command;
    const { address, sender } = speaker.origin;
    const reply = await this.#run(tx, speaker, call);
    if (typeof reply === "string") {
      await postNotice(tx, address, reply);
    } else {
      await offerButtons(tx, {
        address,
        text: reply.text,
        action: BUTTON_ACTION,
        choices: reply.choices.map((choice) => ({ label: choice, value: `/${name} ${choice}` })),
        pressers: [sender.id],
        expiresAt: this.#services.store.now() + BUTTON_LIFE_MS,
      });
    }
    if (this.#mayUse(speaker, call.command)) return { fate: `answered as the command /${name}` };
    return { fate: `refused: the sender may not use /${name}`, setting: "commands.allowFrom" };
  }

  #mayUse({ origin, isOwner }: Speaker, command: ChatCommand): boolean {
    const isListed = this.#services.config().mayCommand(origin.address.channel, origin.sender.id);
    return command.isForEveryone || isOwner || isListed;
  }

  async #run(tx: Transaction, speaker: Speaker, { command, args }: Call): Promise<CommandReply> {
    const { config, store } = this.#services;
    if (!this.#mayUse(speaker, command))
      return `You may not use /${command.name}. The operator can add you to commands.allowFrom.`;
    if (!command.onlyTells) {
      const { address, sender, sessionKey } = speaker.origin;
      const detail = `${sessionKey} ${clip(args, MAX_AUDITED_CHARS)}`.trim();
      await recordChange(tx, { actor: `${address.channel}:${sender.id}`, action: `/${command.name}`, detail });
    }
    try {
      return await command.run({ ...speaker, tx, args, config: config(), turns: this.#turns, now: store.now() });
    } catch (error) {
      // Commands share their rules with the tools, and so their refusals.
      if (error instanceof ToolError) return error.message;
      throw error;
    }
  }
}
