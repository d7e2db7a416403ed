// What every stand-in platform can do, in one vocabulary, so that one conformance suite runs against all.
import type { FileContent, Peer } from "@switchyard/protocol";

/** `robot` is another bot. Their display names are Ada, Bob and Robot. */
export type Someone = "ada" | "bob" | "robot";

export interface SayOptions {
  /** By default Ada, or in a direct chat the person whose chat it is. */
  from?: Someone;
  /** Opens the text with a mention of the bot. */
  mention?: boolean;
  /** The id of a message in this chat. Slack has only threads, so there it is a shared message. */
  replyTo?: string;
  /** The text is someone else's, passed on. */
  forwarded?: boolean;
  /** Several are an album. Every download of a `broken` one fails. */
  files?: (FileContent & { isVoice?: boolean; broken?: boolean })[];
  /** The platform delivers it twice, in the way that it really can. */
  twice?: boolean;
}

/** One of the bot's messages, after its edits. */
export interface Shown {
  id: string;
  /** As a person reads it, without markup. */
  text: string;
  /** The stretches that are shown in bold, and as code blocks. */
  bold: string[];
  code: string[];
  /** Its earlier texts, oldest first. */
  drafts: string[];
  /** Their labels. */
  buttons: string[];
  files: { name: string; bytes: Uint8Array }[];
}

export interface Fault {
  /** Waits until a call has met the fault. */
  struck(): Promise<void>;
  lift(): void;
}

export interface Chat {
  /** How a binding names this chat. For a thread, its parent. */
  readonly peer: Peer;
  /** Gives the message's id. It works while no gateway is connected too, as on the real platform. */
  say(text: string, options?: SayOptions): string;
  /** Keeps the mention that the message had. */
  edit(id: string, text: string): void;
  /** Through the platform's own commands where this chat has them, else as people type them there. */
  command(line: `/${string}`, from?: Someone): void;
  /** Gives what only the presser is shown. */
  press(messageId: string, label: string, from?: Someone): Promise<string>;
  /** Oldest first. */
  shown(): Shown[];
  /** How often the bot has shown that it is typing. */
  typings(): number;
  /** Refuses sends and edits from the next `call` on, for so many seconds. `refusals` counts the calls refused. */
  rateLimit(call: "send" | "edit", seconds: number): Fault & { refusals(): number };
  /** The next send takes effect, and its response is cut off, or withheld until the fault is lifted. */
  loseResponse(how: "cut" | "withhold"): Fault;
  /** Refuses every send for good, as after a block or a kick, until lifted. */
  forbid(): Fault;
}

export interface Platform extends AsyncDisposable {
  readonly channel: "telegram" | "slack" | "discord";
  /** The section `channels.<channel>`: direct chats open to all, and everyone allowed in `group` alone. */
  config(): Record<string, unknown>;
  idOf(someone: Someone): string;
  direct(someone: "ada" | "bob"): Chat;
  readonly group: Chat;
  /** A thread or topic in `group`. */
  readonly thread: Chat;
  readonly unlistedGroup: Chat;
  /** Text that would ping a crowd here if it were passed on as it is. */
  readonly crowdMentions: string;
  /** The crowd mentions that the bot has made, in sends and edits. */
  pings(): string[];
  /** The command names that the bot has registered. Undefined where they come from a manifest. */
  registeredCommands(): string[] | undefined;
  /** Waits until a gateway is receiving. */
  connected(): Promise<void>;
  /** Drops the connection, and refuses new ones until lifted, as a passing outage does. */
  goDown(): Fault;
}
