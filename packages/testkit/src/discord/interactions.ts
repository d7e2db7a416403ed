// Slash commands and button presses: what a person starts, and what the bot answers.
import { randomUUID } from "node:crypto";
import { type Answer, type DiscordChannel, type DiscordUser, type MessageBody, refusal } from "./wire.ts";
import type { DiscordWorld } from "./world.ts";

const EPHEMERAL = 64;
const ANSWER = 4;
const DEFER = 5;

/** What the person sees. `unanswered` turns into "the application did not respond". */
export interface DiscordInteraction {
  state: "unanswered" | "thinking" | "answered";
  text: string;
  isEphemeral: boolean;
}

export interface DiscordCommand {
  name: string;
  description: string;
  options?: { name: string; description: string }[];
}

export class DiscordInteractions {
  commands: DiscordCommand[] = [];
  readonly #world: DiscordWorld;
  readonly #byToken = new Map<string, DiscordInteraction>();

  constructor(world: DiscordWorld) {
    this.#world = world;
  }

  /** Undefined if no such command is registered, or if it takes no argument and has one. */
  command(channel: DiscordChannel, user: DiscordUser, line: string): DiscordInteraction | undefined {
    const [, name, value] = /^\/(\S+)\s*(.*)$/s.exec(line) ?? [];
    const command = this.commands.find((registered) => registered.name === name);
    const option = command?.options?.[0];
    if (!command || (value && !option)) return undefined;
    const options = value ? [{ type: 3, name: option?.name, value }] : undefined;
    return this.#start(channel, user, 2, { type: 1, name, options });
  }

  press(channel: DiscordChannel, user: DiscordUser, customId: string): DiscordInteraction {
    return this.#start(channel, user, 3, { component_type: 2, custom_id: customId });
  }

  callback(token: string, { type, data }: { type: number; data?: MessageBody }): Answer {
    const interaction = this.#byToken.get(token);
    if (!interaction) return refusal(404, 10062, "Unknown interaction");
    if (interaction.state !== "unanswered") return refusal(400, 40060, "Interaction has already been acknowledged.");
    if (type === ANSWER && !data?.content) return refusal(400, 50006, "Cannot send an empty message");
    interaction.state = type === DEFER ? "thinking" : "answered";
    interaction.text = data?.content ?? "";
    interaction.isEphemeral = ((data?.flags ?? 0) & EPHEMERAL) !== 0;
    return { status: 204 };
  }

  editOriginal(token: string, { content = "" }: MessageBody): Answer {
    const interaction = this.#byToken.get(token);
    if (!interaction || interaction.state === "unanswered") return refusal(404, 10015, "Unknown Webhook");
    interaction.state = "answered";
    interaction.text = content;
    return { status: 200, body: { id: this.#world.idAt(), content } };
  }

  #start(channel: DiscordChannel, user: DiscordUser, type: number, data: object): DiscordInteraction {
    const world = this.#world;
    const token = randomUUID();
    const interaction: DiscordInteraction = { state: "unanswered", text: "", isEphemeral: false };
    this.#byToken.set(token, interaction);
    const who = channel.guild_id
      ? { guild_id: channel.guild_id, member: { ...world.member(user.id), user } }
      : { user };
    const event = {
      id: world.idAt(),
      application_id: world.bot.id,
      type,
      token,
      channel,
      channel_id: channel.id,
      data,
    };
    world.emit("INTERACTION_CREATE", { ...event, ...who });
    return interaction;
  }
}
