import { clip, type GoalDetail } from "@switchyard/protocol";
import { type ChatCommand, type CommandContext, cancelRun, labelOf, shortId } from "@switchyard/runtime";
import type { Run } from "@switchyard/store";
import { isSamePerson, visibleTo } from "../audiences.ts";
import { orRefusal } from "../refusals.ts";
import { detailOf, findGoal } from "./reports.ts";
import { startGoal } from "./start.ts";

/** Each has a budget of its own. */
const MAX_LIVE_GOALS = 5;
const MAX_ENDING_CHARS = 2000;
const USAGE = "/goal <what to reach>\n/goal show <id>\n/goal cancel <id>";

export const goalCommand: ChatCommand = {
  name: "goal",
  description: "Have a goal planned, carried out and verified",
  argument: "The goal, or show or cancel and an id",
  run: (context) => orRefusal(obey(context)),
};

async function obey(context: CommandContext): Promise<string> {
  const { tx, agent, origin, config, isOwner } = context;
  const words = context.args.trim();
  const isVisible = visibleTo(origin.audience);
  const isOwn = (run: Run): boolean => isSamePerson(run.origin, origin);
  const live = (await tx.runs.live()).filter(({ kind }) => kind === "goal");
  if (/^(list|help|show|cancel)?$/i.test(words))
    return [USAGE, ...live.filter(isVisible).map(({ id, label }) => `Under way: ${label} (${shortId(id)})`)].join("\n");

  // A goal may itself begin with one of these verbs, but is then longer than two words.
  const [, verb, given] = /^(show|cancel)\s+(\S+)$/i.exec(words) ?? [];
  if (verb === undefined || given === undefined) {
    if (live.filter(isOwn).length >= MAX_LIVE_GOALS)
      return `You have ${MAX_LIVE_GOALS} goals under way. Wait for one to end, or cancel one. /goal lists them.`;
    const id = shortId(await startGoal(tx, agent, origin, words));
    return `I am planning this goal (${id}), and will tell you how it ends. To follow it: /goal show ${id}`;
  }
  const run = await findGoal(tx, given, "/goal", isVisible);
  if (verb.toLowerCase() === "show") return wordGoal(await detailOf(tx, run));
  if (!isOwner && !isOwn(run)) return "Only an owner, or whoever gave the goal, may cancel it.";
  if (run.endedAt !== null) return `That goal has already ended (${run.status}).`;
  await cancelRun(tx, run, `"${labelOf(origin.sender.name)}" cancelled it.`, { config });
  return "I cancelled the goal. Nothing was undone.";
}

function wordGoal({ id, status, phase, endedAt, plans, state, result, error }: GoalDetail): string {
  return [
    `Goal ${shortId(id)}: ${endedAt === null ? phase : status}`,
    ...plans.map(({ verdict, decision }, index) => `Plan ${index + 1}: ${decision ?? verdict}`),
    `Finished: ${state.completedSteps.join(", ") || "nothing"}`,
    `Open: ${state.pendingSteps.join(", ") || "nothing"}`,
    "",
    clip(result ?? error ?? "", MAX_ENDING_CHARS),
  ]
    .join("\n")
    .trim();
}
