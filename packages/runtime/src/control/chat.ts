// What `/runs` and `/subagents` have in common: who may do what from a chat, and how a run is shown there.
import { ToolError } from "@switchyard/agent";
import { clip, MAX_STEER_CHARS, type Peek, RequestError } from "@switchyard/protocol";
import { conversationKey, type Run } from "@switchyard/store";
import { isSameAudience } from "../audience.ts";
import type { CommandContext } from "../commands/command.ts";
import { cancelRun } from "../runs/cancel.ts";
import { beganBy, type Hand, type Outcome } from "./hand.ts";

export const MAX_SHOWN_CHARS = 300;

/** An owner in a direct chat. In a group, others would read along. */
export function seesAll({ origin, isOwner }: CommandContext): boolean {
  return isOwner && origin.audience.kind === "person";
}

export function isVisible(context: CommandContext, { origin }: Run): boolean {
  const here = context.origin;
  const isHere =
    origin.sessionKey === here.sessionKey || conversationKey(origin.address) === conversationKey(here.address);
  return seesAll(context) || (isHere && isSameAudience(origin.audience, here.audience));
}

/** Another agent's steps may show its files, so of those only the outcome is for this chat. */
export function seesSteps(context: CommandContext, run: Run): boolean {
  return seesAll(context) || run.agentId === context.agent.id;
}

/** A run works with the rights of whoever began it. `verb` is such as "steer it". */
export function refuseStranger({ origin, isOwner }: CommandContext, run: Run, verb: string): void {
  if (!isOwner && !beganBy(run, origin))
    throw new ToolError(`Only the person who began "${run.label}" can ${verb}, or an owner.`);
}

export function refuseTooLong(text: string): void {
  if (text.length > MAX_STEER_CHARS)
    throw new ToolError(`That is over the limit of ${MAX_STEER_CHARS} characters. Shorten it.`);
}

export function handOf({ tx, config, origin }: CommandContext): Hand {
  return { tx, config, sender: origin.sender, address: origin.address };
}

/** In a chat, a refusal is the reply. */
export async function replyOf(work: Promise<Outcome | string>): Promise<string> {
  try {
    const outcome = await work;
    return typeof outcome === "string" ? outcome : outcome.message;
  } catch (error) {
    if (error instanceof RequestError) return error.message;
    throw error;
  }
}

/** Returns how many runs it stopped. This chat has the command's reply; any other is told by its run. */
export async function stopFromChat({ tx, config, origin }: CommandContext, run: Run, quiet: boolean): Promise<number> {
  const isHere = conversationKey(run.origin.address) === conversationKey(origin.address);
  const reason = `${isHere ? "someone in the conversation" : "someone in another chat"} stopped it.`;
  return (await cancelRun(tx, run, reason, { config, quiet: quiet && isHere })).length;
}

export function stepLines(steps: Peek["steps"]): string[] {
  return steps.map(({ role, text }) => `${role}: ${clip(text, MAX_SHOWN_CHARS)}`);
}
