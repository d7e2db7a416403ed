// What every call of a team's own tools begins with.
import { type Footprint, ToolError } from "@switchyard/agent";
import { TEAM_LEAD } from "@switchyard/protocol";
import { limitedTo, type RunTool, type ToolContext, type Who } from "@switchyard/runtime";
import type { TeamMember } from "@switchyard/store";
import { seatOf } from "../../mailbox/feature.ts";
import { forModel } from "../../refusals.ts";
import { changeTeam } from "../progress.ts";
import { askPerson, memberNamed, type Office, type Room, requireLive } from "../room.ts";

/** A completion must come after the step's own edits, so these calls keep their place among them. */
export const IN_ORDER: Footprint = { thing: "workspace", way: "alone" };

export type Outcome = Awaited<ReturnType<Parameters<ToolContext["commit"]>[0]>>;

/** Offered on those seats and nowhere else, whatever the tool policy says. */
export function forSeatsOf(role: "a member" | "the lead" | "a teammate", tool: RunTool): RunTool {
  const isSeated = ({ run: { kind, origin } }: Who): boolean => {
    if (kind !== "seat" || origin.source?.kind !== "team") return false;
    return role === "a member" || origin.sessionKey.endsWith(`:${TEAM_LEAD}`) === (role === "the lead");
  };
  const limited = limitedTo((who) => (isSeated(who) ? undefined : `is only for ${role} of a team.`), tool);
  return { ...limited, isNeededBy: isSeated };
}

/** Commits the body with its result, so that the call happens exactly once. */
export function atSeat(
  office: Office,
  { run, agent, commit }: ToolContext,
  body: (room: Room, member: TeamMember) => Promise<Outcome>,
): ReturnType<ToolContext["commit"]> {
  return commit(async (tx) => {
    const seat = await seatOf(tx, run);
    if (!seat) throw new ToolError("This run is no turn of a team's member.");
    return changeTeam(office, tx, { id: Number(run.origin.source?.id), by: `agent:${agent.id}` }, (room) => {
      requireLive(room.team);
      const member = memberNamed(room.team, seat.name, room.team.members);
      if (member.hasLeft) throw new ToolError("You have left the team. End your turn.");
      return body(room, member);
    });
  }).catch(forModel);
}

/** Whatever a model can repeat at will to wake another member counts towards the limit. */
export async function countExchange(room: Room): Promise<void> {
  const { team } = room;
  const { maxExchanges } = room.config.teams;
  if (team.exchanges >= maxExchanges)
    throw new ToolError("The team has used up its exchanges, so nothing was sent. It has more once a person writes.");
  team.exchanges += 1;
  team.nudges = 0;
  if (team.exchanges === maxExchanges)
    await askPerson(room, `its members have exchanged ${maxExchanges} messages (teams.maxExchanges).`);
}

export function needed(value: string | undefined, what: string): string {
  if (value) return value;
  throw new ToolError(`This action needs ${what}.`);
}
