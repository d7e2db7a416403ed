// The one interface between the gateway and a chat platform. An adapter translates and transports;
// the gateway stores, decides, queues, paces, retries and reconnects.
import type { Address, Attachment, FileContent, Inbound, Press, ProxySettings } from "@switchyard/protocol";

/** Small facts that one account keeps across restarts, such as how far each chat has been read. */
export interface Marks {
  get(key: string): Promise<string | undefined>;
  /** The marks whose keys start with `prefix`, by their whole keys. */
  list(prefix: string): Promise<Map<string, string>>;
  /** `null` removes one. */
  set(changes: MarkChanges): Promise<void>;
}

export type MarkChanges = Record<string, string | null>;

/** What the gateway gives an adapter. */
export interface ChannelPorts {
  marks: Marks;
  /** To register in the platform's own menu. Those with `argument` take free text, which it describes. */
  commands: readonly { name: string; description: string; argument?: string }[];
  /** The global fetch already follows it. A socket that bypasses fetch must do so itself. */
  proxy: ProxySettings;
  /** For trouble that does not end receiving, with its remedy. */
  warn(message: string): void;
}

export interface WebhookRequest {
  /** By lower-case name. */
  headers: Record<string, string | string[] | undefined>;
  /** Exactly as it arrived, for checking a signature. */
  body: Buffer;
}

/** A `body` is sent as JSON. A rejection is answered with 503, so that the platform tries again. */
export type WebhookHandler = (request: WebhookRequest) => Promise<{ status: number; body?: unknown }>;

export interface Listener {
  /** Resolves once the messages and marks are stored together. Only then may the adapter acknowledge them. */
  accept(messages: Inbound[], marks?: MarkChanges): Promise<void>;
  /** Resolves once the press is stored and judged, with a short answer that only the presser should see. */
  press(press: Press): Promise<string>;
  /** Serves POST requests to a path on the gateway's port, until `listen` ends. */
  serve(path: string, handler: WebhookHandler): void;
  /** The platform has shown that messages can arrive. `identity` is the bot's name there. */
  receiving(identity: string): void;
}

/** `plain` is shown exactly as written. Neither form may ping a group. */
export type TextFormat = "markdown" | "plain";

export interface Button {
  /** Up to 32 letters and digits. It comes back as a press's `buttonId`. */
  id: string;
  label: string;
}

export interface Content {
  /** One result of `split`. Where the platform refuses its markup, the adapter sends it as plain text instead. */
  text: string;
  format: TextFormat;
  /** At most 20. An edit without any removes those that the message had. */
  buttons: Button[];
}

export interface Outbound {
  address: Address;
  /** The same for every try of this message and for no other: up to 25 letters, digits and dashes. */
  key: string;
  content: Content | FileContent;
  /** When an earlier try began that may have arrived. The adapter settles that, or marks the message with `↻`. */
  inDoubtSince?: number;
}

export type SendResult =
  | { kind: "sent"; messageId: string }
  /** Not sent. `afterMs` is the wait that the platform asked for, if it named one. */
  | { kind: "retry"; reason: string; afterMs?: number }
  | { kind: "refused"; reason: string }
  /** Sending again may duplicate it. With `isOutage` the platform's server failed, and most likely took nothing. */
  | { kind: "unknown"; reason: string; isOutage?: boolean };

/** At most `count` sends in any `perMs`. */
export interface Rate {
  count: number;
  perMs: number;
}

/** Every call has a deadline of its own and tries once. All but `listen` work whether or not it is listening. */
export interface Channel {
  /** The platform's limits on sends and edits, for the whole account and for the chat at an address. */
  readonly accountRate: Rate;
  chatRate(address: Address): Rate;
  /** Whether a send in doubt can be tried again without any risk of an unmarked copy. */
  readonly settlesDoubts: boolean;
  /**
   * Receives until aborted, and then resolves. It begins with what was written since it last listened.
   * Rejects when the connection fails or hangs, having closed it; the gateway calls it again.
   */
  listen(listener: Listener, signal: AbortSignal): Promise<void>;
  /** Cuts a text into parts that each fit one message, with room for the repeat mark. */
  split(text: string, format: TextFormat): string[];
  /** Never rejects. */
  send(message: Outbound, signal: AbortSignal): Promise<SendResult>;
  /** Never rejects. An edit that changes nothing counts as sent. */
  edit(address: Address, messageId: string, content: Content, signal: AbortSignal): Promise<SendResult>;
  /** Shows for five seconds or more that the bot is writing, where the platform can. Never rejects. */
  showTyping(address: Address, signal: AbortSignal): Promise<void>;
  /** Rejects with a ChannelError, which is final for a file that is larger than `maxBytes`. */
  download(attachment: Attachment, maxBytes: number, signal: AbortSignal): Promise<Uint8Array>;
}

/** Why receiving or a download failed, with the remedy. The message holds no secret. */
export class ChannelError extends Error {
  /** Trying again cannot help. */
  readonly isFinal: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, options: { isFinal?: boolean; retryAfterMs?: number } = {}) {
    super(message);
    this.isFinal = options.isFinal ?? false;
    this.retryAfterMs = options.retryAfterMs;
  }
}
