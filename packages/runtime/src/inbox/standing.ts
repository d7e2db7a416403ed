// A sender's standing under the rules in force now.
import type { Config } from "@switchyard/config";
import type { Account, Arrival } from "@switchyard/protocol";
import type { Tables } from "@switchyard/store";
import { accountAt } from "../accounts/account-key.ts";
import { type Admission, admit } from "./access.ts";

export interface Standing {
  account: Account;
  admission: Admission;
  isOwner: boolean;
}

/** Nothing when the account is not enabled. */
export async function standingOf(
  tables: Tables,
  config: Config,
  who: Pick<Arrival, "address" | "sender" | "places">,
): Promise<Standing | undefined> {
  const { address, sender } = who;
  const account = accountAt(config, address);
  if (!account) return undefined;
  const pairings = await tables.pairing.pairingsOf(address.channel, sender.id);
  const isPaired = pairings.some((pairing) => pairing.accountId === address.accountId);
  // Once the configuration names the owners, it alone does.
  const isOwner =
    config.owners.size > 0
      ? config.owners.has(`${address.channel}:${sender.id}`)
      : pairings.some((pairing) => pairing.isOwner);
  return { account, admission: admit(who, account.access, isPaired), isOwner };
}
