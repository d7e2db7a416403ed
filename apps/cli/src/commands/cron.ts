import {
  type Address,
  DEFAULT_ACCOUNT,
  type Occurrence,
  parseDuration,
  type ScheduleDraft,
  type ScheduleSummary,
  type ScheduleTarget,
  type When,
} from "@switchyard/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { callGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, oneLine, print, printJson, table, timestamp } from "../output.ts";
import { noteIfFull } from "../paging.ts";
import { assignment } from "../workflow/arguments.ts";

interface DraftOptions extends JsonOption, Pick<ScheduleDraft, "name" | "catchUp"> {
  at?: string;
  every?: number;
  cron?: string;
  tz?: string;
  target?: Exclude<ScheduleTarget["kind"], "workflow">;
  workflow?: string;
  input?: Record<string, string>;
  assignee?: string;
  folder?: string;
}

interface AddOptions extends DraftOptions {
  agent?: string;
  to?: Pick<Address, "channel" | "chatId">;
  account?: string;
  thread?: string;
}

const DEFAULT_LIMIT = 20;

export function define(command: Command): void {
  const onOne = (name: string, description: string): Command =>
    subcommand(command, name, description).argument(
      "<id>",
      "the number of the schedule, as the list shows it",
      positiveInteger,
    );

  subcommand(command, "list", "List schedules and heartbeats").option("--agent <id>", "only this agent's").action(list);
  withDraftOptions(subcommand(command, "add", "Make a schedule"))
    .argument("[prompt...]", "what the agent is to do")
    .option("--agent <id>", "the agent that does it")
    .option("--to <channel:chat>", "the chat that gets the results, such as telegram:42", chat)
    .option("--account <id>", "the account on that channel")
    .option("--thread <id>", "the thread in that chat")
    .action(add);
  withDraftOptions(onOne("edit", "Change a schedule"))
    .option("--prompt <text>", "what the agent is to do")
    .action(edit);
  onOne("runs", "Show what became of the times that it came due")
    .option("--limit <count>", "the most to show", positiveInteger, DEFAULT_LIMIT)
    .action(runs);
  onOne("run", "Run it now, beside its usual times").action(run);
  onOne("disable", "Switch it off, and cancel its run").action((id: number, options: JsonOption) =>
    setEnabled(id, false, options),
  );
  onOne("enable", "Switch it on again").action((id: number, options: JsonOption) => setEnabled(id, true, options));
  onOne("remove", "Remove it with its history, and cancel its run").alias("rm").action(remove);

  addExamples(
    command,
    'switchyard cron add --cron "0 8 * * 1-5" --tz Europe/Paris --to telegram:42 "Summarise the news"',
    'switchyard cron add --every 6h --target card "Check the backups"',
    "switchyard cron runs 1",
    "switchyard cron list --agent ops",
    "switchyard cron edit 1 --every 12h",
    "switchyard cron run 1",
    "switchyard cron disable 1",
    "switchyard cron enable 1",
    "switchyard cron remove 1",
  );
}

function withDraftOptions(command: Command): Command {
  return command
    .addOption(new Option("--at <time>", "once: an ISO time, or a delay such as 20m").conflicts(["every", "cron"]))
    .addOption(new Option("--every <interval>", "such as 30m, 6h or 1d").argParser(interval).conflicts(["cron", "tz"]))
    .option("--cron <expression>", "minute, hour, day, month and weekday")
    .option("--tz <zone>", "the time zone of --cron or --at, by default the agent's")
    .option("--name <name>", "by default the start of the prompt")
    .addOption(new Option("--target <kind>", "where it runs").choices(["isolated", "session", "card"]))
    .option("--assignee <agent>", "who gets its cards")
    .option("--folder <path>", "where its cards work, in the assignee's workspace")
    .addOption(
      new Option("--workflow <name>", "a workflow to start, in place of a prompt").conflicts(["target", "assignee"]),
    )
    .option("--input <name=value>", "an input of that workflow; may be repeated", assignment)
    .addOption(new Option("--catch-up <policy>", "after downtime: one late run, or none").choices(["once", "skip"]));
}

function interval(text: string): number {
  const ms = parseDuration(text);
  if (!ms) throw new InvalidArgumentError("Give a number and a unit, such as 30m, 6h or 1d.");
  return ms;
}

function chat(text: string): Pick<Address, "channel" | "chatId"> {
  const [, channel, chatId] = /^(\w+):(\S+)$/.exec(text.trim()) ?? [];
  if (!channel || !chatId) throw new InvalidArgumentError("Give a channel and a chat's id, such as telegram:42.");
  return { channel: channel.toLowerCase(), chatId };
}

function misuse(command: Command, message: string): never {
  return command.error(`error: ${message}`, { exitCode: EXIT.usage });
}

function whenOf({ at, every, cron, tz }: DraftOptions): When | undefined {
  if (at !== undefined) return { kind: "at", at, tz };
  if (every !== undefined) return { kind: "every", everyMs: every };
  return cron === undefined ? undefined : { kind: "cron", expr: cron, tz };
}

function changesOf(options: DraftOptions, command: Command): Partial<ScheduleDraft> {
  const { name, catchUp, assignee, folder } = options;
  const isForCards = (assignee ?? folder) !== undefined;
  const { target: kind = isForCards ? "card" : undefined } = options;
  const when = whenOf(options);
  if (options.tz !== undefined && !when) misuse(command, "--tz goes with --cron or --at");
  if (isForCards && kind !== "card") misuse(command, "--assignee and --folder go with --target card");
  const { workflow, input: inputs } = options;
  if (workflow !== undefined) return { name, catchUp, when, target: { kind: "workflow", name: workflow, inputs } };
  if (inputs) misuse(command, "--input goes with --workflow");
  return { name, catchUp, when, target: kind === "card" ? { kind, assignee, folder } : kind && { kind } };
}

async function add(words: string[], options: AddOptions, command: Command): Promise<void> {
  const { agent, to, account, thread, json } = options;
  const { when, ...details } = changesOf(options, command);
  if (!when) misuse(command, "say when, with --at, --every or --cron");
  if (!to && (account ?? thread) !== undefined) misuse(command, "--account and --thread go with --to");
  const address = to && { ...to, accountId: account?.toLowerCase() ?? DEFAULT_ACCOUNT, threadId: thread };
  if ((options.workflow === undefined) === (words.length === 0)) misuse(command, "give either a prompt or --workflow");
  const draft = { ...details, when, prompt: words.join(" ") || `Run the workflow ${options.workflow}` };
  const schedule = await callGateway("cron.add", { ...draft, agentId: agent, chat: address });
  show(schedule, { json });
  if (!json && !to) note(`It has no chat. Its results show in: ${commandLine("cron", "runs", String(schedule.id))}`);
}

async function edit(id: number, options: DraftOptions & { prompt?: string }, command: Command): Promise<void> {
  const changes = { ...changesOf(options, command), prompt: options.prompt };
  if (Object.values(changes).every((value) => value === undefined)) misuse(command, "say what is to change");
  show(await callGateway("cron.edit", { id, ...changes }), options);
}

async function setEnabled(id: number, enabled: boolean, options: JsonOption): Promise<void> {
  show(await callGateway("cron.edit", { id, enabled }), options);
}

function show(schedule: ScheduleSummary, { json }: JsonOption): void {
  if (json) return printJson(schedule);
  const { id, name, when, nextAt, state } = schedule;
  const outlook = nextAt === null ? `It is ${state}.` : `It is next due at ${timestamp(nextAt)}.`;
  print(oneLine(`Schedule ${id}, "${name}", ${when}. ${outlook}`));
}

async function list({ agent, json }: JsonOption & { agent?: string }): Promise<void> {
  const schedules = await callGateway("cron.list", { agentId: agent });
  if (json) return printJson(schedules);
  if (schedules.length === 0) return note(`Nothing is scheduled. See: ${commandLine("cron", "add", "--help")}`);
  const rows = schedules.map(({ id, name, isHeartbeat, agentId, when, target, nextAt, state, last }) => [
    String(id),
    isHeartbeat ? `${name} (from the configuration)` : name,
    agentId,
    when,
    target.kind,
    nextAt === null ? state : timestamp(nextAt),
    last ? [last.status, last.note].filter(Boolean).join(": ") : "",
  ]);
  print(table([["ID", "NAME", "AGENT", "WHEN", "TARGET", "NEXT", "LAST"], ...rows]).join("\n"));
}

async function runs(id: number, { limit, json }: JsonOption & { limit: number }): Promise<void> {
  const history = await callGateway("cron.runs", { id, limit });
  noteIfFull(history, limit);
  if (json) return printJson(history);
  if (history.length === 0) return note("It has not come due yet.");
  print(historyTable(history));
}

async function run(id: number, { json }: JsonOption): Promise<void> {
  const occurrence = await callGateway("cron.run", { id });
  if (!occurrence.runId && !occurrence.cardId) process.exitCode = EXIT.failed;
  if (json) return printJson(occurrence);
  print(historyTable([occurrence]));
}

function historyTable(history: Occurrence[]): string {
  const rows = history.map(({ dueAt, status, delivery, runId, cardId, note: remark, result }) => [
    timestamp(dueAt),
    status,
    delivery ?? "-",
    cardId === null ? (runId ?? "-") : `card ${cardId}`,
    [remark, result].filter(Boolean).join(" "),
  ]);
  return table([["DUE", "STATUS", "DELIVERY", "WORK", "OUTCOME"], ...rows]).join("\n");
}

async function remove(id: number, { json }: JsonOption): Promise<void> {
  const result = await callGateway("cron.remove", { id });
  if (json) return printJson(result);
  print(`Schedule ${id} was removed.`);
}
