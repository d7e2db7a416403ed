// The bots that the gateway connects as.
import type { Account } from "@switchyard/protocol";
import type { AccountSection } from "../schema/channels.ts";
import type { ConfigFile } from "../schema/config.ts";
import { resolveAccess } from "./channels/access.ts";
import { Claims } from "./channels/claims.ts";
import { lookUpCredential, requireCredential } from "./channels/credentials.ts";
import { type ChannelSection, type DeclaredAccount, declareAccounts } from "./channels/declared-account.ts";
import { DISCORD } from "./channels/discord.ts";
import type { Platform } from "./channels/platform.ts";
import { SLACK } from "./channels/slack.ts";
import { TELEGRAM } from "./channels/telegram.ts";
import type { Context } from "./context.ts";
import type { Roster } from "./roster.ts";

export interface ResolvedAccounts {
  enabled: Account[];
  /** For each channel, the ids of its accounts, including those that are switched off. */
  declared: ReadonlyMap<string, ReadonlySet<string>>;
}

/** What the accounts of all channels share. */
interface Surroundings {
  context: Context;
  roster: Roster;
  claims: Claims;
  historyLimit: number;
}

export function resolveAccounts(file: ConfigFile, roster: Roster, context: Context): ResolvedAccounts {
  const historyLimit = file.messages?.groupChat?.historyLimit ?? 50;
  const surroundings = { context, roster, claims: new Claims(context.source), historyLimit };
  const enabled: Account[] = [];
  const declared = new Map<string, Set<string>>();

  function add<Section extends AccountSection>(platform: Platform<Section>, section?: ChannelSection<Section>): void {
    if (!section) return;
    const hasToken = section[platform.credentials[0].key] !== undefined;
    const accounts = declareAccounts<Section>(platform.channel, section, hasToken, context.source);
    declared.set(platform.channel, new Set(accounts.map((account) => account.id)));
    enabled.push(...accounts.flatMap((account) => resolveAccount(account, platform, surroundings) ?? []));
  }

  add(TELEGRAM, file.channels?.telegram);
  add(SLACK, file.channels?.slack);
  add(DISCORD, file.channels?.discord);
  return { enabled, declared };
}

/** Undefined for an account that is off, or that cannot connect. */
function resolveAccount<Section extends AccountSection>(
  account: DeclaredAccount<Section>,
  platform: Platform<Section>,
  { context, roster, claims, historyLimit }: Surroundings,
): Account | undefined {
  const [token] = platform.credentials.map((credential) => lookUpCredential(account, credential, context));
  if (account.enabled === false) return undefined;
  const access = resolveAccess(account, platform, roster);
  if (account.enabled === "auto" && token?.unset.length) return undefined;

  const connection = platform.connect(account, {
    require(credential) {
      const found = requireCredential(account, credential, context);
      if (found && !credential.isShareable) claims.token(account, found.value, found.path);
      return found?.value;
    },
    serve: (path, setAt) => claims.webhookPath(account, path, setAt),
    allowFrom: access.allowFrom,
  });
  if (!connection) return undefined;

  const streaming = account.findAny<boolean | string>(({ streaming: written, streamMode }) => [
    [["streaming"], typeof written === "object" ? written.mode : written],
    [["streamMode"], streamMode],
  ]);
  return {
    connection,
    access,
    historyLimit: account.find("historyLimit")?.value ?? historyLimit,
    streaming: streaming?.value !== false && streaming?.value !== "off",
    mediaMaxBytes: Math.round((account.find("mediaMaxMb")?.value ?? 20) * 2 ** 20),
  };
}
