// The people whose pairing was approved. They stay paired, so `switchyard pairing revoke` can remove them.
import { normalizeAccountId, normalizeChannel } from "@switchyard/routing";
import type { PairedSender } from "@switchyard/store";
import { CHANNELS, lacksChannel } from "../settings/channels.ts";
import type { SourceHome } from "../source/home.ts";
import { textAt, textsAt } from "../tree.ts";

const LIST_FILE = /^([^-]+)(?:-(.+))?-allowFrom\.json$/;

export function findPairedPeople(source: SourceHome): PairedSender[] {
  const people = new Map<string, PairedSender>();
  function add(channel: string, account: string | undefined, written: string): void {
    const senderId = written.replace(/^(telegram|tg|slack|discord|user):/i, "").toUpperCase();
    const accountId = normalizeAccountId(account);
    if (!CHANNELS.includes(channel)) {
      source.findings.leave(`the people paired on ${channel}`, lacksChannel(channel));
    } else if (/^(\d+|[UW][A-Z\d]+)$/.test(senderId)) {
      const person = { channel, accountId, senderId, senderName: senderId, isOwner: false };
      people.set(`${channel} ${accountId} ${senderId}`, person);
    } else {
      source.findings.leave(`the pairing of ${written} on ${channel}`, "It is not a user's id. Let them pair again.");
    }
  }

  for (const row of source.stateRows("channel_pairing_allow_entries")) {
    add(normalizeChannel(String(row.channel_key)), textAt(row, "account_id"), String(row.entry));
  }
  for (const name of source.list(source.path("credentials"))) {
    const [, channel, account] = LIST_FILE.exec(name) ?? [];
    if (!channel) continue;
    for (const entry of textsAt(source.json(source.path("credentials", name)), "allowFrom")) {
      add(channel, account, entry);
    }
  }
  return [...people.values()];
}
