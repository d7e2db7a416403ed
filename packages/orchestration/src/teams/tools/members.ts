// What members say to each other: messages, plans and verdicts, requests to leave, and the lead's result.
import { defineTool, ToolError } from "@switchyard/agent";
import { MAX_TEAM_TEXT_CHARS, TEAM_LEAD, type TeamMessage, teamText } from "@switchyard/protocol";
import { agentNamed, type RunTool, type ToolContext } from "@switchyard/runtime";
import type { TeamMember } from "@switchyard/store";
import * as z from "zod";
import { endTeam, leave } from "../ending.ts";
import { newTeammate } from "../members.ts";
import { EVERYONE, memberNamed, type Office, PERSON, plainName, present, type Room, send, teammates } from "../room.ts";
import { isOpen, tasksOf, wordTask } from "../task-list.ts";
import { atSeat, countExchange, forSeatsOf, IN_ORDER, needed } from "./call.ts";

const optionalText = z.string().trim().max(MAX_TEAM_TEXT_CHARS).optional();

export function sendTool(office: Office): RunTool {
  const tool = defineTool({
    name: "team_send",
    description: "Write to a member of your team. It wakes them, and an answer wakes you.",
    input: z.object({ to: z.string().describe(`A name, or "${EVERYONE}"`), text: teamText }),
    repeatable: true,
    footprint: IN_ORDER,
    run: ({ to, text }, context: ToolContext) =>
      atSeat(office, context, async (room, member) => {
        const others = present(room.team).filter((other) => other !== member);
        const recipients = plainName(to) === EVERYONE ? others : [memberNamed(room.team, to, others)];
        if (recipients.length === 0) throw new ToolError("Nobody else is in the team yet.");
        return exchange(room, member, { recipients: recipients.map(({ name }) => name), kind: "message", text });
      }),
  });
  return forSeatsOf("a member", tool);
}

const leadInput = z.object({
  action: z.enum(["add", "approve", "reject", "shutdown", "finish"]),
  name: z.string().max(100).optional().describe("The teammate"),
  text: optionalText.describe("Its brief, your feedback, or the final result"),
  agentId: z.string().optional(),
  specialist: z.string().optional(),
});

export function leadTool(office: Office): RunTool {
  const tool = defineTool({
    name: "team_lead",
    description: "Add a teammate, approve or reject its plan, ask it to shut down, or finish the team with its result.",
    input: leadInput,
    repeatable: true,
    footprint: IN_ORDER,
    run: (args, context: ToolContext) =>
      atSeat(office, context, (room, lead) =>
        args.action === "finish"
          ? finish(room, needed(args.text, "the result as text"), context.run.id)
          : direct(room, lead, args),
      ),
  });
  return forSeatsOf("the lead", tool);
}

export function reportTool(office: Office): RunTool {
  const tool = defineTool({
    name: "team_report",
    description: "Submit your plan to the lead, or answer its request to shut down with leave or stay.",
    input: z.object({ action: z.enum(["plan", "leave", "stay"]), text: optionalText.describe("The plan, or why") }),
    repeatable: true,
    footprint: IN_ORDER,
    run: ({ action, text }, context: ToolContext) =>
      atSeat(office, context, (room, member) =>
        action === "plan"
          ? submitPlan(room, member, needed(text, "the plan as text"))
          : answerShutdown(room, member, action === "stay" ? needed(text, "your reason as text") : undefined),
      ),
  });
  return forSeatsOf("a teammate", tool);
}

async function exchange(
  room: Room,
  member: TeamMember,
  message: Pick<TeamMessage, "recipients" | "kind" | "text">,
): Promise<string> {
  await countExchange(room);
  member.hasSpoken = true;
  await send(room, { ...message, sender: member.name });
  return `Sent to ${message.recipients.join(", ")}.`;
}

async function direct(room: Room, lead: TeamMember, args: z.output<typeof leadInput>): Promise<string> {
  const { team, config, redact } = room;
  const { action, text, agentId, specialist } = args;
  const name = needed(args.name, "a teammate's name");
  if (action === "add") {
    const draft = { name, brief: text && redact(text), agentId, specialist };
    const added = newTeammate(config, agentNamed(config, lead.agentId), team, draft);
    team.members.push(added);
    return `${added.name} has joined. It starts when it gets a task or a message.`;
  }

  const teammate = memberNamed(team, name, teammates(team));
  const recipients = [teammate.name];
  if (action === "shutdown") {
    teammate.isAskedToLeave = true;
    const request = `Please shut down. Answer with team_report: leave or stay.\n${text ?? ""}`.trim();
    return exchange(room, lead, { recipients, kind: "shutdown", text: request });
  }
  if (teammate.plan !== "submitted") throw new ToolError(`No plan of ${teammate.name} waits for a verdict.`);
  if (await hasUnreadPlanOf(room, teammate))
    throw new ToolError(`You have not read the latest plan of ${teammate.name}. End your turn to read that first.`);
  const isApproved = action === "approve";
  teammate.plan = isApproved ? "approved" : "needed";
  const verdict = isApproved
    ? `Your plan is approved.\n${text ?? ""}`.trim()
    : `Your plan is rejected. Submit a better one.\n${needed(text, "your feedback as text")}`;
  return exchange(room, lead, { recipients, kind: "verdict", text: verdict });
}

/** A verdict holds for the latest plan, which may have come during the lead's turn. */
async function hasUnreadPlanOf({ tx, space }: Room, { name }: TeamMember): Promise<boolean> {
  return (await tx.letters.open(space)).some(
    ({ sender, type, takenBy }) => sender === name && type === "plan" && !takenBy,
  );
}

async function finish(room: Room, text: string, sparedRunId: string): Promise<string> {
  const { tx, team, space } = room;
  const open = (await tasksOf(tx, team)).filter(isOpen);
  if (open.length > 0)
    throw new ToolError(["Wait for these, or complete or drop them:", ...open.map(wordTask)].join("\n"));
  if ((await tx.letters.open(space)).some(({ sender, recipient }) => sender === PERSON && recipient === TEAM_LEAD))
    throw new ToolError("A person has written to you meanwhile. End your turn to read that first.");
  await endTeam(room, { status: "finished", text, sparedRunId });
  return "The team has finished.";
}

function submitPlan(room: Room, member: TeamMember, text: string): Promise<string> {
  if (member.plan === "not_needed") throw new ToolError("This team needs no plans. Go on with your task.");
  member.plan = "submitted";
  return exchange(room, member, { recipients: [TEAM_LEAD], kind: "plan", text });
}

async function answerShutdown(room: Room, member: TeamMember, refusal: string | undefined): Promise<string> {
  if (!member.isAskedToLeave) throw new ToolError("The lead has not asked you to shut down.");
  member.isAskedToLeave = false;
  member.hasSpoken = true;
  const text = refusal === undefined ? `I have shut down.${await leave(room, member)}` : `I am staying: ${refusal}`;
  await send(room, { sender: member.name, recipients: [TEAM_LEAD], kind: "shutdown", text });
  return refusal === undefined ? "You have left the team. End your turn." : "The lead has your reason.";
}
