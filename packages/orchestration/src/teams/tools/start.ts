import { defineTool } from "@switchyard/agent";
import { teamText } from "@switchyard/protocol";
import { limitedTo, type PlaceRule, type RunTool, type ToolContext } from "@switchyard/runtime";
import * as z from "zod";
import { forModel } from "../../refusals.ts";
import { startTeam } from "../people.ts";
import type { Office } from "../room.ts";

/** So that no team starts another. */
const peoplesTurns: PlaceRule = ({ run }) =>
  run.kind === "turn" ? undefined : "is only for a turn that answers a person.";

export function startTool(office: Office): RunTool {
  const tool = defineTool({
    name: "team_start",
    description: "Start a team of agents that share tasks and challenge each other. Its result goes to this chat.",
    input: z.object({ goal: teamText.describe("With all that its lead needs to know") }),
    repeatable: true,
    footprint: { thing: "teams", way: "alone" },
    run: ({ goal }, { run, agent, commit }: ToolContext) =>
      commit(async (tx) => {
        const { id } = await startTeam(office, tx, {
          goal,
          lead: agent,
          origin: run.origin,
          // A model can be talked into things, so it has the agent's list even when an owner speaks.
          mayUseAnyAgent: false,
          toolRules: run.terms.toolRules,
          // Starting another team brings no fresh budget.
          scope: `project:${run.rootId}`,
        });
        return `Started team ${id}. The person can follow it with /team show ${id}.`;
      }).catch(forModel),
  });
  return limitedTo(peoplesTurns, tool);
}
