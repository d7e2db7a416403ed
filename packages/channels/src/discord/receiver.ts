// Commits one session's events in the order that they arrived. Discord has no acknowledgement and never repeats an
// event, so the first failure ends the session with every cursor still before it, and the next backfill goes on there.
import type { DiscordConnection } from "@switchyard/protocol";
import {
  type APIInteraction,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type GatewayMessageCreateDispatchData,
  type GatewayMessageUpdateDispatchData,
  type GatewayReadyDispatchData,
} from "discord.js";
import type { ChannelPorts, Listener } from "../channel.ts";
import type { DiscordApi } from "./api.ts";
import { Backfill, noteFirstConnection } from "./backfill.ts";
import { Directory } from "./directory.ts";
import { classify } from "./failures.ts";
import { type Context, inboundOf, isSomeonesWords } from "./inbound.ts";
import { acknowledge, commitInteraction, NOT_TAKEN, registerCommands } from "./interactions.ts";
import type { Timing } from "./timing.ts";

/** A pin or a link preview also updates a message, with the time of whatever edit it had before. */
const EDIT_FRESH_MS = 600_000;

export interface ReceiverParts {
  api: DiscordApi;
  connection: DiscordConnection;
  ports: ChannelPorts;
  timing: Timing;
  listener: Listener;
  /** When connecting began. */
  startedAt: number;
  signal: AbortSignal;
  /** Aborts `signal`. */
  fail: (error: unknown) => void;
}

export class Receiver {
  readonly #parts: ReceiverParts;
  readonly #context: Context;
  readonly #backfill: Backfill;
  readonly #background = new Set<Promise<void>>();
  #queue: Promise<void> = Promise.resolve();

  constructor(parts: ReceiverParts, ready: GatewayReadyDispatchData) {
    const { api, connection, signal } = parts;
    this.#parts = parts;
    this.#context = { accountId: connection.accountId, botId: ready.user.id, directory: new Directory(api, signal) };
    this.#backfill = new Backfill({ ...parts, context: this.#context });
    void this.#enqueue(() => this.#begin(ready));
  }

  take(event: GatewayDispatchPayload): void {
    if (event.t === GatewayDispatchEvents.InteractionCreate) this.#takeInteraction(event.d);
    else void this.#enqueue(() => this.#handle(event));
  }

  /** Once the signal is aborted: resolves when nothing more will be stored or sent. */
  async stopped(): Promise<void> {
    await this.#queue;
    await Promise.all(this.#background);
    await this.#backfill.stopped();
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const { signal, fail } = this.#parts;
    this.#queue = this.#queue.then(() => (signal.aborted ? undefined : work())).catch(fail);
    return this.#queue;
  }

  #inBackground(work: Promise<void>, onFailure: (error: unknown) => void): void {
    const tracked: Promise<void> = work.catch(onFailure).finally(() => this.#background.delete(tracked));
    this.#background.add(tracked);
  }

  async #begin({ user, application }: GatewayReadyDispatchData): Promise<void> {
    const { api, connection, ports, listener, startedAt, signal, fail } = this.#parts;
    await noteFirstConnection(ports, startedAt);
    signal.throwIfAborted();
    listener.receiving(user.username);
    this.#inBackground(this.#backfill.sweepDirect(connection.knownUserIds), fail);
    this.#inBackground(registerCommands(api, application.id, ports.commands, signal), (error) => {
      if (signal.aborted) return;
      ports.warn(`The slash commands were not registered, but work as ordinary messages. ${classify(error).summary}`);
    });
  }

  async #handle(event: GatewayDispatchPayload): Promise<void> {
    this.#context.directory.learn(event);
    if (event.t === GatewayDispatchEvents.MessageCreate) await this.#commitMessage(event.d);
    if (event.t === GatewayDispatchEvents.MessageUpdate) await this.#commitEdit(event.d);
    if (event.t === GatewayDispatchEvents.GuildCreate && !event.d.unavailable) {
      this.#inBackground(this.#backfill.sweepGuild(event.d), this.#parts.fail);
    }
  }

  async #commitMessage(message: GatewayMessageCreateDispatchData): Promise<void> {
    const { id, guild_id: guildId, channel_id: channelId, member } = message;
    if (!isSomeonesWords(message, this.#context.botId)) return;
    if (guildId === undefined) await this.#backfill.noteDirectChat(channelId);
    await this.#backfill.giveWay(guildId, channelId);
    const inbound = await inboundOf(this.#context, message, { guildId, member });
    if (inbound) await this.#parts.listener.accept([inbound], this.#backfill.advance(guildId, channelId, id));
  }

  async #commitEdit(message: GatewayMessageUpdateDispatchData): Promise<void> {
    const { id, guild_id: guildId, channel_id: channelId, member } = message;
    const editedAt = Date.parse(message.edited_timestamp ?? "");
    const isFresh = editedAt > Date.now() - EDIT_FRESH_MS;
    if (!isFresh || !isSomeonesWords(message, this.#context.botId)) return;
    await this.#backfill.giveWay(guildId, channelId);
    const inbound = await inboundOf(this.#context, message, { guildId, member });
    if (inbound) await this.#parts.listener.accept([{ ...inbound, dedupeKey: `${id}:${editedAt}`, isEdit: true }]);
  }

  #takeInteraction(interaction: APIInteraction): void {
    const { api, ports, listener, timing } = this.#parts;
    let answer = NOT_TAKEN;
    const committed = this.#enqueue(async () => {
      if (interaction.channel) await this.#backfill.giveWay(interaction.guild_id, interaction.channel.id);
      answer = await commitInteraction(this.#context, listener, interaction);
    });
    const answered = committed.then(() => answer);
    this.#inBackground(acknowledge(api, interaction, answered, timing.acknowledgeMs), (error) => {
      ports.warn(`A command or a button press could not be acknowledged. ${classify(error).summary}`);
    });
  }
}
