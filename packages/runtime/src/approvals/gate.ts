// Stands between a call and its running: finds the decision that covers it, or asks for one.
import { ToolError } from "@switchyard/agent";
import type { ToolCall } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { listsTool } from "@switchyard/tools";
import type { RunTool, ToolContext } from "../tools/context.ts";
import { requestApproval } from "./request.ts";

/** Nobody reads more than this before pressing a button. */
export const MAX_ACTION_CHARS = 12_000;

/** The whole action in words, if it needs approval. */
export async function actionToApprove(
  tool: RunTool,
  call: ToolCall,
  context: ToolContext,
  mayHaveRun: boolean,
): Promise<string | undefined> {
  // Of what `process` does, only writing is as good as a command.
  const onlyLooks = tool.isPolling && call.args.action !== "write";
  const isAsked = mayHaveRun || (!onlyLooks && listsTool(context.agent.approvals.tools, tool.name));
  const plain =
    (await tool.approval(call.args, context)) ??
    (isAsked ? `Use ${tool.name} with:\n${JSON.stringify(call.args, null, 2)}` : undefined);
  const action = mayHaveRun
    ? `This was cut off once, and may already have taken effect. Do it again?\n${plain}`
    : plain;
  if (action === undefined || action.length <= MAX_ACTION_CHARS) return action;
  throw new ToolError(
    `This call needs approval, and at ${action.length} characters it is too long to show (the limit is ` +
      `${MAX_ACTION_CHARS}). It did not run. Do it in smaller parts.`,
  );
}

/**
 * True when the call may run, and false while it waits. Throws a `ToolError` when it was denied.
 * An `action` that differs from the one approved is asked for anew.
 */
export async function clearAction(
  tx: Transaction,
  context: ToolContext,
  action: string | undefined,
  now: number,
): Promise<boolean> {
  const { run, callId } = context;
  const asked = await tx.approvals.latestFor(run.id, callId, "approval");
  if (asked?.status === "pending") return false;
  if (asked && asked.status !== "approved") {
    const cause =
      asked.status === "denied" ? "This was denied" : "Nobody approved this in time, so it counts as denied";
    const reason = asked.reply ? ` The reason given: ${asked.reply}` : "";
    throw new ToolError(`${cause}, and it did not run. Do not try it in another way.${reason}`);
  }
  if (action === undefined || asked?.text === legible(action)) return true;
  await requestApproval(tx, context, { kind: "approval", callId, text: legible(action), choices: [] }, now);
  return false;
}

/** Characters that hide or reorder text are spelled out, so that what is shown is what runs. */
export function legible(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}
