// How a worker reports on its own card.
import { defineTool, ToolError } from "@switchyard/agent";
import { BLOCK_KINDS, cardMetadata, cardText } from "@switchyard/protocol";
import { type RunTool, type Services, type ToolContext, Worktrees } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import * as z from "zod";
import { loadArtifacts, MAX_ARTIFACTS } from "../artifacts.ts";
import { heartbeat } from "../claims.ts";
import type { Desk } from "../desk.ts";
import { blockByWorker, complete, requireHolder } from "../moves.ts";
import { onBoard, standingOf, taskId } from "./call.ts";

/** Not offered, but a model may add it, and must not think that it has moved another card. */
const namedCard = z.object({ task_id: taskId.nullish() });

export function workerTools(services: Services): RunTool[] {
  const worktrees = new Worktrees(services);
  const onOwnCard = (
    args: unknown,
    context: ToolContext,
    change: (desk: Desk, card: Card) => Promise<Card>,
  ): ReturnType<typeof onBoard> =>
    onBoard(services, context, async ({ desk, cardAt }) => {
      const card = await cardAt(undefined);
      const named = namedCard.safeParse(args).data?.task_id ?? card.id;
      if (named !== card.id) throw new ToolError(`You can report only on your own card, which is ${card.id}.`);
      await requireHolder(desk, card, { runId: context.run.id });
      return standingOf(await change(desk, card));
    });

  return [
    defineTool({
      name: "kanban_complete",
      description: "Finish your card, which ends your work. Only what you give here reaches whoever comes next.",
      input: z.looseObject({
        summary: cardText.optional().describe("What you did and found"),
        result: cardText.optional().describe("In place of summary"),
        metadata: cardMetadata.optional(),
        artifacts: z.array(z.string()).max(MAX_ARTIFACTS).optional().describe("Paths of files to hand over"),
      }),
      repeatable: true,
      async run(args, context: ToolContext) {
        const { run, agent, signal } = context;
        const summary = [...new Set([args.summary, args.result])].filter(Boolean).join("\n\n");
        if (!summary) throw new ToolError("Give a summary. The card is still open.");
        const files = loadArtifacts(context, args.artifacts ?? []);
        if (run.terms.worktreeOf !== undefined) await worktrees.commit(run, agent, signal);
        return onOwnCard(args, context, async (desk, card) => {
          for (const file of files) await desk.tx.cardRecords.addArtifact(card.id, file);
          return complete(desk, card, { summary, metadata: args.metadata }, true);
        });
      },
    }),
    defineTool({
      name: "kanban_block",
      description: "Park your card until a person answers, or its parents are done (dependency). This ends your work.",
      input: z.looseObject({
        reason: cardText.min(1).describe("What you need"),
        kind: z.enum(BLOCK_KINDS).default("needs_input"),
      }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onOwnCard(args, context, (desk, card) => blockByWorker(desk, card, args.kind, args.reason)),
    }),
    defineTool({
      name: "kanban_heartbeat",
      description: "Note your progress on your card, for people to see.",
      input: z.looseObject({ note: z.string().max(1000).optional() }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onOwnCard(args, context, async (desk, card) => {
          await heartbeat(desk, card, args.note);
          return card;
        }),
    }),
  ];
}
