// Who may talk to the agents, and whether they are kept apart.
import type { Config } from "@switchyard/config";
import type { Account, Finding } from "@switchyard/protocol";
import type { StoreSummary } from "@switchyard/store/inspect";
import { type Context, reporterFor } from "../check.ts";

const report = reporterFor("security");

type Paired = StoreSummary["paired"];

export function accessRisks(config: Config, { store, diagnostics }: Context): Finding[] {
  const paired = "summary" in store ? store.summary.paired : [];
  const arePairingsKnown = "summary" in store || store.state === "absent";
  const isScopeReported = diagnostics.some(({ key }) => key === "session.dmScope");
  return [
    ...config.accounts.flatMap(openDoors),
    ...(isScopeReported ? [] : sharedHistory(config, paired)),
    ...(arePairingsKnown ? missingOwner(config, paired) : []),
    ...openHooks(config),
  ];
}

function openDoors({ access: { setting, dmPolicy, groupPolicy } }: Account): Finding[] {
  const findings: Finding[] = [];
  if (dmPolicy === "open") {
    const message = "It is open: anyone who finds the bot can use your agents, their tools and your keys.";
    findings.push(report.warning(`${setting}.dmPolicy`, message, "Use pairing or allowlist."));
  }
  if (groupPolicy === "open") {
    const message = "It is open: the agents serve every group that someone adds the bot to.";
    findings.push(report.warning(`${setting}.groupPolicy`, message, "Use allowlist, and list the groups."));
  }
  return findings;
}

/** Asks the router, since a binding can have a dmScope of its own. */
function sharedHistory({ accounts, router, owners }: Config, paired: Paired): Finding[] {
  const peopleBySession = new Map<string, Set<string>>();
  for (const account of accounts) {
    const { channel, accountId } = account.connection;
    for (const id of directSenders(account, paired)) {
      const { sessionKey } = router.resolve({ channel, accountId, peer: { kind: "direct", id } });
      const sender = `${channel}:${id}`;
      const person = owners.has(sender) ? "owner" : (router.linkedName(channel, id) ?? sender);
      peopleBySession.set(sessionKey, (peopleBySession.get(sessionKey) ?? new Set<string>()).add(person));
    }
  }
  return [...peopleBySession]
    .filter(([, people]) => people.size > 1)
    .map(([sessionKey]) =>
      report.warning(
        "session.dmScope",
        `Several people share the conversation ${sessionKey}, so each can ask for what the others have said.`,
        "Use per-channel-peer, here and in bindings. If they are one person, list the ids in session.identityLinks.",
      ),
    );
}

function directSenders({ connection, access }: Account, paired: Paired): string[] {
  if (access.dmPolicy === "disabled") return [];
  const listed = access.allowFrom.flatMap((id) => (id === "*" ? ["a-stranger", "another-stranger"] : id));
  if (access.dmPolicy !== "pairing") return listed;
  const here = paired.filter(
    ({ channel, accountId }) => channel === connection.channel && accountId === connection.accountId,
  );
  return [...listed, ...here.map(({ senderId }) => senderId)];
}

function missingOwner({ accounts, owners }: Config, paired: Paired): Finding[] {
  if (accounts.length === 0 || owners.size > 0 || paired.some(({ isOwner }) => isOwner)) return [];
  const mayPair = paired.length === 0 && accounts.some(({ access }) => access.dmPolicy === "pairing");
  const listYourself = 'List yourself as channel:id, such as "telegram:1001". /whoami in a chat shows your id.';
  return [
    report.warning(
      "commands.ownerAllowFrom",
      "There is no owner, so nobody can approve an action from a chat.",
      mayPair
        ? `${listYourself} Or write to the bot and pair: the first person ever paired is the owner.`
        : listYourself,
    ),
  ];
}

function openHooks({ hooks }: Config): Finding[] {
  if (!hooks?.token || !hooks.allowedAgentIds.includes("*")) return [];
  const message = "Whoever has the hooks' token can give any agent any task.";
  return [report.warning("hooks.allowedAgentIds", message, "List only the agents that webhooks need.")];
}
