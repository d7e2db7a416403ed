// `clarify`, and the message that answers it.
import { defineTool } from "@switchyard/agent";
import type { Config } from "@switchyard/config";
import { textOf, type UserMessage } from "@switchyard/protocol";
import { conversationKey, type Origin, type StoredApproval, type Transaction } from "@switchyard/store";
import * as z from "zod";
import type { Services } from "../services.ts";
import type { RunTool, ToolContext } from "../tools/context.ts";
import { allButLeaves, limitedTo } from "../tools/permission.ts";
import { personKey } from "./approvers.ts";
import { requestApproval } from "./request.ts";
import { answer, mayDecide } from "./settle.ts";

export function clarifyTool({ store, redact }: Services): RunTool {
  const clarify = defineTool({
    name: "clarify",
    description: "Ask the person a question in the middle of a task, and wait for the answer. They may answer freely.",
    input: z.object({
      question: z.string().trim().min(1).max(3000),
      choices: z.array(z.string().trim().min(1).max(60)).max(8).default([]).describe("Shown as buttons"),
    }),
    repeatable: true,
    run: ({ question, choices }, context: ToolContext) =>
      context.commit(async (tx) => {
        const { run, callId } = context;
        const asked = await tx.approvals.latestFor(run.id, callId, "question");
        if (asked && asked.status !== "pending") return resultOf(asked);
        const request = { kind: "question" as const, callId, text: redact(question), choices: choices.map(redact) };
        if (!asked) await requestApproval(tx, context, request, store.now());
        return { waitsFor: "person" };
      }),
  });
  return limitedTo(allButLeaves, clarify);
}

function resultOf({ status, reply }: StoredApproval): string {
  if (status === "answered") return `The answer: ${reply}`;
  if (status === "denied") return `The question was declined.${reply ? ` The reason given: ${reply}` : ""}`;
  return "No answer came in time. Do not ask again; go on as far as you safely can, and say what you assumed.";
}

/** Takes a message as the answer to the oldest question put to its sender there. Gives the run that asked, if any. */
export async function takeAsAnswer(
  tx: Transaction,
  { config, now }: { config: Config; now: number },
  { address, sender }: Origin,
  input: UserMessage,
): Promise<string | undefined> {
  const decider = { tx, config, now, by: personKey(address, sender) };
  for (const pending of await tx.approvals.pending({ conversation: conversationKey(address) })) {
    if (pending.kind !== "question" || pending.expiresAt <= now || !(await mayDecide(decider, pending))) continue;
    // A result is text, so the run reads a message with pictures as well.
    if (input.content.some((part) => part.type === "image")) await tx.inputs.add(pending.runId, input);
    const words = textOf(input).replace(/^⟦[^⟧]*⟧\n/, "");
    return (await answer(decider, pending.id, words)).runId;
  }
  return undefined;
}
