// Who may write to an account, directly and in groups.
import type { AccessRules, DmPolicy, GroupPolicy, PlaceRules } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import { formatPath, type Path } from "../../read/source.ts";
import type { AccountSection } from "../../schema/channels.ts";
import type { Roster } from "../roster.ts";
import { resolveSenders } from "../senders.ts";
import type { DeclaredAccount } from "./declared-account.ts";
import { resolvePlaces } from "./places.ts";
import type { Platform } from "./platform.ts";

interface DirectAccess {
  dmPolicy: DmPolicy;
  allowFrom: string[];
  /** Absent if `allowFrom` is not written. */
  listPath?: Path;
}

export function resolveAccess<Section extends AccountSection>(
  account: DeclaredAccount<Section>,
  platform: Platform<Section>,
  roster: Roster,
): AccessRules {
  const { channel, source } = account;
  const setting = formatPath(account.path);
  const direct = resolveDirectAccess(account);
  const groupPolicy = account.find("groupPolicy")?.value ?? "allowlist";
  const listPath = account.pathOf(platform.places.key);

  const places: PlaceRules = {
    setting,
    requireMention: account.find("requireMention")?.value ?? true,
    senders: resolveGroupSenders(account, platform, groupPolicy, direct),
    inner: resolvePlaces(platform.listedPlaces(account), platform.places.kind, { channel, roster, source }),
    listedIn: groupPolicy === "allowlist" ? formatPath(listPath) : undefined,
  };
  if (places.senders?.ids.length === 0 && [...places.inner.values()].some(reliesOnOuterSenders)) {
    const remedy = 'List user ids in groupAllowFrom, or "*" for every member. Pairing admits nobody to a group.';
    source.warn(listPath, "Groups are listed, but nobody may talk in them.", remedy);
  }

  const allowBots = account.find("allowBots")?.value ?? false;
  return { setting, dmPolicy: direct.dmPolicy, allowFrom: direct.allowFrom, groupPolicy, places, allowBots };
}

function reliesOnOuterSenders({ enabled, senders, inner }: PlaceRules): boolean {
  return enabled !== false && !senders && ![...inner.values()].some((place) => place.senders);
}

function resolveGroupSenders<Section extends AccountSection>(
  account: DeclaredAccount<Section>,
  { groupSenders }: Platform<Section>,
  policy: GroupPolicy,
  direct: DirectAccess,
): PlaceRules["senders"] {
  if (!groupSenders || policy === "disabled") return undefined;
  const list = groupSenders.find(account);
  if (list) {
    return {
      ids: resolveSenders(account.channel, list.value, list.path, account.source),
      setting: formatPath(list.path),
    };
  }
  if (policy === "open") return undefined;
  return { ids: direct.allowFrom, setting: formatPath(direct.listPath ?? [...account.path, groupSenders.key]) };
}

function resolveDirectAccess<Section extends AccountSection>(account: DeclaredAccount<Section>): DirectAccess {
  const { channel, source } = account;
  const policy = account.findAny<DmPolicy>(({ dmPolicy, dm }) => [
    [["dm", "enabled"], dm?.enabled === false ? "disabled" : undefined],
    [["dmPolicy"], dmPolicy],
    [["dm", "policy"], dm?.policy],
  ]);
  const list = account.findAny<string[]>(({ allowFrom, dm }) => [
    [["allowFrom"], allowFrom],
    [["dm", "allowFrom"], dm?.allowFrom],
  ]);
  const dmPolicy = policy?.value ?? "pairing";
  const listed = list ? resolveSenders(channel, list.value, list.path, source) : [];

  // An account that narrows its channel's open policy must not stay open through the list that it inherits.
  const allowFrom = listed.filter((id) => id !== ANY || dmPolicy === "open");
  if (list?.isOwn && allowFrom.length < listed.length) {
    const remedy = "Remove it, or set dmPolicy: open to let anyone in.";
    source.warn([...list.path, listed.indexOf(ANY)], `"*" is ignored under dmPolicy ${dmPolicy}.`, remedy);
  }
  if (policy?.value === "open" && !allowFrom.includes(ANY)) {
    const remedy = 'Confirm it with allowFrom: ["*"], or use dmPolicy: pairing.';
    source.error(policy.path, "An open policy lets anyone use your agents and your keys.", remedy);
  }
  if (policy?.value === "allowlist" && allowFrom.length === 0) {
    const message = "The allowlist is empty, so strangers are refused and cannot pair.";
    source.warn(policy.path, message, "Add user ids to allowFrom.");
  }
  return { dmPolicy, allowFrom, listPath: list?.path };
}
