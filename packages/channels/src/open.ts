import type { Connection } from "@switchyard/protocol";
import type { Channel, ChannelPorts } from "./channel.ts";

/** Loads the platform's SDK, and connects to nothing yet. */
export async function openChannel(connection: Connection, ports: ChannelPorts): Promise<Channel> {
  switch (connection.channel) {
    case "telegram":
      return (await import("./telegram/channel.ts")).createTelegramChannel(connection, ports);
    case "slack":
      return (await import("./slack/channel.ts")).createSlackChannel(connection, ports);
    case "discord":
      return (await import("./discord/channel.ts")).createDiscordChannel(connection, ports);
  }
}
