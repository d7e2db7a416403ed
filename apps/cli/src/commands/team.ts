import { setTimeout as sleep } from "node:timers/promises";
import { receiptInWords, type TeamDetail, type TeammateDraft } from "@switchyard/protocol";
import { Argument, type Command } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { CommandError } from "../exit.ts";
import { positiveInteger, repeated, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { ago, note, oneLine, print, printJson, table } from "../output.ts";
import { noteIfFull } from "../paging.ts";

const POLL_MS = 300;
const DEFAULT_LIMIT = 20;
const MOST_MESSAGES = 500;

interface StartOptions {
  agent?: string;
  teammate?: string[];
  plans: boolean;
  wait?: boolean;
  json?: boolean;
}

interface ReadOptions {
  limit: number;
  json?: boolean;
}

export function define(command: Command): void {
  const id = new Argument("<id>", "the team's number").argParser(positiveInteger);
  subcommand(command, "start", "Start a team")
    .argument("<goal...>", "what the team is to find out or do")
    .option("--agent <id>", "the lead")
    .option("--teammate <name[:agent][=brief]>", "a teammate; the lead can add more (repeatable)", repeated)
    .option("--no-plans", "let teammates write without an approved plan")
    .option("--wait", "wait for the result and print it")
    .action(start);
  subcommand(command, "list", "List teams, newest first")
    .option("--limit <count>", "the most teams to show, up to 500", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  subcommand(command, "show", "Show a team's members, tasks and messages")
    .addArgument(id)
    .option("--limit <count>", "the most messages to show, up to 500", positiveInteger, DEFAULT_LIMIT)
    .action(show);
  command
    .command("say")
    .description("Write to a member, and print its answer")
    .addArgument(id)
    .argument("<member>", "a teammate's name, or lead")
    .argument("<message...>")
    .action(say);
  command.command("stop").description("End a team and cancel its work").addArgument(id).action(stop);
  addExamples(
    command,
    'switchyard team start "Why do logins fail?" --teammate "cache=Suspect the cache" --teammate deploy:ops --wait',
    'switchyard team say 1 cache "What have you ruled out?"',
    "switchyard team list",
    "switchyard team show 1",
    "switchyard team stop 1",
  );
}

async function start(words: string[], { agent, teammate = [], plans, wait, json }: StartOptions): Promise<void> {
  const given = { goal: words.join(" "), agentId: agent, teammates: teammate.map(draftOf) };
  const started = await callGateway("teams.start", { ...given, planApproval: plans ? undefined : false });
  const { id } = started;
  if (!wait) {
    if (json) return printJson(started);
    return print(`Started team ${id}. To follow it: ${commandLine("team", "show", String(id))}`);
  }

  note(`Started team ${id}.`);
  const team = await watch(id, ({ status }) => status !== "working");
  if (json) printJson(team);
  if (team.status !== "finished") throw new CommandError(`Team ${id} is ${team.status}: ${team.result}`);
  if (!json) print(team.result ?? "");
}

function draftOf(flag: string): TeammateDraft {
  const [who = "", ...brief] = flag.split("=");
  const [name = "", ...agent] = who.split(":");
  return { name, agentId: agent.join(":") || undefined, brief: brief.join("=").trim() || undefined };
}

async function list({ limit, json }: ReadOptions): Promise<void> {
  const teams = await callGateway("teams.list", { limit });
  noteIfFull(teams, limit);
  if (json) return printJson(teams);
  if (teams.length === 0) return note(`There is no team yet. To start one: ${commandLine("team", "start", "GOAL")}`);
  const rows = teams.map(({ id, status, createdAt, goal }) => [String(id), status, ago(createdAt, Date.now()), goal]);
  print(table([["TEAM", "STATUS", "STARTED", "GOAL"], ...rows]).join("\n"));
}

async function show(id: number, { limit, json }: ReadOptions): Promise<void> {
  const team = await callGateway("teams.get", { id, limit });
  noteIfFull(team.messages, limit);
  if (json) return printJson(team);
  const members = team.members.map(({ name, agentId, state, plan }) => [name, agentId, state, plan.replace("_", " ")]);
  const tasks = team.tasks.map((task) => [String(task.id), task.status, task.owner ?? "", task.title]);
  const messages = team.messages.map(({ sender, recipients, letters, text }) => {
    const receipts = letters.map((letter) => `${letter.recipient} (${receiptInWords(letter)})`);
    return `${sender} to ${(letters.length > 0 ? receipts : recipients).join(", ")}: ${oneLine(text)}`;
  });
  const sections = [
    [`Team ${id}, ${team.status}, on the board ${team.board}: ${oneLine(team.goal)}`],
    table([["MEMBER", "AGENT", "STATE", "PLAN"], ...members]),
    tasks.length > 0 ? table([["TASK", "STATUS", "OWNER", "TITLE"], ...tasks]) : [],
    messages,
    team.result === null ? [] : [team.result],
  ];
  print(sections.flatMap((lines) => lines.join("\n") || []).join("\n\n"));
}

async function say(id: number, to: string, words: string[]): Promise<void> {
  const { messageId } = await callGateway("teams.say", { id, to, text: words.join(" ") });
  const answerIn = ({ messages }: TeamDetail): string | undefined =>
    messages.find(({ answers }) => answers?.includes(messageId))?.text;
  const team = await watch(id, (now) => answerIn(now) !== undefined || now.status !== "working");
  const answer = answerIn(team) ?? (team.status === "finished" ? team.result : null);
  if (answer === null) throw new CommandError(`No answer has come, and team ${id} is ${team.status}: ${team.result}`);
  print(answer);
}

async function stop(id: number): Promise<void> {
  await callGateway("teams.stop", { id });
  print(`Stopped team ${id}.`);
}

function watch(id: number, isOver: (team: TeamDetail) => boolean): Promise<TeamDetail> {
  return withGateway(async (client) => {
    for (;;) {
      const team = await client.call("teams.get", { id, limit: MOST_MESSAGES });
      if (isOver(team)) return team;
      await sleep(POLL_MS);
    }
  });
}
