// The one interface between the gateway and a chat platform. An adapter translates and transports;
// the gateway stores, queues, paces, retries and reconnects.
import type { Address, Inbound } from "@switchyard/protocol";

export interface Listener {
  /** Resolves once the messages are stored. Only then may the adapter acknowledge them. */
  accept(messages: Inbound[]): Promise<void>;
  /** The platform has shown that messages can arrive. `identity` is the bot's name there. */
  receiving(identity: string): void;
}

export interface Outbound {
  address: Address;
  /** One result of `split`. */
  text: string;
  /** An earlier try may have arrived, so the adapter settles that or marks the message. */
  inDoubt: boolean;
}

export type SendResult =
  | { kind: "sent"; messageId: string }
  /** Not sent. `afterMs` is the wait that the platform asked for, if it named one. */
  | { kind: "retry"; reason: string; afterMs?: number }
  | { kind: "refused"; reason: string }
  /** The request left but no answer came: sending again may duplicate it. */
  | { kind: "unknown"; reason: string };

/** At most `count` sends in any `perMs`. */
export interface Rate {
  count: number;
  perMs: number;
}

export interface Channel {
  /** The platform's limits for the whole account, and for the chat at an address. */
  readonly accountRate: Rate;
  chatRate(address: Address): Rate;
  /** Receives until aborted, and then resolves. Rejects when the connection fails; the gateway calls it again. */
  listen(listener: Listener, signal: AbortSignal): Promise<void>;
  /** Cuts a text into parts that each fit one message, with room for the repeat mark. */
  split(text: string): string[];
  /** Tries once, within a deadline of its own, and never rejects. */
  send(message: Outbound, signal: AbortSignal): Promise<SendResult>;
}

/** Why receiving failed, with the remedy. The message holds no secret. */
export class ChannelError extends Error {
  /** Reconnecting cannot help: the operator must act. */
  readonly isFinal: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, options: { isFinal?: boolean; retryAfterMs?: number } = {}) {
    super(message);
    this.isFinal = options.isFinal ?? false;
    this.retryAfterMs = options.retryAfterMs;
  }
}
