// Deciding from a chat, by button or by command.
import { clip, RequestError } from "@switchyard/protocol";
import { conversationKey, type StoredApproval } from "@switchyard/store";
import { recordChange } from "../audit.ts";
import type { ChatCommand, CommandContext } from "../commands/command.ts";
import type { ButtonAction } from "../outbox/buttons.ts";
import type { Services } from "../services.ts";
import { personKey } from "./approvers.ts";
import { answer, approve, type Decider, deny, mayDecide } from "./settle.ts";

const MAX_LISTED = 20;
const LISTED_CHARS = 200;

export function decideButton({ store, config }: Services): ButtonAction {
  return async (tx, { origin }, value) => {
    const [id = 0, index = 0] = value.split(":").map(Number);
    const decider = { tx, config: config(), now: store.now(), by: personKey(origin.address, origin.sender) };
    const choice = (await tx.approvals.lock(id))?.choices[index];
    const decide = (): Promise<StoredApproval> => {
      if (choice !== undefined) return answer(decider, id, choice);
      return index === 0 ? approve(decider, id) : deny(decider, id);
    };
    return { answer: await inWords(decider, decide) };
  };
}

export const approveCommand: ChatCommand = {
  name: "approve",
  description: "Approve a waiting action, or list them",
  argument: "The approval's number",
  // The request names its own approvers, and its decision is audited only if it counts.
  isForEveryone: true,
  onlyTells: true,
  run: (context) =>
    withRequest(context, (decider, id, rest) => {
      if (/^(deny|no|reject)$/i.test(rest)) return deny(decider, id);
      if (/^(|allow|allow-once|once|yes)$/i.test(rest)) return approve(decider, id);
      throw new RequestError(
        "bad_request",
        `An approval covers one action, once. Write /approve ${id} or /deny ${id}.`,
      );
    }),
};

export const denyCommand: ChatCommand = {
  ...approveCommand,
  name: "deny",
  description: "Deny a waiting action",
  argument: "The approval's number, and a reason",
  run: (context) => withRequest(context, deny),
};

async function withRequest(
  context: CommandContext,
  decide: (decider: Decider, id: number, rest: string) => Promise<StoredApproval>,
): Promise<string> {
  const { tx, config, now, origin, args } = context;
  const decider = { tx, config, now, by: personKey(origin.address, origin.sender) };
  const [, id, rest = ""] = /^#?(\d{1,12})(?:\s+(.*))?$/s.exec(args.trim()) ?? [];
  if (id === undefined) return listFor(decider, context);
  return inWords(decider, () => decide(decider, Number(id), rest));
}

/** A group is shown only its own requests. */
async function listFor(decider: Decider, { origin }: CommandContext): Promise<string> {
  const lines: string[] = [];
  for (const approval of await decider.tx.approvals.list({ all: false, limit: MAX_LISTED })) {
    const isShown = origin.audience.kind === "person" || approval.conversation === conversationKey(origin.address);
    if (approval.kind === "approval" && isShown && (await mayDecide(decider, approval)))
      lines.push(`${approval.id}: ${clip(approval.text, LISTED_CHARS)}`);
  }
  if (lines.length === 0) return "Nothing waits for your approval.";
  return ["These wait for you. Decide with /approve <number> or /deny <number>.", ...lines].join("\n\n");
}

async function inWords({ tx, by }: Decider, decide: () => Promise<StoredApproval>): Promise<string> {
  try {
    const { id, kind, status } = await decide();
    if (kind === "question") return "Thank you.";
    const action = status === "denied" ? "approvals.deny" : "approvals.approve";
    await recordChange(tx, { actor: by, action, detail: JSON.stringify({ id }) });
    if (status === "pending") return "Approved. It now waits for the next approver.";
    return status === "denied" ? "Denied." : "Approved.";
  } catch (error) {
    if (error instanceof RequestError) return error.message;
    throw error;
  }
}
