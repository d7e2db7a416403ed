// The folder that the cards of one chat or thread share.
import type { Address, CardWorkspace } from "@switchyard/protocol";
import { conversationKey, type Tables } from "@switchyard/store";
import { privateFolder } from "@switchyard/tools";
import { checkedWorkspace } from "../workspaces.ts";
import type { Chat } from "./chat.ts";
import { unquoted } from "./typing.ts";

const SCOPE = "board-folders";

export async function workspaceOfChat(tables: Tables, address: Address): Promise<CardWorkspace | undefined> {
  const path = await tables.marks.get(SCOPE, conversationKey(address));
  return path === undefined ? undefined : { kind: "dir", path };
}

export async function here({ tx, origin, agent }: Chat, typed: string): Promise<string> {
  const { address, audience } = origin;
  const key = conversationKey(address);
  if (typed.toLowerCase() === "off") {
    await tx.marks.set(SCOPE, { [key]: null });
    return "New cards from here get a scratch folder each.";
  }
  const ownFolder = `${privateFolder(audience)}threads/${encodeURIComponent(address.threadId ?? "main")}`;
  const wanted = unquoted(typed) || ((await tx.marks.get(SCOPE, key)) ?? ownFolder);
  const { path = "" } = checkedWorkspace({ kind: "dir", path: wanted }, agent, audience);
  await tx.marks.set(SCOPE, { [key]: path });
  return `New cards from here work in ${path || "the top folder"} of their assignee's workspace. To end that: /kanban here off`;
}
