import {
  MAX_STEER_CHARS,
  type MethodResult,
  plural,
  type RunDetail,
  type RunStatus,
  runStatusSchema,
} from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { argumentOrInput } from "../input.ts";
import { note, print, printJson, toJson } from "../output.ts";
import { gather } from "../paging.ts";
import { follow, talkWith } from "../run/follow.ts";
import { peekReport, runReport, runTable } from "../run/report.ts";
import { firstSignal } from "../signals.ts";

interface ListOptions extends JsonOption {
  status?: RunStatus;
  agent?: string;
  limit: number;
}

interface PeekOptions extends JsonOption {
  steps: number;
  follow?: boolean;
}

const DEFAULT_LIMIT = 100;
const DEFAULT_STEPS = 10;

export function define(command: Command): void {
  subcommand(command, "list", "List runs, newest first", { isDefault: true })
    .addOption(new Option("--status <status>", "only runs in this state").choices(runStatusSchema.options))
    .option("--agent <id>", "only this agent's runs")
    .option("--limit <count>", "the most runs to show", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  subcommand(command, "show <id>", "Show a run, its tree and its result").action(show);
  subcommand(command, "peek <id>", "Show what a run is doing, on what terms, and its latest steps")
    .option("--steps <count>", "how many of its latest steps to show", positiveInteger, DEFAULT_STEPS)
    .option("-f, --follow", "go on printing its steps until it ends, or until Ctrl-C")
    .action(peek);
  subcommand(command, "steer <id> <message...>", "Give a run a message to read before its next step").action(
    tell("runs.steer"),
  );
  subcommand(command, "pause <id>", "Pause a run and all the work under it").action(control("runs.pause"));
  subcommand(command, "resume <id>", "Let a paused run go on, or hand back one that you took over").action(
    control("runs.resume"),
  );
  subcommand(command, "retry <id>", "Go on with a failed or cancelled run, with a fresh budget").action(
    control("runs.retry"),
  );
  subcommand(command, "takeover <id>", "Stop a run for yourself and, on a terminal, talk with it")
    .option("--talk", "talk with it even if the input is not a terminal, a message to a line")
    .action(takeOver);
  subcommand(command, "finish <id> <result...>", "End a run with your own text as its result").action(
    tell("runs.finish"),
  );
  subcommand(command, "cancel <id>", "Cancel a run and all the work under it").action(cancel);

  addExamples(
    command,
    "switchyard runs list --status running",
    "switchyard runs peek ID --follow",
    'switchyard runs steer ID "Leave the tests alone"',
    "switchyard runs finish ID - < result.md",
    "switchyard runs cancel ID",
    "switchyard runs show ID",
    "switchyard runs pause ID",
    "switchyard runs resume ID",
    "switchyard runs retry ID",
    "switchyard runs takeover ID",
  );
}

async function list({ status, agent, limit, json }: ListOptions): Promise<void> {
  const runs = await withGateway((client) =>
    gather<RunDetail>(limit, (size, soFar) =>
      client.call("runs.list", { status, agentId: agent, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(runs);
  if (runs.length === 0) return note(status || agent ? "No run matches." : "Nothing has run yet.");
  print(runTable(runs, Date.now()));
}

async function show(id: string, { json }: JsonOption): Promise<void> {
  const { run, tree } = await callGateway("runs.get", { id });
  if (json) return printJson({ ...run, runs: tree });
  print(runReport({ run, tree }, Date.now()));
}

function peek(id: string, { steps, follow: follows, json }: PeekOptions): Promise<void> {
  return withGateway(async (client) => {
    // Events are kept from before the first look, so that no step falls between the two.
    const events = client.events();
    const first = await client.call("runs.peek", { id, steps });
    if (json) print(toJson(first, process.stdout.isTTY && !follows ? 2 : 0));
    else print(peekReport(first, Date.now()));
    if (follows) await Promise.race([follow(client, events, first, json), firstSignal(["SIGINT"], EXIT.done)]);
  });
}

function control(
  method: "runs.pause" | "runs.resume" | "runs.retry",
): (id: string, options: JsonOption) => Promise<void> {
  return async (id, options) => report(await callGateway(method, { id }), options);
}

function tell(
  method: "runs.steer" | "runs.finish",
): (id: string, words: string[], options: JsonOption) => Promise<void> {
  return async (id, words, options) => {
    const text = await argumentOrInput(words.join(" "), MAX_STEER_CHARS);
    report(await callGateway(method, { id, text }), options);
  };
}

function takeOver(id: string, options: JsonOption & { talk?: boolean }): Promise<void> {
  return withGateway(async (client) => {
    const outcome = await client.call("runs.takeover", { id });
    report(outcome, options);
    if (options.talk || (process.stdin.isTTY && !options.json)) await talkWith(client, outcome.id);
  });
}

function report(outcome: MethodResult<"runs.pause">, { json }: JsonOption): void {
  if (json) printJson(outcome);
  else print(outcome.message);
}

async function cancel(id: string, { json }: JsonOption): Promise<void> {
  const result = await callGateway("runs.cancel", { id });
  if (json) return printJson(result);
  if (result.cancelled.length === 0) return note("That run and all the work under it had already ended.");
  print(`Cancelled ${plural(result.cancelled.length, "run")}.`);
}
