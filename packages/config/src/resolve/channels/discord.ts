// Discord's token, servers and channels.
import type { DiscordConnection } from "@switchyard/protocol";
import type { DiscordSection } from "../../schema/channels.ts";
import { isUserId } from "../senders.ts";
import type { Credential } from "./credentials.ts";
import type { DeclaredAccount } from "./declared-account.ts";
import { type Connecting, type PlaceKind, type Platform, placeName } from "./platform.ts";

export const DISCORD_TOKEN_VARIABLE = "DISCORD_BOT_TOKEN";

const TOKEN: Credential<DiscordSection> = {
  key: "token",
  label: "bot token",
  variable: DISCORD_TOKEN_VARIABLE,
  shape: /^[\w.=+/-]+$/,
  remedy: 'Use the token from the Bot page of the Developer Portal, with nothing around it, not even "Bot".',
};

const GUILD: PlaceKind = {
  normalize: placeName,
  id: { shape: /^\d+$/, remedy: "Use the server's numeric id: turn on Developer Mode, then Copy Server ID." },
  inner: { key: "channels", kind: { normalize: placeName }, refusesUnlisted: true },
};

export const DISCORD: Platform<DiscordSection> = {
  channel: "discord",
  credentials: [TOKEN],
  connect,
  places: { key: "guilds", kind: GUILD },
  listedPlaces: (account) => account.find("guilds")?.value,
};

function connect(
  account: DeclaredAccount<DiscordSection>,
  connecting: Connecting<DiscordSection>,
): DiscordConnection | undefined {
  const token = connecting.require(TOKEN);
  if (!token) return undefined;
  const apiUrl = account.find("apiUrl")?.value.replace(/(\/v\d+)?\/*$/, "");
  // Sorted, so that reordering the list does not make the account reconnect.
  const knownUserIds = [...new Set(connecting.allowFrom)].filter((id) => isUserId(id, "discord")).toSorted();
  return { channel: "discord", accountId: account.id, token, apiUrl, knownUserIds };
}
