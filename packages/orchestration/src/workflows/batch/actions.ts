// The steps of the batch workflows that need no model. Each can be cut off anywhere and called again.
import { join } from "node:path";
import { ToolError } from "@switchyard/agent";
import { plainPath, sandboxIfAny, type Services, type ToolContext } from "@switchyard/runtime";
import { Repository, repositoriesIn, workingFolder } from "@switchyard/tools";
import * as z from "zod";
import { baseOf, endedUnitSchema, integrate } from "./integrate.ts";
import { faultsOfPlan, unitSchema } from "./plan.ts";
import { revert } from "./revert.ts";

const place = { repo: z.string(), merger: z.string().default("") };
const step = { ...place, run: z.string(), key: z.string() };
const ended = z.array(endedUnitSchema);

const callSchema = z.discriminatedUnion("action", [
  z.object({ action: z.literal("open"), ...place }),
  z.object({ action: z.literal("check_plan"), units: z.array(unitSchema) }),
  z.object({ action: z.literal("base"), ...place, commit: z.string(), units: ended }),
  z.object({ action: z.literal("merge"), ...step, onto: z.string(), check: z.string(), units: ended }),
  z.object({ action: z.literal("revert"), ...step, unit: z.string() }),
]);

export async function act(services: Services, args: unknown, context: ToolContext): Promise<string> {
  const { data: call, error } = callSchema.safeParse(args);
  if (!call) throw new ToolError(`The arguments of batch are not valid, so it did not run.\n${z.prettifyError(error)}`);
  if (call.action === "check_plan") {
    const faults = faultsOfPlan(call.units);
    if (faults.length > 0) throw new ToolError(faults.join("\n"));
    return "The plan is sound.";
  }

  const { agent, audience, signal } = context;
  const workspace = workingFolder({ workspace: agent.workspace, audience }, ".");
  const repo = call.repo.trim() ? plainPath(call.repo.trim(), workspace) : soleRepository(workspace, context);
  const merger = mergerNamed(call.merger, context);
  const bubblewrap = await sandboxIfAny(agent, services.probeSandbox);
  const repository = new Repository({ workspace, audience, repository: repo, bubblewrap, signal, author: merger });

  if (call.action === "base") return baseOf(repository, call.commit, call.units);
  if (call.action === "merge") return JSON.stringify(await integrate(repository, call));
  if (call.action === "revert") return JSON.stringify(await revert(repository, call));
  await repository.requireMerging();
  return JSON.stringify({ repo: join(".", repo), agent: agent.id, merger, ...(await repository.head()) });
}

function soleRepository(workspace: string, { audience }: ToolContext): string {
  const found = repositoriesIn({ workspace, audience });
  const [only, ...others] = found;
  if (only === undefined) {
    throw new ToolError(
      "There is no git repository in the workspace or its top folders. Clone one there, or name a deeper one with repo=<folder>.",
    );
  }
  if (others.length === 0) return only;
  const choices = found.map((folder) => `repo=${folder || "."}`).join(", ");
  throw new ToolError(`The workspace has several repositories. Name one: ${choices}`);
}

function mergerNamed(name: string, { agent, config }: ToolContext): string {
  const merger = name.trim() === "" ? agent : config.agents.get(name.trim().toLowerCase());
  if (merger) return merger.id;
  throw new ToolError(
    `There is no agent "${name}" to be the merger. Name one of: ${[...config.agents.keys()].join(", ")}.`,
  );
}
