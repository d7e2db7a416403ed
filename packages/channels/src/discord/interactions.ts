// Slash commands and button presses. Discord never delivers one again, and wants an answer within three seconds.
import { clip } from "@switchyard/protocol";
import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  Routes,
} from "discord.js";
import type { ChannelPorts, Listener } from "../channel.ts";
import { waitAtMost } from "../deadline.ts";
import type { DiscordApi } from "./api.ts";
import { escapePlain, NO_PINGS } from "./format.ts";
import { arrivalOf, type Context } from "./inbound.ts";
import { timeOf } from "./snowflake.ts";

const MAX_DESCRIPTION_LENGTH = 100;
/** Escaping can double it. */
const MAX_ANSWER_LENGTH = 900;
export const NOT_TAKEN = "That did not get through. Please try again.";

export async function registerCommands(
  api: DiscordApi,
  applicationId: string,
  commands: ChannelPorts["commands"],
  signal: AbortSignal,
): Promise<void> {
  const describe = (text: string): string => clip(text, MAX_DESCRIPTION_LENGTH - 1);
  const body = commands.map(({ name, description, argument }) => ({
    type: ApplicationCommandType.ChatInput,
    name,
    description: describe(description),
    options: argument
      ? [{ type: ApplicationCommandOptionType.String, name: "text", description: describe(argument) }]
      : [],
  }));
  await api.call("put", Routes.applicationCommands(applicationId), { body, signal });
}

/** Stores it, and gives what its sender alone is shown. */
export async function commitInteraction(
  context: Context,
  listener: Listener,
  interaction: APIInteraction,
): Promise<string> {
  const { id, member, guild_id: guildId } = interaction;
  const user = member?.user ?? interaction.user;
  const channelId = interaction.channel?.id;
  const arrival = user && channelId && (await arrivalOf(context, { channelId, guildId, user, member }, id));
  if (!arrival) return "The bot cannot see this channel.";

  if (interaction.type === InteractionType.MessageComponent) {
    return listener.press({ ...arrival, buttonId: interaction.data.custom_id });
  }
  if (interaction.type !== InteractionType.ApplicationCommand) return NOT_TAKEN;
  const options = "options" in interaction.data ? (interaction.data.options ?? []) : [];
  const values = options.flatMap((option) => ("value" in option ? [String(option.value)] : []));
  const text = [`/${interaction.data.name}`, ...values].join(" ");
  await listener.accept([{ ...arrival, messageId: id, text, isAddressed: true, attachments: [], sentAt: timeOf(id) }]);
  return text;
}

/** Shows `answer` to the sender alone. If it takes longer than `patienceMs`, Discord is first told to wait for it. */
export async function acknowledge(
  api: DiscordApi,
  { id, token, application_id: applicationId }: APIInteraction,
  answer: Promise<string>,
  patienceMs: number,
): Promise<void> {
  const prompt = await waitAtMost(patienceMs, answer);

  // It is owed even if the session has ended meanwhile.
  const request = { auth: false, signal: new AbortController().signal };
  const callback = Routes.interactionCallback(id, token);
  const flags = MessageFlags.Ephemeral;
  if (prompt !== undefined) {
    const body = { type: InteractionResponseType.ChannelMessageWithSource, data: { ...shown(prompt), flags } };
    await api.call("post", callback, { ...request, body });
    return;
  }
  const body = { type: InteractionResponseType.DeferredChannelMessageWithSource, data: { flags } };
  await api.call("post", callback, { ...request, body });
  await api.call("patch", Routes.webhookMessage(applicationId, token), { ...request, body: shown(await answer) });
}

function shown(answer: string): { content: string; allowed_mentions: typeof NO_PINGS } {
  return { content: escapePlain(clip(answer, MAX_ANSWER_LENGTH)) || "Done.", allowed_mentions: NO_PINGS };
}
