// The bots that the gateway connects as, and who may write to each.
import { type AccessRules, type Account, DEFAULT_ACCOUNT, type DmPolicy } from "@switchyard/protocol";
import { ANY, normalizeId } from "@switchyard/routing";
import type { Path, Source } from "../read/source.ts";
import { expand, howToSet, reportUnset } from "../read/variables.ts";
import type { AccountSection, ChannelsSection } from "../schema/channels.ts";
import type { Context } from "./context.ts";
import { bareTelegramId, checkTelegramId } from "./senders.ts";

export const TELEGRAM_TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN";

type Telegram = NonNullable<ChannelsSection["telegram"]>;

export interface ResolvedAccounts {
  enabled: Account[];
  /** For each channel, the ids of its accounts, including those that are switched off. */
  declared: ReadonlyMap<string, ReadonlySet<string>>;
}

export function resolveAccounts({ telegram }: ChannelsSection, context: Context): ResolvedAccounts {
  if (!telegram) return { enabled: [], declared: new Map() };
  const { source } = context;
  const sections = declareAccounts(telegram, source);
  const byToken = new Map<string, Account>();

  for (const [accountId, own] of sections) {
    const enabled = telegram.enabled === false ? false : (own.enabled ?? telegram.enabled ?? true);
    // A token belongs to one bot, so only the default account takes the channel's.
    const holder = own.botToken === undefined && accountId === DEFAULT_ACCOUNT ? telegram : own;
    const tokenPath = [...source.pathOf(holder), "botToken"];
    const template = holder.botToken ?? (accountId === DEFAULT_ACCOUNT ? `\${${TELEGRAM_TOKEN_VARIABLE}}` : "");
    const botToken = resolveToken(template, tokenPath, enabled, context);
    if (enabled === false) continue;

    const access = resolveAccess([own, telegram], source);
    if (botToken === undefined) continue;
    const rival = byToken.get(botToken)?.connection.accountId;
    if (rival) {
      const message = `The account "${rival}" has the same token, and the two would take each other's messages.`;
      source.error(tokenPath, message, "Give each account a bot of its own.");
      continue;
    }
    const apiRoot = (own.apiRoot ?? telegram.apiRoot)?.replace(/\/+$/, "");
    byToken.set(botToken, { connection: { channel: "telegram", accountId, botToken, apiRoot }, access });
  }
  return { enabled: [...byToken.values()], declared: new Map([["telegram", new Set(sections.keys())]]) };
}

function declareAccounts(channel: Telegram, source: Source): Map<string, AccountSection> {
  const sections = new Map<string, AccountSection>();
  for (const [name, section] of Object.entries(channel.accounts ?? {})) {
    const id = normalizeId(name);
    if (id && !sections.has(id)) {
      sections.set(id, section);
    } else {
      const remedy = "Give it an id of letters, digits and dashes that no other account has, in any letter case.";
      source.error(source.pathOf(section), "This id cannot tell the account apart.", remedy);
    }
  }
  const isAccountItself = sections.size === 0 || channel.botToken !== undefined;
  return isAccountItself && !sections.has(DEFAULT_ACCOUNT)
    ? new Map([[DEFAULT_ACCOUNT, channel], ...sections])
    : sections;
}

function resolveToken(template: string, path: Path, enabled: boolean | "auto", context: Context): string | undefined {
  const { source, variables, envFile } = context;
  const { text, unset } = expand(template, (name) => variables.get(name));
  const token = text.trim();
  if (unset.length === 0) context.secrets.add(token);
  if (enabled === false) return undefined;

  if (enabled === "auto" && unset[0]) {
    const remedy = `${howToSet(unset[0], envFile)} To go without Telegram, set enabled: false.`;
    source.warn(path, `Telegram is off, because ${unset[0]} is not set.`, remedy);
  } else if (unset.length > 0) {
    reportUnset(source, path, unset, envFile);
  } else if (!/^[\w:-]+$/.test(token)) {
    const message = token ? "This is not a bot token." : "The account has no bot token.";
    source.error(path, message, "Use the token from @BotFather, of the form 123456:ABC-def, with nothing around it.");
  } else {
    return token;
  }
  return undefined;
}

/** Finds a setting under its current name or its older one. `levels` runs from the account to its channel. */
function findSetting<Value>(
  levels: AccountSection[],
  source: Source,
  spellings: (level: AccountSection) => [Path, Value | undefined][],
): { value: Value; path: Path; level: AccountSection } | undefined {
  for (const level of levels) {
    for (const [key, value] of spellings(level)) {
      if (value !== undefined) return { value, path: [...source.pathOf(level), ...key], level };
    }
  }
  return undefined;
}

function resolveAccess(levels: AccountSection[], source: Source): AccessRules {
  const policy = findSetting<DmPolicy>(levels, source, ({ dmPolicy, dm }) => [
    [["dm", "enabled"], dm?.enabled === false ? "disabled" : undefined],
    [["dmPolicy"], dmPolicy],
    [["dm", "policy"], dm?.policy],
  ]);
  const list = findSetting(levels, source, ({ allowFrom, dm }) => [
    [["allowFrom"], allowFrom],
    [["dm", "allowFrom"], dm?.allowFrom],
  ]);
  const dmPolicy = policy?.value ?? "pairing";

  const allowFrom: string[] = [];
  for (const [index, id] of (list?.value ?? []).map(bareTelegramId).entries()) {
    const path = [...(list?.path ?? []), index];
    if (id !== ANY) checkTelegramId(id, path, source);
    // An account that narrows its channel's open policy must not stay open through the list that it inherits.
    if (id !== ANY || dmPolicy === "open") {
      allowFrom.push(id);
    } else if (list?.level === levels[0]) {
      source.warn(
        path,
        `"*" is ignored under dmPolicy ${dmPolicy}.`,
        "Remove it, or set dmPolicy: open to let anyone in.",
      );
    }
  }

  if (policy?.value === "open" && !allowFrom.includes(ANY)) {
    const remedy = 'Confirm it with allowFrom: ["*"], or use dmPolicy: pairing.';
    source.error(policy.path, "An open policy lets anyone use your agents and your keys.", remedy);
  }
  if (policy?.value === "allowlist" && allowFrom.length === 0) {
    source.warn(
      policy.path,
      "The allowlist is empty, so strangers are refused and cannot pair.",
      "Add user ids to allowFrom.",
    );
  }
  return { dmPolicy, allowFrom };
}
