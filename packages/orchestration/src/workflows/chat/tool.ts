import { defineTool, ToolError } from "@switchyard/agent";
import { inheritedTerms, limitedTo, type PlaceRule, type RunTool, type ToolContext } from "@switchyard/runtime";
import type { Allowance, Transaction } from "@switchyard/store";
import * as z from "zod";
import { visibleTo } from "../../audiences.ts";
import { forModel } from "../../refusals.ts";
import type { Desk } from "../desk.ts";
import { detailOf, findWorkflow } from "../reports.ts";
import { checkedFor, startableBy, startChecked } from "../starts.ts";
import { wordFile, wordRun } from "./views.ts";

const input = z.object({
  action: z.enum(["list", "run", "show"]),
  name: z.string().optional(),
  inputs: z.record(z.string(), z.unknown()).optional(),
  id: z.string().optional(),
});

/** A workflow's own steps call another by the key `workflow`, where circles are found beforehand. */
const outermostRuns: PlaceRule = ({ run }) =>
  run.depth > 0 || run.terms.isLeaf || run.kind === "step" ? "is not allowed in background work." : undefined;

export function workflowTool(lazyDesk: () => Promise<Desk>): RunTool {
  const tool = defineTool({
    name: "workflow",
    description:
      "Fixed workflows. list gives their names and inputs, run starts one in the background, show takes its id.",
    input,
    repeatable: true,
    footprint: { thing: "workflows", way: "alone" },
    async run(args, context: ToolContext) {
      const desk = await lazyDesk();
      return context.commit((tx) => act(desk, tx, args, context)).catch(forModel);
    },
  });
  return limitedTo(outermostRuns, tool);
}

async function act(desk: Desk, tx: Transaction, args: z.output<typeof input>, context: ToolContext): Promise<string> {
  const { action, name, id, inputs = {} } = args;
  const { run, agent, config, audience } = context;
  const library = desk.library();
  // A model can be talked into things, so it has the agent's list even when an owner speaks.
  const starter = { agent, isOwner: false };
  if (action === "list") {
    const files = startableBy(library, starter).map((entry) => wordFile(library.describe(entry, agent)));
    return files.join("\n") || "There is no workflow that you may start.";
  }
  if (action === "show") {
    if (id === undefined) throw new ToolError("show needs the id that run gave.");
    return wordRun(await detailOf(tx, await findWorkflow(tx, id, "A person's /workflow", visibleTo(audience))));
  }
  if (name === undefined) throw new ToolError("run needs a name. The action list shows them.");
  const checked = checkedFor(library, starter, name);
  const terms = inheritedTerms(context, config.agents.get(checked.definition.agent ?? agent.id) ?? agent);
  const options = { parent: run, agent, terms, allowances: projectOf(context) };
  const runId = await startChecked(tx, config, checked, inputs, options);
  return `Started ${checked.definition.name} as ${runId}. Its result comes to you as a message, so do not poll.`;
}

/** One for the whole tree, so that starting another workflow brings no fresh budget. */
function projectOf({ run, agent }: ToolContext): Allowance[] {
  const isBounded = run.origin.source !== undefined || run.allowances.some(({ kind }) => kind === "project");
  return isBounded
    ? run.allowances
    : [{ kind: "project", scope: `project:${run.rootId}`, limit: agent.budget.project }];
}
