// Channels, their accounts, and the routing that OpenClaw does without being told to.
import { DEFAULT_ACCOUNT, isRecord } from "@switchyard/protocol";
import { ANY, normalizeAccountId, normalizeChannel, normalizeId } from "@switchyard/routing";
import type { Findings } from "../report.ts";
import type { SourceHome } from "../source/home.ts";
import { ensureSection, listAt, type Section, sectionAt, sectionsAt, take, textAt } from "../tree.ts";
import type { Secrets } from "./secrets.ts";

export const CHANNELS = ["telegram", "slack", "discord"];

export function lacksChannel(channel: string): string {
  return `Switchyard has no ${channel} channel.`;
}

export function settleChannels(settings: Section, source: SourceHome, secrets: Secrets): void {
  const channels = ensureSection(settings, "channels");
  const groupPolicy = take(sectionAt(channels, "defaults"), "groupPolicy");
  if (Object.keys(sectionAt(channels, "defaults")).length === 0) take(channels, "defaults");

  for (const name of Object.keys(channels)) {
    if (CHANNELS.includes(normalizeChannel(name)) || /^(defaults|modelByChannel)$/.test(name)) continue;
    take(channels, name);
    source.findings.leave(`channels.${name}`, lacksChannel(name));
  }
  for (const name of CHANNELS) {
    // A token in OpenClaw's environment is enough to start a channel.
    if (secrets.defined.has(`${name.toUpperCase()}_BOT_TOKEN`)) channels[name] ??= { enabled: "auto" };
    if (groupPolicy) sectionAt(channels, name).groupPolicy ??= groupPolicy;
  }

  const telegram = sectionAt(channels, "telegram");
  for (const account of [telegram, ...sectionsAt(telegram, "accounts").map(([, section]) => section)]) {
    const file = textAt(account, "tokenFile");
    const token = file && textAt(source.text(source.locate(secrets.fillIn(file))));
    if (!token) continue;
    take(account, "tokenFile");
    account.botToken = token;
  }
}

export function writeOutRouting(settings: Section, defaultAgentId: string, findings: Findings): void {
  const session = ensureSection(settings, "session");
  const isGlobal = take(session, "scope") === "global";
  session.dmScope = isGlobal ? "main" : (session.dmScope ?? "main");
  session.groupScope = isGlobal ? "main" : (session.groupScope ?? "per-group");

  const added = unboundTelegramAccounts(settings, defaultAgentId).map((accountId) => {
    const reason = "It has no binding. OpenClaw dropped its group messages, and here the default agent gets them.";
    findings.warn(`channels.telegram.accounts.${accountId}`, reason);
    return {
      agentId: defaultAgentId,
      comment: "OpenClaw keeps the direct chats of a further Telegram account apart.",
      match: { channel: "telegram", accountId, peer: { kind: "direct", id: ANY } },
      session: { dmScope: "per-account-channel-peer" },
    };
  });
  if (added.length > 0) settings.bindings = [...listAt(settings, "bindings"), ...added];
}

/** The accounts, other than the one that OpenClaw takes for the default, on which a message may match no binding. */
function unboundTelegramAccounts(settings: Section, defaultAgentId: string): string[] {
  const telegram = sectionAt(settings, "channels", "telegram");
  const named = Object.keys(sectionAt(telegram, "accounts")).map(normalizeAccountId);
  const ids = [...new Set(telegram.botToken ? [DEFAULT_ACCOUNT, ...named] : named)].sort();
  const bindings = listAt(settings, "bindings")
    .filter((binding) => normalizeChannel(textAt(binding, "match", "channel") ?? "") === "telegram")
    .map((binding) => ({
      agentId: normalizeId(textAt(binding, "agentId") ?? ""),
      account: textAt(binding, "match", "accountId"),
      hasPeer: isRecord(sectionAt(binding, "match").peer),
    }));

  const bound = bindings.find(({ agentId, account }) => agentId === defaultAgentId && account && account !== ANY);
  const usual = [bound?.account, textAt(take(telegram, "defaultAccount")), DEFAULT_ACCOUNT, ids[0]]
    .flatMap((id) => (id ? normalizeAccountId(id) : []))
    .find((id) => ids.includes(id));
  const isCovered = (id: string): boolean =>
    bindings.some(({ account, hasPeer }) => !hasPeer && (account === ANY || normalizeAccountId(account) === id));
  return ids.filter((id) => id !== usual && !isCovered(id));
}
