// Teams of agents.
import { count, flag, name, seconds, section } from "./fields.ts";

export const teamsSchema = section({
  tool: flag.describe("Whether an agent may start a team itself, with team_start. Default false."),
  maxTeammates: count.describe("Teammates of one team, beside its lead. Default 8."),
  maxLive: count.describe("Unfinished teams of one person or group. Default 3."),
  maxExchanges: count.describe("Messages between members before a person must write. Default 100."),
  planApproval: flag.describe("Whether a teammate is read-only until the lead accepts its plan. Default true."),
  receiptSeconds: seconds.describe("How long a message may stay unread before it is sent again. Default 120."),
  checks: section({
    taskCreated: name.describe("A command that refuses a new task by failing."),
    taskCompleted: name.describe("A command that refuses a completion by failing."),
    teammateIdle: name.describe("A command that sends an idle teammate back to work by failing."),
  }),
});
