import { defineTool, ToolError } from "@switchyard/agent";
import { ADMIN_CHANNEL, type Address, DEFAULT_ACCOUNT, type PlaceRules, USER_CHAT_PREFIX } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { loadFile } from "@switchyard/tools";
import * as z from "zod";
import { accountAt } from "../accounts/account-key.ts";
import { isListed } from "../inbox/access.ts";
import { post, postFile, tellChat } from "../outbox/post.ts";
import { tellAnswer } from "../runs/end-run.ts";
import type { RunTool, ToolContext } from "./context.ts";
import { conversations, limitedTo } from "./permission.ts";

const input = z.object({
  action: z.enum(["send"]).default("send"),
  message: z.string().optional().describe("Markdown"),
  media: z.string().optional().describe("The path of a file to send"),
  target: z.string().optional().describe("Another chat's id, or user:<id>. By default this chat"),
  channel: z.string().optional().describe("The target's platform. By default this one"),
  accountId: z.string().optional(),
  threadId: z.string().optional(),
});

export const message: RunTool = limitedTo(
  conversations,
  defineTool({
    name: "message",
    description:
      "Send a file, a note on your progress, or a message to another chat. Your ordinary answer is sent without it.",
    input,
    repeatable: true,
    run: (args, context: ToolContext) =>
      context.commit(async (tx) => {
        const { run } = context;
        const text = args.message?.trim();
        if (!text && !args.media) throw new ToolError("Give a message, a media file, or both.");
        const elsewhere = await otherChat(tx, args, context);
        const address = elsewhere ?? run.origin.address;
        if (text)
          await (elsewhere
            ? post(tx, { address, text, format: "markdown", runId: run.id })
            : tellAnswer(tx, await tx.runs.get(run.id), text));
        if (args.media) {
          const file = loadFile(context, args.media);
          if (address.channel === ADMIN_CHANNEL) await tellChat(tx, run, "file", args.media);
          else await postFile(tx, address, file, run.id);
        }
        return JSON.stringify({ status: "queued", channel: address.channel, chatId: address.chatId });
      }),
  }),
);

/** Nothing when the arguments mean the chat that asked. Only an owner's work may write elsewhere. */
async function otherChat(
  tx: Transaction,
  { target, threadId, ...args }: z.output<typeof input>,
  { run, config, audience }: ToolContext,
): Promise<Address | undefined> {
  const { address: here, sender } = run.origin;
  const channel = args.channel?.trim().toLowerCase() || here.channel;
  const accountId =
    args.accountId?.trim().toLowerCase() || (channel === here.channel ? here.accountId : DEFAULT_ACCOUNT);
  const id = target?.trim().replace(/^(user|channel|group):/, "") || undefined;
  const idsOfHere = [undefined, here.chatId, audience.kind === "person" ? sender.id : undefined];
  const isSameChat = channel === here.channel && accountId === here.accountId && idsOfHere.includes(id);
  if (isSameChat && (!threadId || threadId === here.threadId)) return undefined;

  if (!audience.isOwner)
    throw new ToolError("Only in an owner's own chat may you write to another. Leave out target and threadId.");
  if (isSameChat) return { ...here, threadId: threadId ?? undefined };
  const access = accountAt(config, { channel, accountId })?.access;
  if (!access) throw new ToolError(`There is no enabled account "${accountId}" on ${channel}.`);
  if (!id) throw new ToolError(`Give the target on ${channel}.`);

  const isPaired = (await tx.pairing.pairingsOf(channel, id)).some((pairing) => pairing.accountId === accountId);
  const isNamedPerson = access.allowFrom.includes(id) || (isPaired && access.dmPolicy === "pairing");
  const isPerson = isNamedPerson || target?.trim().startsWith(USER_CHAT_PREFIX);
  const isAllowed = isPerson
    ? access.dmPolicy !== "disabled" && (isNamedPerson || isListed(access.allowFrom, id))
    : access.groupPolicy === "open" || (access.groupPolicy === "allowlist" && namesPlace(access.places, id));
  if (!isAllowed) {
    throw new ToolError(
      `"${id}" is neither a group that the operator lists nor, as user:<id>, a person who may talk to you.`,
    );
  }
  return { channel, accountId, chatId: isPerson ? USER_CHAT_PREFIX + id : id, threadId: threadId || undefined };
}

function namesPlace({ inner }: PlaceRules, id: string): boolean {
  return [...inner].some(([name, place]) => place.enabled !== false && (name === id || namesPlace(place, id)));
}
