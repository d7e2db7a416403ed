// How the kinds of run differ. A new kind does not compile until it has its row.
import type { RunKind } from "@switchyard/protocol";

interface Traits {
  /** Whose slots it uses. `follow-up` is for what may hold a conversation's lane, and so must not wait for a child's. */
  pool: "chat" | "follow-up" | "children" | "unattended";
  /** It speaks in a conversation. Any other run is in the background, and gives one outcome. */
  isInConversation?: true;
  /** It stands at its starter's depth, since no model in it decides anything. */
  keepsDepth?: true;
  /** Nobody has asked it anything, so it may have nothing to say. */
  mayBeSilent?: true;
  /** What its prompt says that it is, if not an agent in a chat. */
  role?: "child" | "card" | "seat";
  /** Present if nobody can steer or retry it. Continues "It is ". */
  undirected?: string;
  /** Present if what began it keeps its history, and would not know of a retry. Continues "It was begun by ". */
  begunBy?: string;
}

export const RUN_TRAITS: Readonly<Record<RunKind, Traits>> = {
  turn: { pool: "chat", isInConversation: true },
  wake: { pool: "follow-up", isInConversation: true },
  context: {
    pool: "follow-up",
    isInConversation: true,
    undirected: "the gateway's own work on a conversation's length",
  },
  relay: { pool: "follow-up" },
  recall: { pool: "follow-up", role: "child", undirected: "the gateway's own search of memory" },
  command: { pool: "follow-up", undirected: "a shell command, which no model works on" },
  child: { pool: "children", role: "child" },
  card: { pool: "unattended", role: "card" },
  schedule: {
    pool: "unattended",
    mayBeSilent: true,
    begunBy: "a schedule. Run the schedule again, or wait for its next time",
  },
  hook: { pool: "unattended", mayBeSilent: true, begunBy: "a webhook. Send its request again" },
  workflow: { pool: "follow-up", keepsDepth: true },
  step: { pool: "unattended", keepsDepth: true },
  goal: { pool: "follow-up", begunBy: 'the coordinator. Give the goal again, with "switchyard goal run" or /goal' },
  seat: {
    pool: "unattended",
    mayBeSilent: true,
    role: "seat",
    begunBy: "a round or a team, which gives its participants their turns. Write to the participant there",
  },
};

export function isBackground({ kind }: { kind: RunKind }): boolean {
  return !RUN_TRAITS[kind].isInConversation;
}
