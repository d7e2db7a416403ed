// What the shipped batch workflows need beside the engine: their command, and the tool for their git steps.
import { defineTool } from "@switchyard/agent";
import { type Feature, limitedTo, type PlaceRule, type Services, type ToolContext } from "@switchyard/runtime";
import * as z from "zod";
import { lazyDesk } from "../desk.ts";
import type { Engine } from "../engine/pass.ts";
import { batchCommand } from "./command.ts";

const freeSteps: PlaceRule = ({ run: { kind, terms } }) => {
  if (kind !== "step") return "is only for the steps of a workflow.";
  const isHeld = terms.ownedPaths !== undefined || terms.forbiddenPaths !== undefined || terms.folder !== undefined;
  return isHeld ? "is not allowed in a task that is held to certain paths." : undefined;
};

export function batchFeature(services: Services, engine: () => Promise<Engine>): Feature {
  const tool = defineTool({
    name: "batch",
    description: "Checks a batch's plan, and merges and reverts its units.",
    input: z.looseObject({}),
    repeatable: true,
    run: async (args, context: ToolContext) => (await import("./actions.ts")).act(services, args, context),
  });
  const tools = [limitedTo(freeSteps, tool)];
  // No model is ever offered it, so it is not listed among an agent's tools.
  return { commands: [batchCommand(lazyDesk(services, engine))], tools: () => tools, knownTools: () => [] };
}
