import type { Config } from "@switchyard/config";
import type { Transaction } from "@switchyard/store";
import { directChatOf, ownersOf } from "../approvals/approvers.ts";
import { postNotice } from "./post.ts";

/** Writes to each owner who can be reached. */
export async function tellOwners(tx: Transaction, config: Config, text: string): Promise<void> {
  for (const owner of await ownersOf(tx, config)) {
    const chat = await directChatOf(tx, config, owner);
    if (chat) await postNotice(tx, chat, text);
  }
}
