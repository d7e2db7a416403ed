import type { Fault, Platform, Someone } from "../platform.ts";
import { eventually } from "../support.ts";
import { DiscordChat } from "./chat.ts";
import { type DiscordServer, startDiscord } from "./server.ts";

export interface DiscordPlatform extends Platform {
  readonly server: DiscordServer;
  readonly guildId: string;
  direct(someone: "ada" | "bob"): DiscordChat;
  readonly group: DiscordChat;
  readonly thread: DiscordChat;
  /** Gives them the role "ops", and returns its id. */
  giveRole(someone: Someone): string;
  /** Closes each new session with 4014, as when Message Content is off in the developer portal, until lifted. */
  refuseIntent(): Fault;
}

export async function startDiscordPlatform(): Promise<DiscordPlatform> {
  const server = await startDiscord();
  const { world, gateway, rest, interactions } = server;
  const category = world.addChannel("category", "Text Channels");
  const general = world.addChannel("text", "general", category);
  const registrations = (): number => server.calls.filter(({ line }) => line.endsWith("/commands")).length;

  return {
    channel: "discord",
    server,
    guildId: world.guildId,
    config: () => ({
      enabled: true,
      token: server.token,
      apiUrl: server.apiUrl,
      dmPolicy: "open",
      allowFrom: ["*"],
      groupPolicy: "allowlist",
      guilds: { [world.guildId]: { channels: { [general.id]: {} } } },
    }),
    idOf: (someone) => world[someone].id,
    direct: (someone) => new DiscordChat(server, world.direct(world[someone]), someone),
    group: new DiscordChat(server, general),
    thread: new DiscordChat(server, world.addChannel("thread", "A thread", general)),
    unlistedGroup: new DiscordChat(server, world.addChannel("text", "random", category)),
    crowdMentions: `@everyone @here <@&${world.opsRoleId}>`,
    pings: () => [...rest.pings],
    registeredCommands: () => interactions.commands.map(({ name }) => name),
    async connected() {
      await eventually("a gateway to connect to Discord", () => gateway.isConnected && registrations() > 0);
    },
    goDown() {
      const attempts = gateway.attempts;
      gateway.admission = "refuse";
      gateway.forgetSessions();
      gateway.drop();
      return {
        async struck() {
          await eventually("a socket to be refused", () => gateway.attempts > attempts);
        },
        lift() {
          gateway.admission = "admit";
        },
      };
    },
    giveRole(someone) {
      world.roles.set(world[someone].id, [world.opsRoleId]);
      return world.opsRoleId;
    },
    refuseIntent() {
      const identifies = gateway.identifies;
      gateway.allowsContent = false;
      return {
        async struck() {
          await eventually("the intent to be refused", () => gateway.identifies > identifies);
        },
        lift() {
          gateway.allowsContent = true;
        },
      };
    },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
