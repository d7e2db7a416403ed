// Who is in a team, and what each may do in its next turn.
import { ToolError } from "@switchyard/agent";
import type { AgentConfig, Config } from "@switchyard/config";
import { plural, RequestError, type Specialist, TEAM_LEAD, type TeammateDraft } from "@switchyard/protocol";
import { agentNamed, maySpawn, specialistNamed } from "@switchyard/runtime";
import type { RunTerms, Tables, Team, TeamMember } from "@switchyard/store";
import { assigneesOf } from "../agents.ts";
import { GATEWAY } from "../board/desk.ts";
import { EVERYONE, PERSON, plainName } from "./room.ts";
import { isHeldBy, isOpen, tasksOf } from "./task-list.ts";

const NAME = /^[a-z0-9][a-z0-9_-]{0,31}$/;
const RESERVED = [TEAM_LEAD, EVERYONE, PERSON, GATEWAY];

/** Each of these would start work that outlives the team or escapes its limits. */
const BEYOND_THE_TEAM = ["group:automation", "group:kanban", "message", "sessions_send"];
/** Nothing tells what an MCP tool changes. */
const WRITING = ["write", "memory_save", "group:plugins"];

const LEAD_NOTE =
  "You lead a team, and change no files yourself. Add teammates with team_lead, give them tasks with team_task, " +
  "judge their plans, and finish with the one result. To wait, end your turn: every message wakes you.";
const TEAMMATE_NOTE =
  "Work on your task, challenge and answer the others with team_send, and complete the task with team_task. " +
  "To wait, end your turn: every message wakes you.";

const UNTRIED = { owesAnswers: [], failures: 0, vetoes: 0 };

type Roster = Pick<Team, "members" | "planApproval" | "mayUseAnyAgent">;

export function newLead(agent: AgentConfig): TeamMember {
  refuseHarness(agent);
  return { ...UNTRIED, name: TEAM_LEAD, agentId: agent.id, plan: "not_needed", terms: { instructions: LEAD_NOTE } };
}

/** Throws unless it may join. */
export function newTeammate(config: Config, lead: AgentConfig, roster: Roster, draft: TeammateDraft): TeamMember {
  const name = plainName(draft.name);
  const taken = [...new Set([...RESERVED, ...roster.members.map((member) => member.name)])];
  if (!NAME.test(name) || taken.includes(name)) {
    const rule = `Use up to 32 letters, digits, dashes and underscores, and none of: ${taken.join(", ")}.`;
    throw new RequestError("bad_request", `"${draft.name}" cannot name a teammate. ${rule}`);
  }
  const { maxTeammates } = config.teams;
  if (roster.members.length > maxTeammates)
    throw new RequestError("conflict", `A team has at most ${plural(maxTeammates, "teammate")} (teams.maxTeammates).`);

  const agentId = draft.agentId ? plainName(draft.agentId) : lead.id;
  if (!roster.mayUseAnyAgent && !maySpawn(lead, agentId)) {
    const choices = assigneesOf(config, lead).map(({ id }) => id);
    throw new RequestError(
      "forbidden",
      `"${agentId}" may not join (subagents.allowAgents). Choose from: ${choices.join(", ")}.`,
    );
  }
  const agent = agentNamed(config, agentId);
  refuseHarness(agent);
  const specialist = draft.specialist ? specialistOf(agent, plainName(draft.specialist)) : undefined;
  const notes = [specialist?.instructions, `You are "${name}", a teammate. ${TEAMMATE_NOTE}`, draft.brief];
  return {
    ...UNTRIED,
    name,
    agentId,
    plan: roster.planApproval ? "needed" : "not_needed",
    isReadOnly: specialist?.isReadOnly,
    terms: {
      instructions: notes.filter(Boolean).join("\n\n"),
      model: specialist?.model,
      think: specialist?.think,
      toolRules: [{ deny: ["clarify"] }, ...(specialist?.toolRules ? [specialist.toolRules] : [])],
    },
  };
}

export function awaitsApproval({ plan }: TeamMember): boolean {
  return plan === "needed" || plan === "submitted";
}

/** Only a task gives the right to write. One that names no paths gives all that no other open task names. */
export async function termsFor(tables: Tables, team: Team, member: TeamMember): Promise<RunTerms> {
  const tasks = await tasksOf(tables, team);
  const own = tasks.find(isHeldBy(member))?.task;
  const toolRules = [...team.toolRules, ...(member.terms.toolRules ?? []), { deny: BEYOND_THE_TEAM }];
  if (!own || member.isReadOnly || awaitsApproval(member))
    return { ...member.terms, toolRules: [...toolRules, { deny: WRITING }], ownedPaths: [] };
  if (own.paths.length > 0) return { ...member.terms, toolRules, ownedPaths: own.paths };
  const others = tasks.filter(isOpen).flatMap(({ task }) => task.paths);
  return { ...member.terms, toolRules, forbiddenPaths: others.length > 0 ? others : undefined };
}

/** A turn keeps the rights that it began with, so one that has gained some must make way for the next. */
export async function hasGainedRights(tables: Tables, team: Team, member: TeamMember, had: RunTerms): Promise<boolean> {
  const { ownedPaths } = await termsFor(tables, team, member);
  return ownedPaths?.length !== 0 && JSON.stringify(ownedPaths) !== JSON.stringify(had.ownedPaths);
}

function refuseHarness({ id, harness }: AgentConfig): void {
  if (!harness) return;
  throw new RequestError("bad_request", `"${id}" runs on a harness, which has no team tools. Choose another agent.`);
}

function specialistOf(agent: AgentConfig, role: string): Specialist | undefined {
  try {
    return specialistNamed(agent, role);
  } catch (error) {
    throw error instanceof ToolError ? new RequestError("not_found", error.message) : error;
  }
}
