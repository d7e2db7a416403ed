import { plural, type RunStatus, runStatusSchema } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { callGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson } from "../output.ts";
import { noteIfFull } from "../paging.ts";
import { assignment, choiceOf, valueOf } from "../workflow/arguments.ts";
import { setGoing, type WaitOptions } from "../workflow/following.ts";
import { fileTable, runReport, runTable, stepReport } from "../workflow/report.ts";

const DEFAULT_LIMIT = 20;
const CHOICE = "a file, or the name of a workflow in the home";

export function define(command: Command): void {
  const onOne = (name: string, description: string): Command =>
    subcommand(command, name, description).argument("<id>", "the id of the workflow's run, or its end");
  const waiting = (subject: Command): Command => subject.option("--wait", "show its progress until it ends");
  const withAgent = (subject: Command): Command => subject.option("--agent <id>", "its agent, unless it names one");

  withAgent(waiting(subcommand(command, "run", "Check a workflow and start it")))
    .argument("<workflow>", CHOICE)
    .option("--input <name=value>", "an input, as JSON if it is a list or an object; may be repeated", assignment)
    .action(run);
  withAgent(subcommand(command, "check", "Find a workflow's faults, and start nothing"))
    .argument("[workflow]", `${CHOICE}; by default all of those`)
    .action(check);
  subcommand(command, "files", "List the workflows that can be started by name").action(files);
  subcommand(command, "list", "List the runs of workflows, newest first")
    .addOption(new Option("--status <status>", "only those with this status").choices(runStatusSchema.options))
    .option("--limit <count>", "the most to show", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  onOne("show", "Show a run's steps, or one of them in full").argument("[step]", "a step's id").action(show);
  waiting(onOne("rerun", "Do a step anew, with all that is built on it"))
    .argument("<step>", "the step's id")
    .action((id: string, step: string, options: WaitOptions) =>
      setGoing((client) => client.call("workflows.rerun", { id, step }), options),
    );
  waiting(onOne("replace", "Put your own output in place of a step's"))
    .argument("<step>", "the step's id")
    .argument("<output>", "JSON or text, or - to read it from standard input")
    .action(replace);
  subcommand(command, "signal", "Give an event to the workflows that wait for it")
    .argument("<event>", "the event's name")
    .argument("[payload]", "JSON or text, or - to read it from standard input")
    .option("--id <id>", "only to this workflow")
    .action(signal);
  onOne("cancel", "Stop a workflow").option("--undo", "undo its finished steps too").action(cancel);

  addExamples(
    command,
    "switchyard workflow run research.yaml --input topic=tides --wait",
    "switchyard workflow show 3fa9c1 write",
    `switchyard workflow signal tests-passed '{"build": 17}'`,
    "switchyard workflow check research.yaml",
    "switchyard workflow files",
    "switchyard workflow list --status failed",
    "switchyard workflow rerun 3fa9c1 write --wait",
    "switchyard workflow replace 3fa9c1 research - < notes.md",
    "switchyard workflow cancel 3fa9c1 --undo",
  );
}

async function run(
  argument: string,
  options: WaitOptions & { input?: Record<string, string>; agent?: string },
): Promise<void> {
  const request = { ...(await choiceOf(argument)), inputs: options.input, agentId: options.agent };
  await setGoing((client) => client.call("workflows.run", request), options);
}

async function check(argument: string | undefined, { agent, json }: JsonOption & { agent?: string }): Promise<void> {
  const checked =
    argument === undefined
      ? (await callGateway("workflows.files", { agentId: agent })).filter(({ isBuiltIn }) => !isBuiltIn)
      : [await callGateway("workflows.check", { ...(await choiceOf(argument)), agentId: agent })];
  const problems = checked.flatMap((file) => file.problems);
  if (problems.length > 0) process.exitCode = EXIT.failed;
  if (json) return printJson(argument === undefined ? checked : checked[0]);
  if (problems.length === 0) return print(`No faults in ${plural(checked.length, "workflow")}.`);
  const { formatDiagnostic } = await import("@switchyard/config");
  print(problems.map(formatDiagnostic).join("\n"));
}

async function files({ json }: JsonOption): Promise<void> {
  const found = await callGateway("workflows.files", {});
  if (json) return printJson(found);
  if (found.length === 0) return note("There are none. Put their files in the home's workflows folder.");
  print(fileTable(found));
  if (found.some(({ problems }) => problems.length > 0)) {
    note(`To see the faults of one: ${commandLine("workflow", "check", "NAME")}`);
  }
}

async function list({ status, limit, json }: JsonOption & { status?: RunStatus; limit: number }): Promise<void> {
  const runs = await callGateway("workflows.list", { status, limit });
  noteIfFull(runs, limit);
  if (json) return printJson(runs);
  if (runs.length === 0) {
    return note(`There is no such run. For what can be started: ${commandLine("workflow", "files")}`);
  }
  print(runTable(runs, Date.now()));
}

async function show(id: string, step: string | undefined, { json }: JsonOption): Promise<void> {
  const detail = await callGateway("workflows.get", { id });
  if (step === undefined) return json ? printJson(detail) : print(runReport(detail));
  const units = detail.units.filter(({ key, stepId }) => step === stepId || step === key);
  if (units.length > 0) return json ? printJson(units) : print(stepReport(units));
  throw new CommandError(
    `There is no step "${step}". The steps are: ${detail.steps.map((each) => each.id).join(", ")}.`,
  );
}

async function replace(id: string, step: string, written: string, options: WaitOptions): Promise<void> {
  const output = await valueOf(written);
  await setGoing((client) => client.call("workflows.replace", { id, step, output }), options);
}

async function signal(
  event: string,
  written: string | undefined,
  options: JsonOption & { id?: string },
): Promise<void> {
  const payload = written === undefined ? undefined : await valueOf(written);
  const result = await callGateway("workflows.signal", { id: options.id, event, payload });
  if (options.json) printJson(result);
  if (result.ids.length === 0) {
    throw new CommandError(`No live workflow has a wait for "${event}", so it was not kept.`);
  }
  if (!options.json) print(`The event went to ${result.ids.join(", ")}.`);
}

async function cancel(given: string, { undo, json }: JsonOption & { undo?: boolean }): Promise<void> {
  const { id, status, endedAt } = await callGateway("workflows.get", { id: given });
  if (endedAt !== null) throw new CommandError(`The workflow ${id} has already ended (${status}).`);
  await callGateway(undo ? "workflows.abort" : "runs.cancel", { id });
  if (json) return printJson(await callGateway("workflows.get", { id }));
  print(undo ? `The workflow ${id} is undoing its steps.` : `The workflow ${id} was cancelled. Nothing was undone.`);
}
