import { ToolError } from "@switchyard/agent";
import { clip, type Inbound } from "@switchyard/protocol";
import type { Fate, Transaction } from "@switchyard/store";
import { recordChange } from "../audit.ts";
import type { Feature } from "../features/feature.ts";
import type { Speaker } from "../inbox/speaker.ts";
import { type ButtonAction, offerButtons } from "../outbox/buttons.ts";
import { postNotice } from "../outbox/post.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { model, queue, think } from "./choices.ts";
import { type ChatCommand, type CommandReply, splitCommand } from "./command.ts";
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
  run: async ({ commands }) => commands.map(({ name, description }) => `/${name}: ${description}`).join("\n"),
};

const BASIC_COMMANDS = [help, status, whoami, newSession, reset, stop, model, think, usage, queue, subagents];

interface Call {
  command: ChatCommand;
  args: string;
}

export class Commands {
  readonly all: readonly ChatCommand[];
  readonly buttonActions: Record<string, ButtonAction> = {
    [BUTTON_ACTION]: async (tx, presser, line) => {
      const call = this.#parseLine(line);
      const reply = call ? await this.#run(tx, presser, call) : "That command no longer exists.";
      return typeof reply === "string" ? reply : reply.text;
    },
  };
  readonly #services: Services;
  readonly #turns: Turns;

  constructor(services: Services, turns: Turns, features: readonly Feature[]) {
    this.#services = services;
    this.#turns = turns;
    this.all = [...BASIC_COMMANDS, ...features.flatMap((feature) => feature.commands ?? [])];
    for (const feature of features) Object.assign(this.buttonActions, feature.buttons);
  }

  /** Only a person's own, fresh words are a command. Any other `/word` is for the model. */
  parse({ text, sender, isEdit, forwardedFrom }: Inbound): Call | undefined {
    return sender.isBot || isEdit || forwardedFrom !== undefined ? undefined : this.#parseLine(text);
  }

  #parseLine(line: string): Call | undefined {
    const { name, args = "" } = splitCommand(line) ?? {};
    const command = this.all.find((known) => known.name === name);
    return command && { command, args };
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
      const surroundings = { config: config(), turns: this.#turns, commands: this.all, now: store.now() };
      return await command.run({ ...speaker, ...surroundings, tx, args });
    } catch (error) {
      // Commands share their rules with the tools, and so their refusals.
      if (error instanceof ToolError) return error.message;
      throw error;
    }
  }
}
