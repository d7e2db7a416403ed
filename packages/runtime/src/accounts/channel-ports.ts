import type { ChannelPorts } from "@switchyard/channels";
import type { Connection } from "@switchyard/protocol";
import type { ChatCommand } from "../commands/command.ts";
import type { Services } from "../services.ts";
import { marksScope } from "./account-key.ts";

export function channelPorts(
  { store, log, config }: Services,
  connection: Connection,
  commands: readonly ChatCommand[],
): ChannelPorts {
  const scope = marksScope(connection);
  return {
    marks: {
      get: (key) => store.read.marks.get(scope, key),
      list: (prefix) => store.read.marks.list(scope, prefix),
      set: (changes) => store.transaction((tx) => tx.marks.set(scope, changes)),
    },
    commands: commands.map(({ name, description, argument }) => ({ name, description, argument })),
    proxy: config().proxy,
    warn: (message) => log.warn({ channel: connection.channel, account: connection.accountId }, message),
  };
}
