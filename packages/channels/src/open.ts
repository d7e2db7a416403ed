import type { Connection } from "@switchyard/protocol";
import type { Channel } from "./channel.ts";

/** Loads the platform's SDK, and connects to nothing yet. */
export async function openChannel(connection: Connection): Promise<Channel> {
  switch (connection.channel) {
    case "telegram": {
      const { createTelegramChannel } = await import("./telegram/channel.ts");
      return createTelegramChannel(connection);
    }
  }
}
