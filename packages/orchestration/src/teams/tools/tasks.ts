// The team's task list. The lead makes, assigns and drops tasks, a teammate claims them, and both complete them.
import { defineTool, ToolError } from "@switchyard/agent";
import { clip, MAX_CARD_TEXT_CHARS, TEAM_LEAD } from "@switchyard/protocol";
import type { RunTool, ToolContext } from "@switchyard/runtime";
import type { TeamMember } from "@switchyard/store";
import * as z from "zod";
import { type Check, hasPassed } from "../checks.ts";
import { hasGainedRights } from "../members.ts";
import { memberNamed, type Office, type Room, teammates } from "../room.ts";
import { type Entry, heldTask, isHeldBy, isOpen, taskNamed, tasksOf, wordTask } from "../task-list.ts";
import {
  checkedDraft,
  claimTask,
  completeTask,
  createTask,
  dropTask,
  obstacleTo,
  releaseTask,
  tellHolder,
} from "../tasks.ts";
import { atSeat, countExchange, forSeatsOf, IN_ORDER, needed, type Outcome } from "./call.ts";

const MAX_LISTED_SUMMARY_CHARS = 500;
const WAIT: Outcome = { waitsFor: "children" };

const taskId = z.coerce.number().int();
const input = z.object({
  action: z.enum(["list", "create", "assign", "drop", "claim", "complete"]),
  id: taskId.optional(),
  title: z.string().trim().max(300).optional(),
  text: z.string().trim().max(MAX_CARD_TEXT_CHARS).optional().describe("What to do, or what was done"),
  to: z.string().optional().describe("A teammate"),
  after: z.array(taskId).max(100).optional().describe("Tasks that it waits for"),
  paths: z.array(z.string()).max(100).optional().describe("The only ones that it may change"),
});

interface Call {
  room: Room;
  member: TeamMember;
  args: z.output<typeof input>;
  context: ToolContext;
}

const ACTIONS: Record<Call["args"]["action"], (call: Call) => Promise<Outcome>> = {
  list,
  create,
  assign,
  drop,
  claim,
  complete,
};

export function taskTool(office: Office): RunTool {
  const tool = defineTool({
    name: "team_task",
    description: "The team's tasks. Only the lead creates, assigns and drops. A teammate holds one at a time.",
    input,
    repeatable: true,
    footprint: IN_ORDER,
    run: (args, context: ToolContext) =>
      atSeat(office, context, (room, member) => {
        if (member.name !== TEAM_LEAD && ["create", "assign", "drop"].includes(args.action))
          throw new ToolError(`Only the lead may ${args.action} a task. Ask it with team_send.`);
        return ACTIONS[args.action]({ room, member, args, context });
      }),
  });
  return forSeatsOf("a member", tool);
}

async function list({ room }: Call): Promise<Outcome> {
  const lines = (await tasksOf(room.tx, room.team)).map((entry) =>
    `${wordTask(entry)}\n${clip(entry.card.summary ?? "", MAX_LISTED_SUMMARY_CHARS)}`.trim(),
  );
  return lines.join("\n") || "There is no task yet.";
}

async function create(call: Call): Promise<Outcome> {
  const { title, text = "", to, after = [], paths = [] } = call.args;
  const draft = await checkedDraft(call.room, { title: needed(title, "a title"), text, to, after, paths });
  if (!(await passes(call, "taskCreated", { TASK_TITLE: draft.title, TASK_TEXT: text }))) return WAIT;
  return `Created task ${await createTask(call.room, draft)}.`;
}

async function assign({ room, member, args }: Call): Promise<Outcome> {
  const entry = await openTask(room, args.id);
  const owner = memberNamed(room.team, needed(args.to, "a teammate in to"), teammates(room.team));
  const { id } = entry.card;
  if (isHeldBy(owner)(entry)) return `${owner.name} already holds task ${id}.`;
  await countExchange(room);
  await tellHolder(room, entry, member, `Task ${id} now belongs to ${owner.name}. Stop working on it.`);
  await releaseTask(room, entry, `the lead gave it to ${owner.name}`);
  entry.task.owner = owner.name;
  return `Task ${id} goes to ${owner.name} as soon as it can start.`;
}

async function drop({ room, member, args }: Call): Promise<Outcome> {
  const entry = await openTask(room, args.id);
  await tellHolder(room, entry, member, `The lead has dropped task ${entry.card.id}. Stop working on it.`);
  await dropTask(room, entry, "the lead dropped it");
  return `Dropped task ${entry.card.id}. Any task that waits for it will never start.`;
}

async function claim({ room, member, args, context }: Call): Promise<Outcome> {
  if (member.name === TEAM_LEAD) throw new ToolError("The lead holds no task. Assign it to a teammate.");
  const entry = await openTask(room, args.id);
  if (isHeldBy(member)(entry)) return `Task ${entry.card.id} is already yours.`;
  const obstacle = await obstacleTo(room, entry, member);
  if (obstacle) throw new ToolError(obstacle);
  const brief = await claimTask(room, entry, member);
  const mustEnd = await hasGainedRights(room.tx, room.team, member, context.run.terms);
  return mustEnd
    ? `${brief}\n\nTo change files, end this turn. The next begins at once, with the task's rights.`
    : brief;
}

async function complete(call: Call): Promise<Outcome> {
  const { room, member, args } = call;
  const entry = await openTask(room, args.id ?? (await heldTask(room.tx, room.team, member))?.card.id);
  const { id, title } = entry.card;
  if (member.name !== TEAM_LEAD && !isHeldBy(member)(entry)) throw new ToolError(`You do not hold task ${id}.`);
  const summary = needed(args.text, "what was done or found, as text");
  if (!(await passes(call, "taskCompleted", { TASK_ID: String(id), TASK_TITLE: title, TASK_TEXT: summary })))
    return WAIT;
  await completeTask(room, entry, member, summary);
  return `Task ${id} is done.`;
}

async function openTask({ tx, team }: Room, id: number | undefined): Promise<Entry> {
  const entry = await taskNamed(tx, team, id);
  if (isOpen(entry)) return entry;
  throw new ToolError(`Task ${entry.card.id} is ${entry.card.status} already.`);
}

function passes({ room, member, context }: Call, name: Check["name"], env: Check["env"]): Promise<boolean> {
  return hasPassed(room, { name, member, turn: context.run, env }, context.callId);
}
