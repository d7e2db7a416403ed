// The folder that the cards of one chat or thread share.
import type { CardWorkspace } from "@switchyard/protocol";
import { conversationKey, type Origin, type Tables } from "@switchyard/store";
import { privateFolder } from "@switchyard/tools";
import { checkedWorkspace } from "../workspaces.ts";
import type { Chat } from "./chat.ts";
import { unquoted } from "./typing.ts";

const SCOPE = "board-folders";

export async function workspaceOfChat(tables: Tables, origin: Origin): Promise<CardWorkspace | undefined> {
  const path = await tables.marks.get(SCOPE, keyOf(origin));
  return path === undefined ? undefined : { kind: "dir", path };
}

export async function here({ tx, origin, agent }: Chat, typed: string): Promise<string> {
  const { address, audience } = origin;
  const key = keyOf(origin);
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

/** With the audience, because a chat must not choose the folder of the operator's work that only reports to it. */
function keyOf({ address, audience }: Origin): string {
  return `${conversationKey(address)} ${audience.kind}:${audience.id}`;
}
