// A stranger gets a code, and is let in when the operator approves it.
import { randomInt } from "node:crypto";
import type { Config } from "@switchyard/config";
import { type Inbound, RequestError } from "@switchyard/protocol";
import type { PairedSender, PairingRequest, Transaction } from "@switchyard/store";
import { accountKey } from "../accounts/account-key.ts";
import { postNotice } from "../outbox/post.ts";

/** Without 0, O, 1 and I, which are easily confused. */
const CODE_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH = 8;
const CODE_LIFE_MS = 60 * 60 * 1000;
const MAX_PENDING_PER_ACCOUNT = 3;
const MARKS = "pairing";
const FIRST_OWNER = "first-owner";

/** Returns what became of the message. A stranger is written to once for each code, however much they write. */
export async function requestPairing(tx: Transaction, { address, sender }: Inbound, now: number): Promise<string> {
  const pending = (await tx.pairing.requests()).filter((request) => accountKey(request) === accountKey(address));
  if (pending.some((request) => request.senderId === sender.id))
    return "the sender's pairing request is not yet approved";
  if (pending.length >= MAX_PENDING_PER_ACCOUNT) {
    return `the sender is not paired, and ${pending.length} other pairing requests wait to be approved or rejected`;
  }

  const code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET.charAt(randomInt(CODE_ALPHABET.length))).join(
    "",
  );
  const who = { channel: address.channel, accountId: address.accountId, senderId: sender.id };
  await tx.pairing.addRequest({ ...who, senderName: sender.name, code, address, expiresAt: now + CODE_LIFE_MS });
  await tx.events.append({ event: "pairing.requested", payload: who });
  const command = `switchyard pairing approve ${address.channel} ${code}`;
  await postNotice(tx, address, `I don't know you yet. Ask my operator to run this within an hour:\n\n${command}`);
  return `the sender was given a pairing code; to let them in, run: ${command}`;
}

export async function approvePairing(
  tx: Transaction,
  config: Config,
  channel: string,
  code: string,
): Promise<PairedSender> {
  const { address, accountId, senderId, senderName } = await takePairingRequest(tx, channel, code);
  // Given away once: after an owner is revoked, the next stranger must not inherit their memory.
  const hasOwner = config.owners.size > 0 || (await tx.marks.get(MARKS, FIRST_OWNER)) !== undefined;
  if (!hasOwner) await tx.marks.set(MARKS, { [FIRST_OWNER]: `${address.channel}:${senderId}` });
  const paired = { channel: address.channel, accountId, senderId, isOwner: !hasOwner };
  await tx.pairing.pair({ ...paired, senderName });
  await tx.events.append({ event: "pairing.approved", payload: paired });
  await postNotice(tx, address, "You are in. Please send your message again.");
  return { ...paired, senderName };
}

export async function takePairingRequest(tx: Transaction, channel: string, code: string): Promise<PairingRequest> {
  const request = await tx.pairing.takeRequest(channel.trim().toLowerCase(), code.trim().toUpperCase());
  if (request) return request;
  throw new RequestError(
    "not_found",
    `No pairing request on ${channel} has the code ${code}. Codes last an hour; "switchyard pairing list" shows those waiting.`,
  );
}

export async function revokePairing(tx: Transaction, channelName: string, senderId: string): Promise<number> {
  const channel = channelName.trim().toLowerCase();
  const revoked = await tx.pairing.revoke(channel, senderId);
  if (revoked === 0) {
    throw new RequestError(
      "not_found",
      `${senderId} is not paired on ${channel}. "switchyard pairing list --approved" shows who is.`,
    );
  }
  await tx.events.append({ event: "pairing.revoked", payload: { channel, senderId } });
  return revoked;
}
