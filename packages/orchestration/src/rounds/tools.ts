// How a participant speaks, and how the lead rules.
import { defineTool, ToolError } from "@switchyard/agent";
import { ROUND_MESSAGE_TYPES } from "@switchyard/protocol";
import { limitedTo, type RunTool, type ToolContext, type Who } from "@switchyard/runtime";
import type { Run, Tables } from "@switchyard/store";
import * as z from "zod";
import { seatOf } from "../mailbox/feature.ts";
import { forModel } from "../refusals.ts";
import { type RoundDesk, roundIdIn, roundIdOf } from "./desk.ts";
import type { Ruling } from "./guard/decide.ts";
import { owedBy } from "./guard/rules.ts";
import { rule, speak } from "./moves.ts";

export const SEND_TOOL = "round_send";
export const MANAGE_TOOL = "round_manage";

const isSeated = ({ run }: Who): boolean => roundIdOf(run) !== undefined;
const isLead = (who: Who): boolean => isSeated(who) && who.run.terms.isLead === true;

export function roundTools(desk: RoundDesk): RunTool[] {
  const onlyFor = (isMeant: (who: Who) => boolean, whom: string, tool: RunTool): RunTool => ({
    ...limitedTo(
      (who) => (isMeant(who) ? undefined : `is only for ${whom} of a round, and not for its children.`),
      tool,
    ),
    isNeededBy: isMeant,
  });
  return [onlyFor(isSeated, "a participant", sendTool(desk)), onlyFor(isLead, "the lead", manageTool(desk))];
}

/** A participant has one voice: that of the turn which holds its seat. */
async function roundOf(tables: Tables, run: Run): Promise<number> {
  const seat = await seatOf(tables, run);
  if (!seat) throw new ToolError("The round did not start this turn, so it cannot speak there. End your turn.");
  return roundIdIn(seat.space);
}

function sendTool(desk: RoundDesk): RunTool {
  return defineTool({
    name: SEND_TOOL,
    description: "Send a formal message in your round. Nothing else that you write reaches anyone.",
    input: z.object({
      // Any text passes, so that the guard refuses and logs a wrong one.
      type: z.string().meta({ enum: [...ROUND_MESSAGE_TYPES] }),
      text: z.string().optional(),
      to: z.string().optional().describe("For a question: the member"),
      replyTo: z.string().optional().describe("For an answer: the question's id"),
    }),
    repeatable: true,
    run: ({ text = "", ...speech }, { run, commit }: ToolContext) =>
      commit(async (tx) => JSON.stringify(await speak(tx, desk, await roundOf(tx, run), run, { ...speech, text }))),
  });
}

function manageTool(desk: RoundDesk): RunTool {
  return defineTool({
    name: MANAGE_TOOL,
    description:
      "Excuse a participant, waive a question or a lost receipt, or abort your round. The final delivery discloses it.",
    input: z.object({
      action: z.enum(["excuse", "waive", "abort"]),
      target: z.string().optional().describe("The participant, or the message's id"),
      reason: z.string(),
    }),
    repeatable: true,
    run: ({ action, target = "", reason }, { run, commit }: ToolContext) =>
      commit(async (tx) => {
        const by = run.agentId;
        const rulings: Record<typeof action, Ruling> = {
          excuse: { kind: "excuse", name: target, by, reason },
          waive: { kind: "waive", messageId: target, by, reason },
          abort: { kind: "close", outcome: "aborted", by, reason },
        };
        const { state } = await rule(tx, desk, await roundOf(tx, run), rulings[action], run.id);
        return JSON.stringify({ status: "accepted", phase: state.phase, youOwe: owedBy(state, by) });
      }).catch(forModel),
  });
}
