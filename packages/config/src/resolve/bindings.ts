// Builds the router, and reports the bindings that cannot do what they seem to.
import { ADMIN_CHANNEL, DEFAULT_ACCOUNT } from "@switchyard/protocol";
import {
  ANY,
  type Binding,
  createRouter,
  findNeverWinning,
  normalizeAccountId,
  normalizeChannel,
  normalizeId,
  type Router,
} from "@switchyard/routing";
import { isError, nearest, suggest } from "../diagnostics.ts";
import { formatPath, type Path, type Source } from "../read/source.ts";
import type { BindingSection, ConfigFile } from "../schema/config.ts";
import type { ResolvedAccounts } from "./accounts.ts";
import type { Context } from "./context.ts";
import { type Roster, unknownAgentRemedy } from "./roster.ts";
import { bareId, qualifiedId } from "./senders.ts";

interface PlacedBinding extends Binding {
  path: Path;
}

type DeclaredAccounts = ResolvedAccounts["declared"];

export function resolveRouter(file: ConfigFile, roster: Roster, accounts: DeclaredAccounts, context: Context): Router {
  const bindings = context.checked?.bindings ?? checkBindings(file, roster, accounts, context.source);
  const { dmScope, groupScope, identityLinks: links = {} } = file.session ?? {};
  const identityLinks = Object.fromEntries(
    Object.entries(links).map(([name, ids]) => [name, ids.map((id) => qualifiedId(id) ?? id)]),
  );
  return createRouter({ bindings, defaultAgentId: roster.defaultAgentId, dmScope, groupScope, identityLinks });
}

function checkBindings(file: ConfigFile, roster: Roster, accounts: DeclaredAccounts, source: Source): Binding[] {
  const bindings = (file.bindings ?? []).map((section) => toBinding(section, source));
  checkHarnesses(file, roster, source);
  checkAgents(bindings, roster, source);
  checkAccounts(bindings, accounts, source);
  // A binding that lost a faulty field matches more than was meant, and would seem to hide others.
  const hasFaultyBinding = source.diagnostics.some(
    (found) => isError(found) && /^bindings\[\d+\]\.match/.test(found.key),
  );
  if (!hasFaultyBinding) checkReachable(bindings, source);
  return bindings.map(({ agentId, match, session }) => ({ agentId, match, session }));
}

function toBinding(section: BindingSection, source: Source): PlacedBinding {
  const { agentId, match, session } = section;
  const path = source.pathOf(section);
  const channel = normalizeChannel(match.channel);
  const peer = match.peer && {
    kind: match.peer.kind === "dm" ? "direct" : match.peer.kind,
    id: channel === "telegram" ? bareId(channel, match.peer.id) : match.peer.id,
  };
  if (peer?.id.trim().startsWith("@")) {
    const remedy = "Use the id that /whoami shows in that chat.";
    source.warn(
      [...path, "match", "peer", "id"],
      "This binding can never win: bindings match ids, not usernames.",
      remedy,
    );
  }
  return { agentId, match: { ...match, channel, peer }, session, path };
}

function checkAgents(bindings: PlacedBinding[], roster: Roster, source: Source): void {
  // One missing agent can be behind thousands of bindings, and the search for a near name is slow.
  const remedies = new Map<string, string>();
  for (const { agentId, path } of bindings) {
    const id = normalizeId(agentId);
    if (roster.members.has(id)) continue;
    const remedy = remedies.get(id) ?? unknownAgentRemedy(id, roster);
    remedies.set(id, remedy);
    source.error([...path, "agentId"], `There is no agent "${agentId}".`, remedy);
  }
}

/** The agent's runtime decides who answers, so the type of a binding only states an expectation. */
function checkHarnesses(file: ConfigFile, { members }: Roster, source: Source): void {
  for (const binding of file.bindings ?? []) {
    const agent = binding.type === "acp" ? members.get(normalizeId(binding.agentId)) : undefined;
    if (!agent || (agent.section.runtime?.type ?? file.agents?.defaults?.runtime?.type) === "acp") continue;
    source.warn(
      [...source.pathOf(binding), "type"],
      `The agent "${agent.id}" has no harness, so its model answers these messages.`,
      "Give the agent runtime: { type: acp, acp: { agent: claude } }, or remove this key.",
    );
  }
}

interface Finding {
  key: "channel" | "accountId";
  message: string;
  remedy: string;
}

/** One missing account can be behind thousands of bindings, so each finding is reported once, with a count. */
function checkAccounts(bindings: PlacedBinding[], accounts: DeclaredAccounts, source: Source): void {
  const findings = new Map<string, Finding & { path: Path; others: number }>();
  for (const { match, path } of bindings) {
    const finding = findAccountFault(match, accounts);
    if (!finding) continue;
    const earlier = findings.get(finding.message);
    if (earlier) earlier.others++;
    else findings.set(finding.message, { ...finding, path, others: 0 });
  }
  for (const { path, key, message, remedy, others } of findings.values()) {
    const more = others > 0 ? ` The same holds for ${others} more.` : "";
    source.warn([...path, "match", key], `${message}${more}`, remedy);
  }
}

function findAccountFault({ channel, accountId }: Binding["match"], accounts: DeclaredAccounts): Finding | undefined {
  if (channel === ADMIN_CHANNEL) return undefined;
  const ids = accounts.get(channel);
  if (!ids) {
    const guess = nearest(channel, [...accounts.keys()]);
    return {
      key: "channel",
      message: `No ${channel} account is configured, so no message reaches this binding.`,
      remedy: guess ? `Did you mean "${guess}"?` : "Set the channel up under channels, or remove the binding.",
    };
  }

  const written = accountId?.trim();
  if (written === ANY) return undefined;
  const id = normalizeAccountId(written);
  if (!ids.has(id)) {
    const subject = written ? "This binding is" : "Without accountId, this binding is";
    return {
      key: "accountId",
      message: `${subject} for the ${channel} account "${id}", which is not configured.`,
      remedy: `${suggest(id, [...ids])} "*" covers every account.`,
    };
  }
  if (written || ids.size === 1) return undefined;
  return {
    key: "accountId",
    message: `${channel} has several accounts, and without accountId this binding covers only "${DEFAULT_ACCOUNT}".`,
    remedy: `Set accountId: "*" to cover them all, or accountId: ${DEFAULT_ACCOUNT} if that is what you mean.`,
  };
}

function checkReachable(bindings: PlacedBinding[], source: Source): void {
  const pathAt = (index: number): Path => bindings[index]?.path ?? [];
  for (const { index, beatenBy } of findNeverWinning(bindings)) {
    const rivals = beatenBy.map(pathAt).map((path) => `${formatPath(path)} (line ${source.lineOf(path)})`);
    const [why, remedy] =
      rivals.length > 0
        ? [
            `its messages all go to ${rivals.join(" or ")}`,
            "Remove it, narrow the other, or put it first within its tier.",
          ]
        : ["its peer id is blank", 'Fill in the id, or write "*" for every peer of that kind.'];
    source.warn(pathAt(index), `This binding can never win: ${why}.`, remedy);
  }
}
