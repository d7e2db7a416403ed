// Who may decide a request, and where they can be reached.
import type { Config } from "@switchyard/config";
import { ADMIN_CHANNEL, type Address, HOOK_SENDER, type Sender, USER_CHAT_PREFIX } from "@switchyard/protocol";
import type { StoredApproval, Tables } from "@switchyard/store";

const OWNERS = "owners";

/** Whoever holds the admin token could rewrite the rules, and so may stand in for any one approver. */
export const OPERATOR_KEY = "operator";

/** As the configuration and the audit trail name a person. */
export function personKey({ channel }: Pick<Address, "channel">, { id }: Pick<Sender, "id">): string {
  if (channel !== ADMIN_CHANNEL) return `${channel}:${id}`;
  // A webhook has no chat either, but it is not the operator.
  return id.startsWith(`${HOOK_SENDER}:`) ? id : OPERATOR_KEY;
}

/** Once the configuration names the owners, it alone does. */
export async function ownersOf(tables: Tables, config: Config): Promise<string[]> {
  if (config.owners.size > 0) return [...config.owners];
  const owners = (await tables.pairing.paired()).filter((person) => person.isOwner);
  return [...new Set(owners.map((person) => personKey(person, { id: person.senderId })))];
}

/** Those who may decide the stage that is due. Nobody decides two. */
export async function approversOf(tables: Tables, config: Config, approval: StoredApproval): Promise<string[]> {
  const stage = approval.stages[approval.decisions.length] ?? [];
  const owners = stage.includes(OWNERS) ? await ownersOf(tables, config) : [];
  const people = new Set([...stage.filter((entry) => entry !== OWNERS), ...owners]);
  return [...people].filter((person) => !approval.decisions.some(({ by }) => by === person));
}

/** Through an account that knows the person, and the one at `near` if that will do. Nothing without any account. */
export async function directChatOf(
  tables: Tables,
  config: Config,
  person: string,
  near?: Address,
): Promise<Address | undefined> {
  const channel = person.slice(0, person.indexOf(":"));
  const senderId = person.slice(channel.length + 1);
  const pairings = await tables.pairing.pairingsOf(channel, senderId);
  const accounts = config.accounts.filter(({ connection }) => connection.channel === channel);
  const knowing = accounts.filter(
    ({ connection, access }) =>
      access.allowFrom.includes(senderId) || pairings.some((pairing) => pairing.accountId === connection.accountId),
  );
  const ids = (knowing.length > 0 ? knowing : accounts).map(({ connection }) => connection.accountId);
  const accountId = ids.find((id) => id === near?.accountId) ?? ids[0];
  return accountId === undefined ? undefined : { channel, accountId, chatId: USER_CHAT_PREFIX + senderId };
}
