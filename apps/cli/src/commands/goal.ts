import {
  clip,
  type GoalDetail,
  type MethodInput,
  type PlanView,
  type RunStatus,
  runStatusSchema,
} from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { type Client, callGateway, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { ago, note, oneLine, print, printJson, table } from "../output.ts";
import { noteIfFull } from "../paging.ts";
import { waitFor, type Work } from "../run/wait.ts";

const DEFAULT_LIMIT = 20;
const LISTED_GOAL_CHARS = 60;

export function define(command: Command): void {
  subcommand(command, "run", "Have a goal planned, carried out and verified")
    .argument("<goal...>", "what is to be reached")
    .option("--agent <id>", "the agent that plans and verifies")
    .option("--wait", "show its progress until it ends")
    .action(run);
  subcommand(command, "show", "Show a goal's plans and steps")
    .argument("<id>", "the goal's id, or its end")
    .action(show);
  subcommand(command, "list", "List the goals, newest first")
    .addOption(new Option("--status <status>", "only those with this status").choices(runStatusSchema.options))
    .option("--limit <count>", "the most to show", positiveInteger, DEFAULT_LIMIT)
    .action(list);

  addExamples(
    command,
    'switchyard goal run "Compare PostgreSQL and MySQL for writes" --wait',
    "switchyard goal show 3fa9c1",
    "switchyard goal list --status running",
  );
}

async function run(
  words: string[],
  { agent, wait, json }: JsonOption & { agent?: string; wait?: boolean },
): Promise<void> {
  const request = { goal: words.join(" "), agentId: agent };
  if (!wait) {
    const started = await callGateway("goals.run", request);
    if (json) return printJson(started);
    print(started.id);
    return note(`To follow it: ${commandLine("goal", "show", started.id)}`);
  }
  const goal = await withGateway((client) => waitFor(client, goalWork(client, request)));
  if (json) printJson(goal);
  if (goal.status !== "succeeded") {
    note(`The goal ${goal.status === "failed" ? "was not reached" : "was cancelled"}: ${goal.error}`);
    process.exitCode = EXIT.failed;
  } else if (!json) print(goal.result ?? "");
}

function goalWork(client: Client, request: MethodInput<"goals.run">): Work<GoalDetail> {
  const told = new Set<string>();
  return {
    noun: "goal",
    begin: () => client.call("goals.run", request),
    isProgress: (event, isOwn) => event === "workflow.changed" || (event === "run.waiting" && isOwn),
    async look(id) {
      const goal = await client.call("goals.get", { id });
      const finished = goal.state.completedSteps.map((step) => `${step}: finished`);
      for (const line of [...goal.plans.flatMap(planLines), ...finished].filter((each) => !told.has(each))) {
        told.add(line);
        note(line);
      }
      return goal;
    },
  };
}

function planLines({ verdict, reasons, decision, workflowId, carried, shortfall }: PlanView, index: number): string[] {
  return [
    [`${verdict}.`, ...reasons].join(" "),
    decision,
    carried.length > 0 && `keeps ${carried.join(", ")}`,
    workflowId && `is the workflow ${workflowId}`,
    shortfall && `fell short: ${shortfall}`,
  ].flatMap((words) => (words ? oneLine(`Plan ${index + 1}: ${words}`) : []));
}

async function show(id: string, { json }: JsonOption): Promise<void> {
  const goal = await callGateway("goals.get", { id });
  if (json) return printJson(goal);
  const { completedSteps, pendingSteps } = goal.state;
  const lines = [
    `${goal.id}: ${goal.endedAt === null ? goal.phase : goal.status}`,
    goal.goal,
    "",
    ...goal.plans.flatMap(planLines),
    `Finished: ${completedSteps.join(", ") || "nothing"}`,
    `Open: ${pendingSteps.join(", ") || "nothing"}`,
    "",
    goal.result ?? goal.error ?? "",
  ];
  print(lines.join("\n").trimEnd());
}

async function list({ status, limit, json }: JsonOption & { status?: RunStatus; limit: number }): Promise<void> {
  const goals = await callGateway("goals.list", { status, limit });
  noteIfFull(goals, limit);
  if (json) return printJson(goals);
  if (goals.length === 0) return note(`There is no such goal. To give one: ${commandLine("goal", "run", "GOAL")}`);
  const rows = goals.map((goal) => [
    goal.id,
    goal.endedAt === null ? goal.phase : goal.status,
    ago(goal.createdAt, Date.now()),
    clip(oneLine(goal.goal), LISTED_GOAL_CHARS),
  ]);
  print(table([["ID", "STATE", "BEGUN", "GOAL"], ...rows]).join("\n"));
}
