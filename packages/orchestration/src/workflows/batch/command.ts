import type { ChatCommand, CommandContext } from "@switchyard/runtime";
import { visibleTo } from "../../audiences.ts";
import { startFromChat } from "../chat/command.ts";
import { atDesk } from "../chat/desk-command.ts";
import type { Desk } from "../desk.ts";
import { findWorkflow } from "../reports.ts";

const USAGE = [
  "/batch <change> [repo=<folder>] [merger=<agent>] [check=<command>]",
  "/batch revert <run or branch> <unit> [repo=<folder>] [merger=<agent>]",
].join("\n");

/** A change may itself begin with "revert", so only inputs may follow the unit. */
const REVERT = /^revert\s+(?<target>\S+)(?:\s+(?<unit>[\w-]+))?(?<options>\s+\w+=.*)?$/is;

export function batchCommand(desk: () => Promise<Desk>): ChatCommand {
  return {
    name: "batch",
    description: "Make a large change to a repository, in parallel units",
    argument: "the change, or revert with a run and a unit",
    ...atDesk(desk, obey),
  };
}

async function obey(desk: Desk, context: CommandContext): Promise<string> {
  const words = context.args.trim();
  if (/^(help|revert)?$/i.test(words)) return USAGE;
  const { target, unit, options = "" } = REVERT.exec(words)?.groups ?? {};
  if (target === undefined) return startFromChat(desk, context, "batch", words);
  if (unit === undefined) return USAGE;
  const known = target.toLowerCase().startsWith("batch-") ? `run=${target}` : await inputsOfRun(context, target);
  return startFromChat(desk, context, "batch-revert", `${options} ${known} unit=${unit}`);
}

/** A run knows its repository and its merger. */
async function inputsOfRun({ tx, origin, args }: CommandContext, id: string): Promise<string> {
  const run = await findWorkflow(tx, id, "/workflow", visibleTo(origin.audience));
  const { inputs = {} } = (await tx.workflows.find(run.id)) ?? {};
  const carried = Object.entries(inputs).filter(([name]) => /^(repo|merger)$/.test(name) && !args.includes(`${name}=`));
  return [`run=${run.id}`, ...carried.map(([name, value]) => `${name}="${String(value)}"`)].join(" ");
}
