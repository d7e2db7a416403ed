import { defineTool } from "@switchyard/agent";
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import { limitedTo, type PlaceRule, type RunTool, type ToolContext, tellChat } from "@switchyard/runtime";
import type { Allowance, Transaction } from "@switchyard/store";
import * as z from "zod";
import { forModel } from "../../refusals.ts";
import { type RoundDesk, roundNamed, spaceOf } from "../desk.ts";
import { beginRound, type Wish } from "./begin.ts";

/** The operator's turn that started the round. */
const ASKED_IN = "asked-in";

/** So that no round starts another. */
const peoplesTurns: PlaceRule = ({ run }) =>
  run.depth === 0 && run.kind === "turn" ? undefined : "is only for a turn that answers a person.";

export function roundTool(desk: RoundDesk): RunTool {
  const tool = defineTool({
    name: "round",
    description: "Start a round, in which agents question each other and give one answer. It goes to this chat.",
    input: z.object({
      topic: z.string().describe("With all that they need to know"),
      members: z.array(z.string()).describe("Agent ids"),
      lead: z.string().optional().describe("By default you"),
      assistant: z.string().optional(),
      forecast: z.boolean().optional().describe("Keep hypotheses with weights"),
      carriedFrom: z.number().optional().describe("A closed forecast to go on from"),
    }),
    repeatable: true,
    footprint: { thing: "rounds", way: "alone" },
    run({ carriedFrom, ...rest }, context: ToolContext) {
      // A model that fills in every field writes 0 for none.
      const wish = { ...rest, carriedFrom: carriedFrom || undefined };
      return context.commit((tx) => start(tx, desk, wish, context)).catch(forModel);
    },
  });
  return limitedTo(peoplesTurns, tool);
}

/** The operator's conversations have no outbox, so a round that closes cannot post to them. */
export async function deliverToOperator(tx: Transaction, roundId: number): Promise<void> {
  const runId = await tx.marks.get(spaceOf(roundId), ASKED_IN);
  if (runId === undefined) return;
  const { result } = await roundNamed(tx, roundId);
  if (result) await tellChat(tx, await tx.runs.get(runId), "answer", result);
}

async function start(tx: Transaction, desk: RoundDesk, wish: Wish, { run, agent }: ToolContext): Promise<string> {
  const { origin, terms, rootId } = run;
  // Starting another round brings no fresh budget.
  const project: Allowance = { kind: "project", scope: `project:${rootId}`, limit: agent.budget.project };
  // A model can be talked into things, so it has the agent's list even when an owner speaks.
  const starter = { agent, isOwner: false };
  const { id } = await beginRound(tx, desk, wish, starter, { origin, toolRules: terms.toolRules, project });
  if (origin.address.channel === ADMIN_CHANNEL) await tx.marks.set(spaceOf(id), { [ASKED_IN]: run.id });
  return `Started round ${id}. Its answer goes to this chat by itself, so do not wait for it.`;
}
