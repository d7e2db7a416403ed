// Who and what Slack's ids stand for.
import { ChannelError } from "../channel.ts";
import type { SlackApi } from "./api.ts";
import { classify } from "./failures.ts";
import { LookUps } from "./look-ups.ts";
import { readMessages, type SlackMessage } from "./wire.ts";

export interface Identity {
  userId: string;
  botId: string | undefined;
  teamId: string;
  name: string;
}

export interface Conversation {
  name?: string;
  is_im?: boolean;
  is_mpim?: boolean;
}

export function isOurs(message: SlackMessage, self: Identity): boolean {
  return message.user === self.userId || (self.botId !== undefined && message.bot_id === self.botId);
}

export class Directory {
  readonly #api: SlackApi;
  readonly #names: LookUps<string>;
  readonly #conversations: LookUps<Conversation>;
  readonly #roots: LookUps<SlackMessage>;
  #self: Identity | undefined;

  constructor(api: SlackApi, patienceMs: number, warn: (message: string) => void) {
    const report = (what: string) => (error: unknown) => warn(`Could not look up ${what}. ${classify(error).reason}`);
    this.#api = api;
    this.#names = new LookUps(patienceMs, report("a person's name"));
    this.#conversations = new LookUps(patienceMs, report("a conversation's name"));
    this.#roots = new LookUps(patienceMs, report("the post that began a thread"));
  }

  /** Always asks Slack, and so tests the token. */
  async identify(signal: AbortSignal): Promise<Identity> {
    const { user_id, bot_id, team_id, user } = await this.#api.call(signal, (web) => web.auth.test());
    if (!user_id || !team_id)
      throw new ChannelError("Slack did not say whose token this is. Check botToken and apiUrl.");
    this.#self = { userId: user_id, botId: bot_id, teamId: team_id, name: user ?? user_id };
    return this.#self;
  }

  async self(signal: AbortSignal): Promise<Identity> {
    return this.#self ?? this.identify(signal);
  }

  /** The id itself, if the name cannot be had in time. */
  async nameOf(userId: string, signal: AbortSignal): Promise<string> {
    const name = await this.#names.get(userId, signal, async () => {
      const { user } = await this.#api.call(signal, (web) => web.users.info({ user: userId }));
      return user?.profile?.display_name || user?.profile?.real_name || user?.real_name || user?.name;
    });
    return name || userId;
  }

  conversation(channel: string, signal: AbortSignal): Promise<Conversation | undefined> {
    return this.#conversations.get(channel, signal, async () => {
      const answer = await this.#api.call(signal, (web) => web.conversations.info({ channel }));
      return answer.channel && essentials(answer.channel);
    });
  }

  remember(channel: string, conversation: Conversation): void {
    this.#conversations.set(channel, essentials(conversation));
  }

  root(channel: string, ts: string, signal: AbortSignal): Promise<SlackMessage | undefined> {
    return this.#roots.get(`${channel}:${ts}`, signal, async () => {
      const { messages } = await this.#api.call(signal, (web) => web.conversations.replies({ channel, ts, limit: 1 }));
      return readMessages(messages).find((message) => message.ts === ts);
    });
  }

  /** Passes over a message that began no thread. */
  rememberRoot(channel: string, message: SlackMessage): void {
    if (message.thread_ts === message.ts) this.#roots.set(`${channel}:${message.ts}`, message);
  }
}

function essentials({ name, is_im, is_mpim }: Conversation): Conversation {
  return { name, is_im, is_mpim };
}
