import { HOUR_MS, type SlackConnection } from "@switchyard/protocol";
import { CATCH_UP_TIMING } from "../catch-ups.ts";
import type { ChannelPorts } from "../channel.ts";
import type { SlackApi } from "./api.ts";
import type { Directory } from "./directory.ts";

export const TIMING = {
  ...CATCH_UP_TIMING,
  /** For one Web API call, and for a socket's greeting. */
  answerMs: 15_000,
  /** How long a message waits for names or for older messages. Slack wants its acknowledgement within 3 s. */
  lookUpMs: 1500,
  /** A socket that answers no ping for this long is dead. */
  pongMs: 15_000,
  /** Gives a send in doubt time to reach the history. */
  settleMs: 1000,
  /** The first pause before trying again. */
  retryMs: 1000,
  /** Catching up now and then also finds events that Slack gave up on, and keeps the cursors recent. */
  catchUpEveryMs: 6 * HOUR_MS,
};
export type Timing = typeof TIMING;

/** What the parts of one account's adapter share. */
export interface Context {
  connection: SlackConnection;
  ports: ChannelPorts;
  timing: Timing;
  api: SlackApi;
  directory: Directory;
}
