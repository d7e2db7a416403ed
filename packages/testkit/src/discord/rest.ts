// Discord's REST API, with the limits and refusals of the real one.
import type { DiscordGateway } from "./gateway.ts";
import type { DiscordCommand, DiscordInteractions } from "./interactions.ts";
import {
  type Answer,
  type DiscordCall,
  type DiscordChannel,
  type DiscordMessage,
  INVALID_BODY,
  type MessageBody,
  NOT_FOUND,
  refusal,
  UNKNOWN_MESSAGE,
} from "./wire.ts";
import type { DiscordWorld } from "./world.ts";

const MAX_FILE_BYTES = 10 * 2 ** 20;
/** The application flag of a bot in under 100 servers that has the Message Content intent. */
const MESSAGE_CONTENT_LIMITED = 1 << 19;
const EMPTY = refusal(400, 50006, "Cannot send an empty message");

export class DiscordRest {
  /** The crowd mentions that Discord would have acted on. */
  readonly pings: string[] = [];
  /** The earlier texts of the bot's messages, by id. */
  readonly drafts = new Map<string, string[]>();
  /** Discord forgets them after a few minutes; a test clears them. */
  readonly nonces = new Map<string, DiscordMessage>();
  sessionsADay = 1000;
  readonly #world: DiscordWorld;
  readonly #gateway: DiscordGateway;
  readonly #interactions: DiscordInteractions;

  constructor(world: DiscordWorld, gateway: DiscordGateway, interactions: DiscordInteractions) {
    this.#world = world;
    this.#gateway = gateway;
    this.#interactions = interactions;
  }

  answer(call: DiscordCall, isAuthorised: boolean): Answer {
    const world = this.#world;
    const { line, body } = call;
    const [, , resource, id = "", third = "", fourth = ""] = line.split(/[ /]/);
    if (resource === "interactions") return this.#interactions.callback(third, body as { type: number });
    if (resource === "webhooks") return this.#interactions.editOriginal(third, body as MessageBody);
    if (!isAuthorised) return refusal(401, 0, "401: Unauthorized");

    if (resource === "channels") {
      const channel = world.channels.get(id);
      return channel ? this.#inChannel(channel, call, fourth) : refusal(404, 10003, "Unknown Channel");
    }
    if (line === "GET /gateway/bot") {
      const remaining = this.sessionsADay - this.#gateway.identifies;
      const limit = { total: 1000, remaining, reset_after: 3_600_000, max_concurrency: 1 };
      return ok({ url: this.#gateway.url, shards: 1, session_start_limit: limit });
    }
    if (line === "GET /users/@me") return ok(world.bot);
    if (line === "GET /applications/@me") {
      const flags = this.#gateway.allowsContent ? MESSAGE_CONTENT_LIMITED : 0;
      return ok({ id: world.bot.id, name: "Yard", bot: world.bot, flags, approximate_guild_count: 1 });
    }
    if (line === "POST /users/@me/channels") {
      const user = world.user((body as { recipient_id: string }).recipient_id);
      return user ? ok(world.direct(user)) : refusal(400, 50033, "Invalid Recipient(s)");
    }
    if (line === `GET /guilds/${world.guildId}/members/${fourth}`) {
      const user = world.user(fourth);
      return user ? ok({ ...world.member(fourth), user }) : refusal(404, 10007, "Unknown Member");
    }
    if (line === `PUT /applications/${world.bot.id}/commands`) {
      const commands = body as DiscordCommand[];
      if (!commands.flatMap((command) => [command, ...(command.options ?? [])]).every(isNamedWell)) return INVALID_BODY;
      this.#interactions.commands = commands;
      return ok(commands);
    }
    return NOT_FOUND;
  }

  #inChannel(channel: DiscordChannel, call: DiscordCall, messageId: string): Answer {
    const message = this.#world.messages.find(({ id, channel_id }) => id === messageId && channel_id === channel.id);
    switch (call.line.replaceAll(/\d+/g, "ID")) {
      case "GET /channels/ID":
        return ok(channel);
      case "POST /channels/ID/typing":
        return { status: 204 };
      case "GET /channels/ID/messages":
        return this.#history(channel, call.query);
      case "POST /channels/ID/messages":
        return this.#create(channel, call);
      case "GET /channels/ID/messages/ID":
        return message ? ok(this.#fetched(message)) : UNKNOWN_MESSAGE;
      case "PATCH /channels/ID/messages/ID":
        return message ? this.#edit(message, call.body as MessageBody) : UNKNOWN_MESSAGE;
      default:
        return NOT_FOUND;
    }
  }

  /** Newest first. `after` takes the messages that directly follow it. */
  #history(channel: DiscordChannel, query: URLSearchParams): Answer {
    const [after, before, limit] = [query.get("after"), query.get("before"), Number(query.get("limit") ?? 50)];
    if (!(limit >= 1 && limit <= 100) || !/^\d*$/.test(after ?? before ?? "")) return INVALID_BODY;
    if (channel.available_tags) return refusal(400, 50024, "Cannot execute action on this channel type");
    if (this.#world.withoutHistory.has(channel.id)) return ok([]);
    const all = this.#world.messages.filter((message) => message.channel_id === channel.id);
    const page =
      after === null
        ? all.filter(({ id }) => before === null || BigInt(id) < BigInt(before)).slice(-limit)
        : all.filter(({ id }) => BigInt(id) > BigInt(after)).slice(0, limit);
    return ok(page.reverse().map((message) => this.#fetched(message)));
  }

  #fetched(message: DiscordMessage): DiscordMessage {
    return {
      ...message,
      attachments: message.attachments.map((file) => ({ ...file, url: this.#world.addressOf(file.id) })),
    };
  }

  #create(channel: DiscordChannel, call: DiscordCall): Answer {
    const world = this.#world;
    const body = call.body as MessageBody;
    const { content = "", components = [], flags = 0, nonce } = body;
    if (!isWithinLimits(body)) return INVALID_BODY;
    if (content.trim() === "" && call.files.length + components.length === 0) return EMPTY;
    if (call.files.some(({ bytes }) => bytes.length > MAX_FILE_BYTES))
      return refusal(413, 40005, "Request entity too large");
    const first = body.enforce_nonce && nonce !== undefined ? this.nonces.get(nonce) : undefined;
    if (first) return world.messages.includes(first) ? ok({ ...first, nonce }) : UNKNOWN_MESSAGE;

    const attachments = call.files.map((file) => world.attach(file));
    const message = world.post(channel, world.bot, content, { components, flags, attachments });
    if (nonce !== undefined) this.nonces.set(nonce, message);
    this.pings.push(...pingsOf(body));
    return ok({ ...message, nonce });
  }

  #edit(message: DiscordMessage, body: MessageBody): Answer {
    const { content = message.content, components = message.components } = body;
    if (message.author.id !== this.#world.bot.id)
      return refusal(403, 50005, "Cannot edit a message authored by another user");
    if (!isWithinLimits(body)) return INVALID_BODY;
    if (content.trim() === "" && message.attachments.length + components.length === 0) return EMPTY;
    if (content.trim() !== message.content)
      this.drafts.set(message.id, [...(this.drafts.get(message.id) ?? []), message.content]);
    message.components = components;
    this.#world.edit(message, content);
    this.pings.push(...pingsOf(body));
    return ok(message);
  }
}

function ok(body: unknown): Answer {
  return { status: 200, body };
}

function isNamedWell({ name, description }: DiscordCommand): boolean {
  return /^[-_a-z\d]{1,32}$/.test(name) && description.length >= 1 && description.length <= 100;
}

function isWithinLimits({ content = "", nonce = "", components: rows = [] }: MessageBody): boolean {
  const buttons = rows.flatMap((row) => row.components);
  return (
    content.length <= 2000 &&
    nonce.length <= 25 &&
    rows.length <= 5 &&
    rows.every((row) => row.components.length >= 1 && row.components.length <= 5) &&
    buttons.every((button) => button.label.length <= 80 && button.custom_id.length <= 100)
  );
}

function pingsOf({ content = "", allowed_mentions: allowed }: MessageBody): string[] {
  return [...content.matchAll(/@everyone|@here|<@&(\d+)>/g)]
    .filter(
      ([, role]) =>
        !allowed || allowed.parse?.includes(role ? "roles" : "everyone") || allowed.roles?.includes(role ?? ""),
    )
    .map(([mention]) => mention);
}
