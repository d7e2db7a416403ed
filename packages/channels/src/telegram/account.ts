import type { TelegramConnection } from "@switchyard/protocol";
import type { ChannelPorts } from "../channel.ts";
import type { TelegramClient, Timing } from "./client.ts";
import type { Migrations } from "./migrations.ts";

/** What the parts of the adapter share for one bot. */
export interface BotAccount {
  connection: TelegramConnection;
  ports: ChannelPorts;
  timing: Timing;
  client: TelegramClient;
  migrations: Migrations;
  /** From a failed poll until one has been held to its end, across calls of `listen`. */
  arePollsInDoubt: boolean;
}
