// A team as people see it.
import type { TeamDetail, TeamMemberView, TeamSummary } from "@switchyard/protocol";
import type { Tables, Team, TeamMember } from "@switchyard/store";
import { MAX_REMINDERS } from "./progress.ts";
import { boardOf, sessionOf, spaceOf } from "./room.ts";
import { tasksOf } from "./task-list.ts";

export function summaryOf(team: Team): TeamSummary {
  const { id, goal, status, result, createdAt, endedAt } = team;
  return { id, goal, status, board: boardOf(team), result, createdAt, endedAt };
}

export async function membersOf(tables: Tables, team: Team): Promise<TeamMemberView[]> {
  const seats = await tables.letters.seats({ space: spaceOf(team.id) });
  return team.members.map((member) => {
    const { name, agentId, plan } = member;
    const runId = seats.find((seat) => seat.name === name)?.runId ?? null;
    return { name, agentId, plan, runId, sessionKey: sessionOf(team, member), state: stateOf(member, runId) };
  });
}

export async function detailOf(tables: Tables, team: Team, limit: number): Promise<TeamDetail> {
  const messages = await tables.teams.messages(team.id, limit);
  const ids = messages.map(({ id }) => String(id));
  const letters = await tables.letters.of(spaceOf(team.id), ids);
  return {
    ...summaryOf(team),
    exchanges: team.exchanges,
    members: await membersOf(tables, team),
    tasks: (await tasksOf(tables, team)).map(({ task: { owner = null, paths }, card: { id, title, status } }) => ({
      id,
      title,
      status,
      owner,
      paths,
    })),
    messages: messages.map(({ origin: _origin, ...message }) => ({
      ...message,
      letters: letters
        .filter(({ messageId }) => messageId === String(message.id))
        .map(({ messageId, recipient, attempts, outcome }) => ({ messageId, recipient, attempts, outcome })),
    })),
  };
}

function stateOf({ hasLeft, failures }: TeamMember, runId: string | null): TeamMemberView["state"] {
  if (hasLeft) return "left";
  if (runId !== null) return "working";
  return failures > MAX_REMINDERS ? "failed" : "idle";
}
