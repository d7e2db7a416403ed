// One Discord channel, thread or direct chat, in the vocabulary that all stand-in platforms share.
import type { Peer } from "@switchyard/protocol";
import type { Chat, Fault, SayOptions, Shown, Someone } from "../platform.ts";
import { eventually } from "../support.ts";
import { readMarkup } from "./markup.ts";
import type { DiscordServer } from "./server.ts";
import { type DiscordChannel, type DiscordMessage, refusal, tooManyRequests } from "./wire.ts";

const REPLY = 19;
const VOICE_FLAG = 1 << 13;

export class DiscordChat implements Chat {
  readonly peer: Peer;
  readonly channel: DiscordChannel;
  readonly #server: DiscordServer;
  readonly #speaker: Someone;
  readonly #sends: RegExp;

  constructor(server: DiscordServer, channel: DiscordChannel, speaker: Someone = "ada") {
    this.#server = server;
    this.channel = channel;
    this.#speaker = speaker;
    this.#sends = new RegExp(`^POST /channels/${channel.id}/messages$`);
    const parentId = channel.thread_metadata ? channel.parent_id : undefined;
    this.peer = channel.guild_id
      ? { kind: "channel", id: parentId ?? channel.id }
      : { kind: "direct", id: server.world[speaker].id };
  }

  say(text: string, { from = this.#speaker, mention, replyTo, forwarded, files = [], twice }: SayOptions = {}): string {
    const { world } = this.#server;
    const attachments = files.map((file) => world.attach(file));
    const extra: Partial<DiscordMessage> = forwarded
      ? {
          message_reference: { type: 1 },
          message_snapshots: [{ message: { content: text, attachments, embeds: [], mentions: [] } }],
        }
      : { attachments, flags: files.some((file) => file.isVoice) ? VOICE_FLAG : 0 };
    if (replyTo !== undefined) {
      extra.type = REPLY;
      extra.message_reference = { type: 0, message_id: replyTo };
      extra.referenced_message = this.message(replyTo);
    }
    const content = (mention ? this.#mention : "") + (forwarded ? "" : text);
    const message = world.post(this.channel, world[from], content, extra);
    if (twice) world.announce("MESSAGE_CREATE", message);
    return message.id;
  }

  message(id: string): DiscordMessage {
    const message = this.#server.world.messages.find((stored) => stored.id === id);
    if (!message) throw new Error(`Discord has no message ${id}`);
    return message;
  }

  edit(id: string, text: string): void {
    const message = this.message(id);
    const mention = message.content.startsWith(this.#mention.trim()) ? this.#mention : "";
    this.#server.world.edit(message, mention + text);
  }

  /** What is not registered is sent as a message, with the mention that a channel needs. */
  command(line: `/${string}`, from: Someone = this.#speaker): void {
    const { world, interactions } = this.#server;
    if (interactions.command(this.channel, world[from], line)) return;
    this.say(line, { from, mention: this.channel.guild_id !== undefined });
  }

  async press(messageId: string, label: string, from: Someone = this.#speaker): Promise<string> {
    const { world, interactions } = this.#server;
    const button = buttonsOf(this.message(messageId)).find((shown) => shown.label === label);
    if (!button) throw new Error(`The message has no button "${label}"`);
    const interaction = interactions.press(this.channel, world[from], button.custom_id);
    await eventually("the press to be answered", () => interaction.state === "answered");
    if (!interaction.isEphemeral) throw new Error("The answer to a press was shown to everyone");
    return readMarkup(interaction.text).text;
  }

  shown(): Shown[] {
    const { world, rest } = this.#server;
    return world.messages
      .filter(({ channel_id, author }) => channel_id === this.channel.id && author.id === world.bot.id)
      .map((message) => ({
        id: message.id,
        ...readMarkup(message.content),
        drafts: (rest.drafts.get(message.id) ?? []).map((draft) => readMarkup(draft).text),
        buttons: buttonsOf(message).map(({ label }) => label),
        files: message.attachments
          .flatMap(({ id }) => world.files.get(id) ?? [])
          .map(({ name, bytes }) => ({ name, bytes })),
      }));
  }

  typings(): number {
    return this.#server.calls.filter(({ line }) => line === `POST /channels/${this.channel.id}/typing`).length;
  }

  rateLimit(call: "send" | "edit", seconds: number): Fault & { refusals(): number } {
    let endsAt: number | undefined;
    const fault = this.#server.fail(
      new RegExp(`^(POST|PATCH) /channels/${this.channel.id}/messages`),
      ({ line }) => {
        if (line.startsWith(call === "send" ? "POST" : "PATCH")) endsAt ??= Date.now() + seconds * 1000;
        const leftMs = (endsAt ?? 0) - Date.now();
        return leftMs > 0 ? tooManyRequests(leftMs / 1000) : undefined;
      },
      Infinity,
    );
    return { struck: () => fault.struck(), lift: () => fault.lift(), refusals: () => fault.strikes };
  }

  loseResponse(how: "cut" | "withhold"): Fault {
    return this.#server.fail(this.#sends, how);
  }

  forbid(): Fault {
    const answer = this.channel.guild_id
      ? refusal(403, 50013, "Missing Permissions")
      : refusal(403, 50007, "Cannot send messages to this user");
    return this.#server.fail(this.#sends, answer, Infinity);
  }

  get #mention(): string {
    return `<@${this.#server.world.bot.id}> `;
  }
}

function buttonsOf(message: DiscordMessage): { custom_id: string; label: string }[] {
  return message.components.flatMap((row) => row.components);
}
