import type { Config } from "@switchyard/config";
import type { Account } from "@switchyard/protocol";

export interface AccountName {
  channel: string;
  accountId: string;
}

export function accountKey({ channel, accountId }: AccountName): string {
  return `${channel}:${accountId}`;
}

export function marksScope(name: AccountName): string {
  return `account:${accountKey(name)}`;
}

/** Nothing unless the account is enabled. */
export function accountAt(config: Config, name: AccountName): Account | undefined {
  return config.accounts.find(({ connection }) => accountKey(connection) === accountKey(name));
}
