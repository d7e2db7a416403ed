// The tools that workers and orchestrators both have.
import { defineTool } from "@switchyard/agent";
import { cardText } from "@switchyard/protocol";
import type { RunTool, Services, ToolContext } from "@switchyard/runtime";
import * as z from "zod";
import { commentOn } from "../create.ts";
import { summaryOf } from "../reports.ts";
import { onBoard, standingOf, taskId } from "./call.ts";

const ATTEMPTS = 10;
const COMMENTS = 30;

export function sharedTools(services: Services): RunTool[] {
  const task_id = taskId.optional().describe("By default your own card");
  return [
    defineTool({
      name: "kanban_show",
      description: "Read a card in full, with its hand-off, attempts and comments.",
      input: z.object({ task_id }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onBoard(services, context, async ({ desk: { tx }, cardAt }) => {
          const card = await summaryOf(tx, await cardAt(args.task_id));
          const { id, title, assignee, priority, tenant, reason, parents, waitingOn, body, summary, metadata } = card;
          const attempts = await tx.cardRecords.attempts(id, ATTEMPTS);
          const comments = await tx.cardRecords.entries(id, { kind: "comment", limit: COMMENTS });
          return {
            ...standingOf(card),
            title,
            assignee,
            priority,
            tenant,
            reason,
            parents,
            waitingOn,
            body,
            summary,
            metadata,
            children: await tx.cards.childrenOf(id),
            artifacts: await tx.cardRecords.artifacts(id),
            attempts: attempts.map(({ worker, outcome, error, note }) => ({ worker, outcome, error, note })),
            comments: comments.map(({ by, text }) => ({ by, text })),
          };
        }),
    }),
    defineTool({
      name: "kanban_comment",
      description: "Add to a card's thread, which people and its later workers read.",
      input: z.object({ task_id, body: cardText.min(1) }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onBoard(services, context, async ({ desk, cardToChange }) =>
          standingOf(await commentOn(desk, await cardToChange(args.task_id), args.body, context.run.id)),
        ),
    }),
  ];
}
