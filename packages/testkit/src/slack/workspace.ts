// One Slack workspace: its people, conversations and messages, and the events that they cause.
import { randomUUID } from "node:crypto";
import type { FileContent } from "@switchyard/protocol";

export const SLACK = {
  botToken: "xoxb-stand-in-token",
  appToken: "xapp-stand-in-token",
  signingSecret: "stand-in-signing-secret",
  team: "T0YARD",
  app: "A0YARD",
  botUser: "U0YARDBOT",
  botId: "B0YARDBOT",
  ada: "U0ADA",
  bob: "U0BOB",
  robot: "U0ROBOT",
  adaDirect: "D0ADA",
  bobDirect: "D0BOB",
  general: "C0GENERAL",
  random: "C0RANDOM",
  groupDirect: "C0TRIO",
} as const;

export type Fields = Record<string, unknown>;

export interface Block {
  type: string;
  text?: { type: string; text: string; verbatim?: boolean };
  elements?: { type: string; action_id: string; value: string; text: { type: string; text: string } }[];
}

export interface Message extends Fields {
  ts: string;
  user: string;
  text: string;
  thread_ts?: string;
  blocks?: Block[];
  files?: { id: string }[];
  metadata?: { event_type: string; event_payload: Fields };
}

export interface Stored {
  channel: string;
  message: Message;
  /** Whether its `text` is read as markup. */
  isMrkdwn: boolean;
  /** What it was before each edit. */
  earlier: Pick<Stored, "message" | "isMrkdwn">[];
}

export interface Conversation {
  type: "channel" | "group" | "im" | "mpim";
  name?: string;
  user?: string;
}

export interface StoredFile extends FileContent {
  isVoice?: boolean;
  broken?: boolean;
}

export interface Delivery {
  type: "events_api" | "slash_commands" | "interactive";
  payload: Fields;
  retryAttempt: number;
}

export interface SayOptions {
  /** The events that a mention causes outside a direct chat, in order. */
  events?: ("message" | "app_mention")[];
  /** Each event comes again, as after an acknowledgement that was lost. */
  twice?: boolean;
}

export class Workspace {
  readonly names = new Map<string, string>([
    [SLACK.ada, "Ada"],
    [SLACK.bob, "Bob"],
    [SLACK.robot, "Robot"],
    [SLACK.botUser, "switchyard"],
  ]);
  /** Those that the bot is in. */
  readonly conversations = new Map<string, Conversation>([
    [SLACK.adaDirect, { type: "im", user: SLACK.ada }],
    [SLACK.bobDirect, { type: "im", user: SLACK.bob }],
    [SLACK.general, { type: "channel", name: "general" }],
    [SLACK.random, { type: "channel", name: "random" }],
    [SLACK.groupDirect, { type: "mpim", name: "mpdm-ada--bob--switchyard-1" }],
  ]);
  readonly stored: Stored[] = [];
  readonly files = new Map<string, StoredFile>();
  readonly ephemerals: { channel: string; thread: string | undefined; user: string; text: string }[] = [];
  /** Every crowd mention that the bot has made. */
  readonly pings: string[] = [];
  readonly url: string;
  readonly #deliver: (delivery: Delivery) => void;
  #microseconds = 0;

  constructor(url: string, deliver: (delivery: Delivery) => void) {
    this.url = url;
    this.#deliver = deliver;
  }

  /** Someone writes. `fields` are the message's own, such as `user` and `thread_ts`. Gives its ts. */
  say(channel: string, text: string, fields: Partial<Message> = {}, options: SayOptions = {}): string {
    const { type, user = SLACK.ada } = this.conversations.get(channel) ?? {};
    const message: Message = { type: "message", ts: this.nextTs(), user, text, team: SLACK.team, ...fields };
    if (message.user === SLACK.robot) Object.assign(message, { bot_id: "B0ROBOT", bot_profile: { name: "Robot" } });
    if (message.user === SLACK.botUser) Object.assign(message, { bot_id: SLACK.botId, app_id: SLACK.app });
    if (message.files) message.subtype ??= "file_share";
    const parent = this.find(channel, message.thread_ts)?.message;
    const root = this.find(channel, parent?.thread_ts)?.message ?? parent;
    Object.assign(message, { thread_ts: root?.ts, parent_user_id: root?.user });
    this.stored.push({ channel, message, isMrkdwn: true, earlier: [] });

    const isMention = type !== "im" && text.includes(`<@${SLACK.botUser}>`);
    for (const eventType of isMention ? (options.events ?? ["message", "app_mention"]) : ["message"]) {
      this.emit(channel, { ...message, type: eventType }, options.twice);
    }
    return message.ts;
  }

  edit(channel: string, ts: string, changes: Partial<Message>): void {
    const stored = this.get(channel, ts);
    stored.earlier.push({ message: stored.message, isMrkdwn: stored.isMrkdwn });
    stored.isMrkdwn = true;
    this.#change(stored, { ...changes, edited: { user: stored.message.user, ts: this.nextTs() } });
  }

  /** Slack adds a link's preview by changing the message. */
  unfurl(channel: string, ts: string): void {
    this.#change(this.get(channel, ts), { attachments: [{ title: "A page", text: "Its preview" }] });
  }

  command(channel: string, command: string, text = "", user: string = SLACK.ada): void {
    const payload = {
      command,
      text,
      team_id: SLACK.team,
      channel_id: channel,
      user_id: user,
      trigger_id: randomUUID(),
    };
    this.#deliver({ type: "slash_commands", payload, retryAttempt: 0 });
  }

  press(channel: string, ts: string, label: string, user: string = SLACK.ada): void {
    const stored = this.get(channel, ts);
    const button = stored.message.blocks
      ?.flatMap((block) => block.elements ?? [])
      .find(({ text }) => text.text === label);
    if (!button) throw new Error(`Message ${ts} has no button "${label}"`);
    const payload = {
      type: "block_actions",
      trigger_id: randomUUID(),
      team: { id: SLACK.team },
      user: { id: user, team_id: SLACK.team },
      channel: { id: channel },
      container: { type: "message", message_ts: ts, channel_id: channel },
      message: this.view(stored, true),
      actions: [{ ...button, action_ts: this.nextTs() }],
    };
    this.#deliver({ type: "interactive", payload, retryAttempt: 0 });
  }

  emit(channel: string, event: Fields, twice = false): void {
    const channelType = event.type === "message" ? this.conversations.get(channel)?.type : undefined;
    const payload = {
      type: "event_callback",
      team_id: SLACK.team,
      api_app_id: SLACK.app,
      event_id: `Ev${randomUUID()}`,
      event: { ...event, channel, channel_type: channelType, event_ts: event.ts },
    };
    for (const retryAttempt of twice ? [0, 1] : [0]) this.#deliver({ type: "events_api", payload, retryAttempt });
  }

  /** Gives the file as a message lists it. */
  addFile(file: StoredFile, id = `F${this.files.size + 1}`): { id: string } & Fields {
    this.files.set(id, file);
    const subtype = file.isVoice ? "slack_audio" : undefined;
    const url = `${this.url}/files-pri/${id}`;
    const addresses = { url_private: url, url_private_download: url };
    return { id, name: file.name, mimetype: file.mediaType, size: file.bytes.length, subtype, ...addresses };
  }

  /** A message as an attachment of the one that shares it. */
  share(author: string, text: string): Fields {
    return { is_share: true, is_msg_unfurl: true, author_id: author, author_name: this.names.get(author), text };
  }

  find(channel: string, ts: string | undefined): Stored | undefined {
    return this.stored.find((stored) => stored.channel === channel && stored.message.ts === ts);
  }

  get(channel: string, ts: string): Stored {
    const stored = this.find(channel, ts);
    if (!stored) throw new Error(`There is no message ${ts} in ${channel}`);
    return stored;
  }

  /** The replies in a thread, or without one the messages outside all threads. Oldest first. */
  within(channel: string, thread?: string): Stored[] {
    const found = this.stored.filter((stored) => stored.channel === channel && stored.message.thread_ts === thread);
    return found.sort((first, second) => Number(first.message.ts) - Number(second.message.ts));
  }

  /** As the Web API gives it. */
  view({ channel, message }: Stored, withAllMetadata: boolean): Fields {
    const replies = this.within(channel, message.ts);
    const latest = replies.at(-1)?.message.ts;
    const asRoot = latest && { thread_ts: message.ts, reply_count: replies.length, latest_reply: latest };
    const metadata = withAllMetadata
      ? message.metadata
      : message.metadata && { event_type: message.metadata.event_type };
    return { ...message, ...asRoot, metadata };
  }

  nextTs(): string {
    this.#microseconds = Math.max(this.#microseconds + 1, Date.now() * 1000 + 1);
    return String(this.#microseconds).replace(/\d{6}$/, ".$&");
  }

  #change(stored: Stored, changes: Partial<Message>): void {
    const previous_message = this.view(stored, true);
    stored.message = { ...stored.message, ...changes };
    const event = { type: "message", subtype: "message_changed", hidden: true, ts: this.nextTs(), previous_message };
    this.emit(stored.channel, { ...event, message: this.view(stored, true) });
  }
}
