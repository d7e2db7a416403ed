// A person's hand on the conversation's background runs, under the same rules as the agent's own tools.
import { ToolError } from "@switchyard/agent";
import { plural } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { handOf, refuseStranger, refuseTooLong, replyOf, seesSteps, stepLines, stopFromChat } from "../control/chat.ts";
import { steerRun } from "../control/direct.ts";
import { latestSteps } from "../control/peek.ts";
import { endRun } from "../runs/end-run.ts";
import { framed, labelOf, outcomeOf } from "../runs/framing.ts";
import { queueTurn } from "../runs/queue-run.ts";
import { openConversation } from "../runs/turns.ts";
import { ownBackgroundRuns } from "../tools/background.ts";
import { refusalOf } from "../tools/permission.ts";
import { sessionsSpawn, spawnChild } from "../tools/sessions-spawn.ts";
import { type ChatCommand, type CommandContext, firstWord } from "./command.ts";

const MAX_LISTED = 20;
const LOG_ENTRIES = 10;

const USAGE = [
  "/subagents list",
  "/subagents spawn [agent] <task>",
  "/subagents log <number>",
  "/subagents steer <number> <message>",
  "/subagents kill <number | all>",
].join("\n");

type Action = (context: CommandContext, rest: string, runs: Run[]) => Promise<string>;

const ACTIONS = new Map<string, Action>(Object.entries({ list, spawn, log, steer, kill }));

export const subagents: ChatCommand = {
  name: "subagents",
  description: "List, spawn, log, steer or kill background tasks",
  argument: "list, spawn <task>, log <n>, steer <n> <message> or kill <n>",
  async run(context) {
    const { tx, origin } = context;
    const [name, rest] = firstWord(context.args);
    const action = ACTIONS.get(name.toLowerCase() || "list");
    if (!action) return USAGE;
    // Numbered from the oldest, so that a number keeps its meaning while tasks are added.
    const runs = await ownBackgroundRuns(tx, origin.sessionKey, origin.audience);
    return action(
      context,
      rest,
      runs.toSorted((a, b) => a.jobId - b.jobId),
    );
  },
};

function runNamed(runs: Run[], name: string): Run {
  const byNumber = /^#?\d+$/.test(name) ? runs[Number(name.replace("#", "")) - 1] : undefined;
  const run = byNumber ?? runs.findLast((other) => other.id === name || other.label === name);
  if (run) return run;
  throw new ToolError("There is no such task here. Give its number from /subagents list.");
}

async function list(_context: CommandContext, _rest: string, runs: Run[]): Promise<string> {
  const lines = runs.map((run, index) => `${index + 1}. ${run.label}: ${run.status} (${run.agentId}, ${run.id})`);
  return (
    lines.slice(-MAX_LISTED).join("\n") || "There are no background tasks. Start one with /subagents spawn <task>."
  );
}

async function spawn({ tx, agent, origin, config }: CommandContext, rest: string): Promise<string> {
  const [word, afterWord] = firstWord(rest);
  const isAgent = afterWord !== "" && config.agents.has(word.toLowerCase());
  const [agentId, task] = isAgent ? [word.toLowerCase(), afterWord] : [agent.id, rest];
  if (!task) return USAGE;
  const refusal = refusalOf(sessionsSpawn, { run: { kind: "turn", depth: 0, origin, terms: {} }, agent, config });
  if (refusal) return refusal;

  // The child needs a parent to carry its tree's budget and be woken, so the command stands as a turn that is over.
  await openConversation(tx, agent.id, origin);
  const run = await tx.runs.get(await queueTurn(tx, agent, origin, "/subagents spawn", framed("Command", task)));
  try {
    const { runId } = await spawnChild(tx, { run, agent, config, audience: origin.audience }, { task, agentId });
    return `Started "${labelOf(task)}" (${runId}). Its result will come here.`;
  } finally {
    await endRun(tx, run.id, { status: "succeeded", result: "", error: null }, { config, quiet: true });
  }
}

async function log(context: CommandContext, rest: string, runs: Run[]): Promise<string> {
  const run = runNamed(runs, rest);
  const steps = seesSteps(context, run) ? stepLines(await latestSteps(context.tx, run, { steps: LOG_ENTRIES })) : [];
  const outcome = run.endedAt && (run.status !== "succeeded" || steps.length === 0) ? [outcomeOf(run)] : [];
  return [`"${run.label}": ${run.status}, after ${plural(run.steps, "step")}.`, ...steps, ...outcome].join("\n\n");
}

async function steer(context: CommandContext, rest: string, runs: Run[]): Promise<string> {
  const [name, text] = firstWord(rest);
  if (!text) return USAGE;
  const run = runNamed(runs, name);
  refuseTooLong(text);
  refuseStranger(context, run, "steer it");
  return replyOf(steerRun(handOf(context), run, text));
}

async function kill(context: CommandContext, rest: string, runs: Run[]): Promise<string> {
  let count = 0;
  for (const run of rest.toLowerCase() === "all" ? runs : [runNamed(runs, rest)]) {
    count += await stopFromChat(context, run, true);
  }
  return count > 0 ? `Stopped ${plural(count, "task")}.` : "Nothing of that is running.";
}
