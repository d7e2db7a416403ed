import { cancelRun, type ChatCommand, type CommandContext, firstWord, labelOf, shortId } from "@switchyard/runtime";
import type { Run } from "@switchyard/store";
import { isSamePerson, visibleTo } from "../../audiences.ts";
import type { Desk } from "../desk.ts";
import { abort } from "../engine/control.ts";
import { Pass } from "../engine/pass.ts";
import { detailOf, findWorkflow } from "../reports.ts";
import { signalOne } from "../signals.ts";
import { checkedFor, startableBy, startChecked } from "../starts.ts";
import { atDesk } from "./desk-command.ts";
import { typedInputs } from "./typed-inputs.ts";
import { wordFile, wordRun } from "./views.ts";

const USAGE = [
  "/workflow lists the workflows, and those under way.",
  "/workflow run <name> [input=value]…",
  "/workflow show <id>",
  "/workflow signal <id> <event> [payload]",
  "/workflow cancel <id> [undo]",
].join("\n");

export function workflowCommand(desk: () => Promise<Desk>): ChatCommand {
  return {
    name: "workflow",
    description: "List, run, follow and cancel workflows",
    argument: "run, show, signal or cancel, and a name or id",
    ...atDesk(desk, obey),
  };
}

async function obey(desk: Desk, context: CommandContext): Promise<string> {
  const [written, afterVerb] = firstWord(context.args);
  const [subject, rest] = firstWord(afterVerb);
  const verb = written.toLowerCase();
  if (verb === "" || verb === "list") return list(desk, context);
  if (subject === "" || !["run", "show", "signal", "cancel"].includes(verb)) return USAGE;
  if (verb === "run") return startFromChat(desk, context, subject, rest);

  const { tx, origin, isOwner } = context;
  const run = await findWorkflow(tx, subject, "/workflow", visibleTo(origin.audience));
  if (verb === "show") return wordRun(await detailOf(tx, run));
  if (!isOwner && !isSamePerson(run.origin, origin))
    return `Only an owner, or whoever started it, may ${verb} this workflow.`;
  return verb === "signal" ? signal(desk, context, run, rest) : cancel(desk, context, run, rest.toLowerCase());
}

/** Gives the reply. Throws a `RequestError` for a workflow that cannot be started. */
export async function startFromChat(desk: Desk, context: CommandContext, name: string, words: string): Promise<string> {
  const { tx, config, agent, origin } = context;
  const checked = checkedFor(desk.library(), context, name);
  const inputs = typedInputs(checked.definition, words);
  const id = shortId(await startChecked(tx, config, checked, inputs, { agent, origin }));
  return `I started ${checked.definition.name} (${id}), and will tell you how it ends. To follow it: /workflow show ${id}`;
}

async function list(desk: Desk, context: CommandContext): Promise<string> {
  const { tx, agent, origin } = context;
  const library = desk.library();
  const files = startableBy(library, context).map((entry) => wordFile(library.describe(entry, agent)));
  const live = (await tx.runs.live()).filter((run) => run.kind === "workflow").filter(visibleTo(origin.audience));
  return [
    ...(files.length > 0
      ? ["To start one: /workflow run <name>", ...files]
      : ["There is no workflow that you may start."]),
    ...(live.length > 0 ? ["", "Under way:", ...live.map(({ id, label }) => `${label} (${shortId(id)})`)] : []),
  ].join("\n");
}

async function signal({ engine }: Desk, { tx }: CommandContext, run: Run, words: string): Promise<string> {
  const [event, text] = firstWord(words);
  if (event === "") return USAGE;
  await signalOne(engine, tx, run, { event, payload: jsonOrText(text) });
  return `${run.label} has the event "${event}".`;
}

async function cancel({ engine }: Desk, context: CommandContext, run: Run, option: string): Promise<string> {
  const { tx, config, origin } = context;
  const by = `"${labelOf(origin.sender.name)}"`;
  if (!/^((--|—)?undo)?$/.test(option)) return USAGE;
  if (run.endedAt !== null) return `${run.label} has already ended (${run.status}).`;
  const pass = option === "" ? undefined : await Pass.open(engine, tx, run.id);
  if (pass) await abort(pass, by);
  else await cancelRun(tx, run, `${by} cancelled it.`, { config });
  return pass ? `${run.label} is stopping, and undoes its steps.` : `I cancelled ${run.label}. Nothing was undone.`;
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text || "null") as unknown;
  } catch {
    return text;
  }
}
