// The operator's commands that can refuse a step. Each is a run of its own, under the usual policy and sandbox.
import { MAX_TIMER_MS, RequestError } from "@switchyard/protocol";
import { queueRun, type RunRequest } from "@switchyard/runtime";
import type { Run, TeamMember } from "@switchyard/store";
import type { Room } from "./room.ts";

/** Only a command that has ended gives a verdict. Its own time limit still holds. */
const NEVER_YIELD_MS = MAX_TIMER_MS;

export interface Check {
  name: "taskCreated" | "taskCompleted" | "teammateIdle";
  member: TeamMember;
  /** The member's turn, whose limits on paths the command has too. */
  turn: Run;
  env?: Record<string, string>;
}

/** False while the call must wait, after which it is made again. Throws the feedback of a check that refuses. */
export async function hasPassed(room: Room, check: Check, callId: string): Promise<boolean> {
  const { tx, config } = room;
  if (config.teams.checks[check.name] === undefined) return true;
  const run = (await tx.runs.tree(check.turn.rootId)).find(({ terms }) => terms.awaitedBy === callId);
  if (!run) await queueRun(tx, { parent: check.turn }, await requestFor(room, check, callId));
  if (!run || run.endedAt === null) return false;
  if (run.status === "succeeded") return true;
  throw new RequestError("forbidden", `The check ${check.name} refused this:\n${run.error}`);
}

/** The turn has ended, so this run begins a tree of its own. Gives its id. */
export async function startIdleCheck(room: Room, member: TeamMember, turn: Run): Promise<string> {
  const request = await requestFor(room, { name: "teammateIdle", member, turn });
  return queueRun(room.tx, { origin: turn.origin }, { ...request, allowances: [room.team.project] });
}

async function requestFor({ tx, config, team }: Room, check: Check, awaitedBy?: string): Promise<RunRequest> {
  const { name, member, turn } = check;
  const { agentId, sessionKey: parentKey, origin, terms } = turn;
  const label = `Check ${name} of team ${team.id}`;
  const sessionKey = `${parentKey}:check:${turn.id}:${awaitedBy ?? "idle"}`;
  await tx.sessionsOf(agentId).open({ key: sessionKey, label, parentKey, rootKey: parentKey }, origin.audience);
  const env = { TEAM_ID: String(team.id), TEAM_MEMBER: member.name, ...check.env };
  const call = { name: "exec", args: { command: config.teams.checks[name], env, yieldMs: NEVER_YIELD_MS } };
  return {
    kind: "step",
    agentId,
    agent: config.agents.get(agentId),
    sessionKey,
    label,
    terms: {
      awaitedBy,
      call,
      toolRules: team.toolRules,
      ownedPaths: terms.ownedPaths,
      forbiddenPaths: terms.forbiddenPaths,
    },
  };
}
