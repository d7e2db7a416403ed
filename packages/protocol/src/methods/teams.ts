import * as z from "zod";
import { identifier } from "../identifier.ts";
import { teamDetailSchema, teammateDraftSchema, teamSummarySchema, teamText } from "../team.ts";
import { TEAM_LEAD } from "../team-terms.ts";
import { type Declarations, limit, numberedPage } from "./declare.ts";

const id = z.int().min(1);

export const teamMethods = {
  "teams.list": {
    summary: "Teams, newest first.",
    access: "read",
    params: z.strictObject(numberedPage),
    result: z.array(teamSummarySchema),
  },
  "teams.get": {
    summary: "One team with its members, its tasks and its latest `limit` messages, oldest first.",
    access: "read",
    params: z.strictObject({ id, limit }),
    result: teamDetailSchema,
  },
  "teams.start": {
    summary: "Starts a team. Its lead can add further teammates.",
    access: "change",
    unaudited: ["goal", "teammates"],
    params: z.strictObject({
      goal: teamText,
      agentId: identifier.optional().describe("The lead. By default the default agent."),
      teammates: z.array(teammateDraftSchema).max(100).default([]),
      planApproval: z.boolean().optional().describe("By default `teams.planApproval`."),
    }),
    result: teamSummarySchema,
  },
  "teams.say": {
    summary: "Writes to a member as a person, which resets the limit on exchanges. Its answer is among the messages.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, to: z.string().max(100).default(TEAM_LEAD), text: teamText }),
    result: z.object({ messageId: z.number() }),
  },
  "teams.stop": {
    summary: "Ends a team, cancels its turns and archives its unfinished tasks.",
    access: "change",
    params: z.strictObject({ id }),
    result: teamSummarySchema,
  },
} as const satisfies Declarations;
