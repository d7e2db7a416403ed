import type { Audience, TeamMemberView, TeamMessage, TeamSummary, ToolRules } from "@switchyard/protocol";
import { Table } from "../database.ts";
import type { Allowance, Origin, RunTerms } from "./run-terms.ts";

export interface TeamMember extends Pick<TeamMemberView, "name" | "agentId" | "plan"> {
  /** What its brief and its specialist give each of its turns. */
  terms: Pick<RunTerms, "instructions" | "model" | "think" | "toolRules">;
  isReadOnly?: boolean;
  hasLeft?: boolean;
  isAskedToLeave?: boolean;
  /** Whether it has written to another member in its latest turn. */
  hasSpoken?: boolean;
  /** The messages of people that it has read and not yet answered. */
  owesAnswers: number[];
  /** Turns that failed in a row. */
  failures: number;
  /** Times in a row that the idle check has sent it back. */
  vetoes: number;
  idleCheckRunId?: string;
}

/** What a team knows of a task beyond its card. */
export interface TeamTask {
  cardId: number;
  paths: string[];
  owner?: string;
  /** Its owner holds it for as long as this is the card's attempt. */
  attemptId?: number;
  reminders: number;
  isOffered?: boolean;
}

export interface Team extends Omit<TeamSummary, "board"> {
  /** Who started it. Every turn has that sender's rights. */
  origin: Origin;
  project: Allowance;
  /** What bound the run that started it. */
  toolRules: ToolRules[];
  mayUseAnyAgent: boolean;
  planApproval: boolean;
  members: TeamMember[];
  tasks: TeamTask[];
  exchanges: number;
  /** Times in a row that the lead was told that everyone is idle. */
  nudges: number;
  hasTimer: boolean;
}

export interface StoredTeamMessage extends TeamMessage {
  /** Where the person wrote it. */
  origin?: Origin;
}

export class Teams extends Table {
  async add(team: Omit<Team, "id">): Promise<Team> {
    const insert = this.db.insertInto("teams").values(columnsOf(team));
    const { id } = await insert.returning("id").executeTakeFirstOrThrow();
    return { ...team, id };
  }

  async save({ id, ...team }: Team): Promise<void> {
    await this.db.updateTable("teams").set(columnsOf(team)).where("id", "=", id).execute();
  }

  async find(id: number): Promise<Team | undefined> {
    const row = await this.db.selectFrom("teams").selectAll().where("id", "=", id).executeTakeFirst();
    return row && { ...(JSON.parse(row.body) as Team), id };
  }

  /** Newest first. */
  async list(filter: { audience?: Audience; liveOnly?: boolean; before?: number; limit: number }): Promise<Team[]> {
    let query = this.db.selectFrom("teams").selectAll();
    if (filter.audience) query = query.where("audience", "=", keyOf(filter.audience));
    if (filter.liveOnly) query = query.where("is_live", "=", 1);
    if (filter.before !== undefined) query = query.where("id", "<", filter.before);
    const rows = await query.orderBy("id", "desc").limit(filter.limit).execute();
    return rows.map(({ id, body }) => ({ ...(JSON.parse(body) as Team), id }));
  }

  /** Gives its id. */
  async addMessage(teamId: number, message: Omit<StoredTeamMessage, "id">): Promise<number> {
    const insert = this.db.insertInto("team_messages").values({ team_id: teamId, body: JSON.stringify(message) });
    return (await insert.returning("id").executeTakeFirstOrThrow()).id;
  }

  async message(id: number): Promise<StoredTeamMessage> {
    const row = await this.db.selectFrom("team_messages").select("body").where("id", "=", id).executeTakeFirstOrThrow();
    return { ...(JSON.parse(row.body) as StoredTeamMessage), id };
  }

  /** The latest, oldest first. */
  async messages(teamId: number, limit: number): Promise<StoredTeamMessage[]> {
    const query = this.db.selectFrom("team_messages").selectAll().where("team_id", "=", teamId);
    const rows = await query.orderBy("id", "desc").limit(limit).execute();
    return rows.map(({ id, body }) => ({ ...(JSON.parse(body) as StoredTeamMessage), id })).reverse();
  }
}

function columnsOf(team: Omit<Team, "id">): { audience: string; is_live: number; body: string } {
  return { audience: keyOf(team.origin.audience), is_live: Number(team.endedAt === null), body: JSON.stringify(team) };
}

function keyOf({ kind, id }: Audience): string {
  return `${kind}:${id}`;
}
