// Translates what Slack delivers. The look-ups for one message run side by side, so it waits for the slowest alone.
import type { Arrival, Inbound, PeerKind, Press, Sender } from "@switchyard/protocol";
import { USER_CHAT_PREFIX } from "@switchyard/protocol";
import { waitAtMost } from "../deadline.ts";
import { toGatewayCommand } from "./commands.ts";
import type { Context } from "./context.ts";
import { type Conversation, type Identity, isOurs } from "./directory.ts";
import { readFiles } from "./files.ts";
import { mentionedIn, readText } from "./read-text.ts";
import { RootQuotes } from "./root-quotes.ts";
import { type ButtonPress, type MessageEvent, type SlackMessage, type SlashCommand, threadOf, timeOf } from "./wire.ts";

/** The others are notices, such as that someone joined. */
const SPOKEN_SUBTYPES = new Set([undefined, "file_share", "thread_broadcast", "me_message", "bot_message"]);
const SLACKBOT = "USLACKBOT";

interface Place {
  channel: string;
  /** Only `message` events say. */
  channelType?: string;
  thread?: string;
}

type Words = Pick<Inbound, "text" | "quote" | "forwardedFrom">;
type Shared = NonNullable<SlackMessage["attachments"]>[number];

export class Translator {
  readonly #context: Context;
  readonly #self: Identity;
  readonly #signal: AbortSignal;
  readonly #rootQuotes = new RootQuotes();

  constructor(context: Context, self: Identity, signal: AbortSignal) {
    this.#context = context;
    this.#self = self;
    this.#signal = signal;
  }

  async event(event: MessageEvent): Promise<Inbound | undefined> {
    const { channel, channel_type: channelType, message: changed } = event;
    if (event.subtype !== "message_changed") {
      const inbound = await this.message(event, channel, channelType);
      return inbound && { ...inbound, isAddressed: inbound.isAddressed || event.type === "app_mention" };
    }
    if (changed) this.#context.directory.rememberRoot(channel, changed);
    // A link preview or a new reply changes a message too, but not its text.
    if (!changed?.edited || changed.text === event.previous_message?.text) return undefined;
    const inbound = await this.message(changed, channel, channelType);
    const editedAt = changed.edited.ts;
    return (
      inbound && { ...inbound, dedupeKey: `${inbound.dedupeKey}:${editedAt}`, isEdit: true, sentAt: timeOf(editedAt) }
    );
  }

  async message(message: SlackMessage, channel: string, channelType?: string): Promise<Inbound | undefined> {
    const senderId = message.user ?? message.bot_id;
    if (!senderId || isOurs(message, this.#self) || !SPOKEN_SUBTYPES.has(message.subtype)) return undefined;

    const shared = message.attachments?.find((attachment) => attachment.is_share || attachment.is_msg_unfurl);
    const dedupeKey = `${this.#self.teamId}:${channel}:${message.ts}`;
    const place = { channel, channelType, thread: threadOf(message) };
    const [arrival, words, isUnderOurRoot, rootQuote] = await Promise.all([
      this.#arrival(dedupeKey, place, this.#sender(senderId, message)),
      this.#words(message, shared),
      this.#isUnderOurRoot(message, channel),
      place.thread === undefined
        ? undefined
        : waitAtMost(this.#context.timing.lookUpMs, this.#quoteOfRoot(channel, place.thread)),
    ]);
    const isMention = mentionedIn(message.text ?? "").includes(this.#self.userId);
    const quotesUs = words.quote !== undefined && shared?.author_id === this.#self.userId;
    const inbound: Inbound = {
      ...arrival,
      ...words,
      ...readFiles([...(message.files ?? []), ...(shared?.files ?? [])]),
      messageId: message.ts,
      isAddressed: isMention || isUnderOurRoot || quotesUs,
      sentAt: timeOf(message.ts),
    };
    return rootQuote && !inbound.quote && this.#rootQuotes.claim(inbound) ? { ...inbound, quote: rootQuote } : inbound;
  }

  async command(command: SlashCommand): Promise<Inbound> {
    const { trigger_id: id, channel_id: channel, user_id: userId } = command;
    const [arrival, conversation, argument] = await Promise.all([
      this.#arrival(`command:${id}`, { channel }, this.#sender(userId)),
      this.#context.directory.conversation(channel, this.#signal),
      this.#read(command.text),
    ]);
    // A command can be typed in a chat between two people, which the bot can neither see nor write in.
    const isElsewhere = arrival.route.peer.kind === "direct" && !conversation;
    return {
      ...arrival,
      address: isElsewhere ? { ...arrival.address, chatId: USER_CHAT_PREFIX + userId } : arrival.address,
      messageId: id,
      text: toGatewayCommand(`${command.command} ${argument}`.trim()),
      isAddressed: true,
      attachments: [],
      sentAt: Date.now(),
    };
  }

  async press({ trigger_id, channel, message, user, actions }: ButtonPress): Promise<Press> {
    const place = { channel: channel.id, thread: message && threadOf(message) };
    const arrival = await this.#arrival(`press:${trigger_id}`, place, this.#sender(user.id));
    return { ...arrival, buttonId: actions[0].value };
  }

  async #arrival(dedupeKey: string, place: Place, naming: Promise<Sender>): Promise<Arrival> {
    const { connection, directory } = this.#context;
    const { channel, thread } = place;
    const isDirect = place.channelType === "im" || channel.startsWith("D");
    const [sender, conversation] = await Promise.all([
      naming,
      isDirect ? undefined : directory.conversation(channel, this.#signal),
    ]);
    const kind = isDirect ? "direct" : kindOf(place, conversation);
    const account = { channel: "slack", accountId: connection.accountId };
    const name = conversation?.name?.toLowerCase();
    const names = name ? [channel, name, `#${name}`] : [channel];
    return {
      dedupeKey,
      address: { ...account, chatId: channel, threadId: thread },
      route: { ...account, peer: { kind, id: kind === "direct" ? sender.id : channel }, teamId: this.#self.teamId },
      sessionThread: kind === "direct" ? undefined : thread,
      places: kind === "direct" ? [] : [names],
      sender,
    };
  }

  async #sender(id: string, message?: SlackMessage): Promise<Sender> {
    if (!message?.bot_id && id !== SLACKBOT) return { id, name: await this.#nameOf(id) };
    const name = message?.bot_profile?.name ?? message?.username ?? (message?.user ? await this.#nameOf(id) : id);
    return { id, name, isBot: true };
  }

  /** A shared message is a quote when the sender adds words of their own, and otherwise a forward. */
  async #words(message: SlackMessage, shared: Shared | undefined): Promise<Words> {
    if (!shared) return { text: toGatewayCommand(await this.#read(writtenIn(message))) };
    const [own, theirs, senderName] = await Promise.all([
      this.#read(message.text),
      this.#read(shared.text),
      shared.author_name ?? (shared.author_id ? this.#nameOf(shared.author_id) : "someone"),
    ]);
    if (own === "") return { text: theirs, forwardedFrom: senderName };
    return { text: toGatewayCommand(own), quote: { senderName, text: theirs } };
  }

  async #isUnderOurRoot(message: SlackMessage, channel: string): Promise<boolean> {
    const root = threadOf(message);
    if (root === undefined) return false;
    if (message.parent_user_id) return message.parent_user_id === this.#self.userId;
    const post = await this.#context.directory.root(channel, root, this.#signal);
    return post !== undefined && isOurs(post, this.#self);
  }

  async #quoteOfRoot(channel: string, thread: string): Promise<Inbound["quote"]> {
    const root = await this.#context.directory.root(channel, thread, this.#signal);
    const senderId = root?.user ?? root?.bot_id;
    if (!root || !senderId) return undefined;
    const [sender, text] = await Promise.all([this.#sender(senderId, root), this.#read(writtenIn(root))]);
    const files = (root.files ?? []).map(({ name = "unnamed" }) => `[file: ${name}]`);
    return { senderName: sender.name, text: [text, ...files].join(" ").trim() };
  }

  #read(text = ""): Promise<string> {
    return readText(text, this.#self.userId, (id) => this.#nameOf(id));
  }

  #nameOf(userId: string): Promise<string> {
    return this.#context.directory.nameOf(userId, this.#signal);
  }
}

/** Many bots put all that they say into attachments. */
function writtenIn(message: SlackMessage): string | undefined {
  return message.text || message.attachments?.map(({ text, fallback }) => text ?? fallback).join("\n");
}

function kindOf({ channelType }: Place, conversation: Conversation | undefined): PeerKind {
  if (conversation?.is_im) return "direct";
  return channelType === "mpim" || conversation?.is_mpim ? "group" : "channel";
}
