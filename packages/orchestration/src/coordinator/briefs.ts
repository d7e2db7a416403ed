// What the planner, the verifier and a reviewer are told.
import { clip, type TaskRequest } from "@switchyard/protocol";
import type { Goal, Plan } from "@switchyard/store";
import * as z from "zod";
import { asText } from "../workflows/expressions.ts";
import type { Blackboard } from "./blackboard.ts";
import { PLAN_KEYS, proposalSchema } from "./gate.ts";
import { mayUse, type Starter, usableAgents } from "./rights.ts";

export type Brief = Pick<TaskRequest, "payload" | "outputFormat" | "material" | "feedback">;

export const verdictSchema = z.object({ pass: z.boolean(), missing: z.string().nullish() });

const SHOWN_OUTPUT_CHARS = 2000;
const NAMED_TOOLS = ["read", "web_search", "web_fetch", "write", "exec"];

const EXAMPLE = {
  steps: [
    {
      id: "find",
      capability: "research",
      prompt: "Find evidence for this: ${{ inputs.goal }}",
      allowed: ["read", "network"],
      outputSchema: { type: "object", properties: { evidence: { type: "array" } }, required: ["evidence"] },
      rules: [{ check: "size(output.evidence) > 0", message: "Give at least one piece of evidence." }],
    },
    { id: "write", needs: ["find"], prompt: "Write a summary, and add no facts: ${{ steps.find.output }}" },
  ],
  confidence: 0.9,
  risk: "low",
};

const FORMAT = `A step has an id, and a prompt for an agent or else a tool with args. Its only keys: ${PLAN_KEYS.join(", ")}.
- needs: the steps that come first. An agent sees only its prompt, so put their outputs in it.
- agent or capability: who gets the prompt. as: whose tool it is.
- allowed: any of read, network, run, write. Default read. run, write and tools with effects wait for a person.
- forEach: an expression for a list of at most maxItems. The step runs for each \${{ item }}.
- outputSchema, rules (in CEL) and critic ({"prompt"}) check an output. confirms: its fields that no later step may contradict.
The last step's output is what the person gets. Give your confidence from 0 to 1, and the risk. An example:
${JSON.stringify(EXAMPLE)}`;

export function plannerBrief(goal: Goal, starter: Starter, board: Blackboard): Brief {
  const agents = usableAgents(starter).map((agent) => {
    const tools = NAMED_TOOLS.filter((tool) => mayUse(starter, agent, tool));
    const abilities = `Capabilities: ${agent.capabilities.join(", ") || "none"}. Tools: ${tools.join(", ") || "none"}.`;
    return [`- ${agent.id}:`, agent.description, abilities].filter(Boolean).join(" ");
  });
  return {
    payload: `Plan the fewest steps that reach the goal below. Do not do the work.\n\nThe goal: ${goal.text}`,
    material: `The agents:\n${agents.join("\n")}\n\n${FORMAT}`,
    feedback: feedbackOn(goal.plans, board),
    outputFormat: z.toJSONSchema(proposalSchema, { io: "input" }),
  };
}

function feedbackOn(plans: readonly Plan[], board: Blackboard): string | undefined {
  const last = plans.at(-1);
  if (!last) return undefined;
  const tried = plans.findLast(({ shortfall }) => shortfall !== undefined);
  const finished = [...board.values()]
    .filter(({ unit }) => unit.status === "succeeded")
    .map(({ unit }) => `- ${unit.key}: ${clip(asText(unit.output), SHOWN_OUTPUT_CHARS)}`);
  return [
    tried && `This plan was carried out: ${asText(tried.proposal)}\nIt fell short: ${tried.shortfall}`,
    finished.length > 0 &&
      `These steps are finished. Keep one unchanged, with all that it needs, and it is not run again:\n${finished.join("\n")}`,
    last.verdict === "refused" && `This plan was refused: ${asText(last.proposal)}\n${listed(last.reasons)}`,
    "Give a whole new plan.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function verifierBrief(goal: Goal, result: string, board: Blackboard): Brief {
  const steps = (goal.plans.at(-1)?.checked?.definition.steps ?? []).map(
    ({ id }) => `- ${id}: ${clip(asText(board.get(id)?.unit.output), SHOWN_OUTPUT_CHARS)}`,
  );
  return {
    payload: `Verify that the result reaches the goal, and do not mend it. If not, say what is missing.\n\nThe goal: ${goal.text}`,
    material: `The steps gave:\n${steps.join("\n")}\n\nThe result:\n${result}`,
    outputFormat: z.toJSONSchema(verdictSchema, { io: "input" }),
  };
}

/** The plan comes last and whole, as JSON, so that nothing in it can pass for the gateway's words. */
export function reviewText(goal: Goal, { proposal, reasons, carried }: Plan): string {
  const kept = carried.length > 0 ? `\nAlready finished: ${carried.join(", ")}.` : "";
  return [
    `Approve to carry out this plan, or deny to end the goal. It waits because:\n${listed(reasons)}${kept}`,
    JSON.stringify({ goal: goal.text, steps: proposalSchema.parse(proposal).steps }, null, 2),
  ].join("\n\n");
}

export function listed(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}
