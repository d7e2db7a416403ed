// What a person does with a team, from any place: start it, write to a member, stop it.
import type { AgentConfig } from "@switchyard/config";
import { RequestError, TEAM_LEAD, type TeammateDraft, type ToolRules } from "@switchyard/protocol";
import type { Origin, Team, Transaction } from "@switchyard/store";
import { newLead, newTeammate } from "./members.ts";
import { changeTeam } from "./progress.ts";
import { memberNamed, type Office, PERSON, type Room, requireLive, send, spaceOf } from "./room.ts";

export interface TeamRequest {
  goal: string;
  lead: AgentConfig;
  teammates?: readonly TeammateDraft[];
  planApproval?: boolean;
  origin: Origin;
  /** An owner asks in person. */
  mayUseAnyAgent: boolean;
  toolRules?: ToolRules[];
  /** Of a budget that it shares. By default it has its own. */
  scope?: string;
}

/** Checks before it stores. */
export async function startTeam(office: Office, tx: Transaction, request: TeamRequest): Promise<Team> {
  const { store, redact } = office.services;
  const config = office.services.config();
  const { lead, origin, mayUseAnyAgent, toolRules = [], planApproval = config.teams.planApproval } = request;
  const live = await tx.teams.list({ audience: origin.audience, liveOnly: true, limit: config.teams.maxLive });
  if (live.length >= config.teams.maxLive) {
    const ids = live.map(({ id }) => id).join(", ");
    throw new RequestError("conflict", `No more teams may be live (teams.maxLive). Stop one of these first: ${ids}.`);
  }
  const roster = { members: [newLead(lead)], planApproval, mayUseAnyAgent };
  for (const draft of request.teammates ?? []) roster.members.push(newTeammate(config, lead, roster, draft));

  const { id } = await tx.teams.add({
    ...roster,
    goal: redact(request.goal),
    status: "working",
    result: null,
    createdAt: store.now(),
    endedAt: null,
    origin,
    project: { kind: "project", scope: "", limit: lead.budget.project },
    toolRules,
    tasks: [],
    exchanges: 0,
    nudges: 0,
    hasTimer: false,
  });
  return changeTeam(office, tx, { id }, async (room) => {
    room.team.project.scope = request.scope ?? spaceOf(id);
    await send(room, { sender: PERSON, recipients: [TEAM_LEAD], kind: "task", text: request.goal });
    return room.team;
  });
}

/** The answer goes to `origin`. Gives the message's id. */
export function sayTo(room: Room, name: string, text: string, origin?: Origin): Promise<number> {
  const { team } = room;
  requireLive(team);
  const member = memberNamed(team, name);
  member.failures = 0;
  team.status = "working";
  team.result = null;
  team.exchanges = 0;
  team.nudges = 0;
  return send(room, { sender: PERSON, recipients: [member.name], kind: "message", text, origin });
}
