// How an orchestrator distributes cards.
import { defineTool, ToolError } from "@switchyard/agent";
import { cardDraftSchema, cardStatusSchema, cardWorkspaceSchema, NOTIFY_MODES } from "@switchyard/protocol";
import { isBackground, type RunTool, type Services, type ToolContext } from "@switchyard/runtime";
import * as z from "zod";
import { workspaceOfChat } from "../chat/folder.ts";
import { createCard, linkCards, permittedAssignee, type Requester, requesterOf } from "../create.ts";
import { requireMove } from "../desk.ts";
import { moveTo } from "../moves.ts";
import { summariesOf } from "../reports.ts";
import { visibleCards } from "../sight.ts";
import { type Call, onBoard, standingOf, taskId } from "./call.ts";

const text = z.string().optional();

/** The limits are the draft's, and are left out here to keep the request small. */
const createInput = z.object({
  title: z.string(),
  assignee: z.string().describe("An agent's id"),
  body: text.describe("All that the worker needs to know"),
  parents: z.array(taskId).optional().describe("Cards that must be done first; it gets their hand-offs"),
  priority: z.int().optional().describe("The higher goes first"),
  tenant: text,
  workspace_kind: cardWorkspaceSchema.shape.kind.optional(),
  workspace_path: text.describe("Within the assignee's workspace"),
  triage: z.boolean().optional(),
  idempotency_key: text,
  max_runtime_seconds: z.int().optional(),
  skills: z.array(z.string()).optional(),
  notify: z.enum(NOTIFY_MODES).optional().describe("wake gives the outcome to you, not the chat"),
});
type CreateArgs = z.output<typeof createInput>;

export function orchestratorTools(services: Services): RunTool[] {
  return [
    defineTool({
      name: "kanban_create",
      description: "Make a card. It starts by itself, and this chat is told when it is done or blocked.",
      input: createInput,
      repeatable: true,
      run: (args, context: ToolContext) => onBoard(services, context, (call) => create(call, args, context)),
    }),
    defineTool({
      name: "kanban_link",
      description: "Make the child card wait for the parent.",
      input: z.object({ parent_id: taskId, child_id: taskId }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onBoard(services, context, async ({ desk, cardAt, cardToChange }) =>
          standingOf(await linkCards(desk, await cardAt(args.parent_id), await cardToChange(args.child_id))),
        ),
    }),
    defineTool({
      name: "kanban_unblock",
      description: "Let a blocked card start again. Give the answer that it needs with kanban_comment first.",
      input: z.object({ task_id: taskId }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onBoard(services, context, async ({ desk, cardToChange }) => {
          const card = await cardToChange(args.task_id);
          requireMove(card, "unblock");
          return standingOf(await moveTo(desk, card, "ready"));
        }),
    }),
    defineTool({
      name: "kanban_list",
      description: "List cards, newest first.",
      input: z.object({
        assignee: text,
        status: cardStatusSchema.optional(),
        tenant: text,
        limit: z.int().min(1).max(200).default(50),
      }),
      repeatable: true,
      run: (args, context: ToolContext) =>
        onBoard(services, context, async ({ desk: { tx }, viewer }) => {
          const filter = { ...args, assignee: args.assignee?.toLowerCase(), tenant: args.tenant?.toLowerCase() };
          const cards = await summariesOf(tx, await visibleCards(tx, viewer, filter));
          return cards.map((card) => {
            const { title, assignee, priority, reason, waitingOn } = card;
            return { ...standingOf(card), title, assignee, priority, reason, waitingOn };
          });
        }),
    }),
  ];
}

async function create({ desk, own, cardAt }: Call, args: CreateArgs, context: ToolContext): Promise<object> {
  const { title, body, parents, priority, triage, skills, workspace_path: path } = args;
  const asGiven = { title, body, parents, priority, triage, skills };
  // Models write a field that they mean to leave out as empty text.
  const tenant = args.tenant || own?.tenant || undefined;
  const kind = args.workspace_kind ?? (path ? "dir" : undefined);
  // A tenant shares no folder with anyone.
  const usual = tenant ? undefined : await workspaceOfChat(desk.tx, context.run.origin);
  const parsed = cardDraftSchema.safeParse({
    ...asGiven,
    assignee: permittedAssignee(desk.config, context.agent, args.assignee),
    board: own?.board,
    tenant,
    workspace: kind ? { kind, path } : usual,
    idempotencyKey: args.idempotency_key || undefined,
    maxRuntimeSeconds: args.max_runtime_seconds,
  });
  if (!parsed.success) throw new ToolError(`No card was made.\n${z.prettifyError(parsed.error)}`);
  if (own?.tenant && parsed.data.tenant !== own.tenant) {
    throw new ToolError(`Your card belongs to the tenant ${own.tenant}, and so must those that you make.`);
  }
  for (const id of parsed.data.parents) await cardAt(id);
  const card = await createCard(desk, parsed.data, own ? requesterOf(own, context.agent) : chatOf(context, args));
  return { ...standingOf(card), isNew: card.isNew };
}

/** All the cards of one tree share a budget, as do those of a turn that one of them wakes. */
function chatOf({ run, agent }: ToolContext, { notify = "notify" }: CreateArgs): Requester {
  const { origin, terms, allowances, rootId } = run;
  const project = allowances.find(({ kind }) => kind === "project");
  return {
    origin,
    toolRules: terms.toolRules,
    project: project ?? { kind: "project", scope: `project:${rootId}`, limit: agent.budget.project },
    // A schedule's or a webhook's run has no conversation to wake.
    subscribers: [{ origin, mode: isBackground(run) ? "notify" : notify, agentId: agent.id }],
  };
}
