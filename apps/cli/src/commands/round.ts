import type { RoundEntry, RoundSummary } from "@switchyard/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { type JsonOption, positiveInteger, repeated, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson } from "../output.ts";
import { gather } from "../paging.ts";
import { exportRound } from "../round/export.ts";
import { hypothesesReport } from "../round/hypotheses.ts";
import { roundReport, roundTable } from "../round/report.ts";

interface StartOptions extends JsonOption {
  lead: string;
  assistant?: string;
  member: string[];
  maxQuestions?: number;
  maxOpenQuestions?: number;
  deadline?: number;
  forecast?: boolean;
  from?: number;
}

const DEFAULT_LIMIT = 20;

export function define(command: Command): void {
  const onOne = (name: string, description: string): Command =>
    subcommand(command, name, description).argument("<id>", "the round's number", positiveInteger);
  const REASON = "why; the final delivery discloses it";

  subcommand(command, "start", "Start a round")
    .argument("<topic>", "what it is to decide")
    .requiredOption("--lead <agent>", "opens the round and delivers its result")
    .option("--assistant <agent>", "writes the summary in the lead's place")
    .requiredOption("--member <agent...>", "questions the others and gives a view; may be repeated", repeated)
    .option("--max-questions <count>", "that each member may ask", wholeNumber)
    .option("--max-open-questions <count>", "of one member's, unanswered at once", positiveInteger)
    .option("--deadline <seconds>", "after which the gateway delivers what there is", positiveInteger)
    .option("--forecast", "members keep hypotheses with evidence and weights")
    .option("--from <round>", "a forecast that begins with the hypotheses of that closed one", positiveInteger)
    .action(start);
  subcommand(command, "list", "List rounds, newest first")
    .option("--open", "only those that are not closed")
    .option("--limit <count>", "the most to show", positiveInteger, DEFAULT_LIMIT)
    .action(list);
  onOne("show", "Show a round's state, messages and result").action(show);
  onOne("hypotheses", "Show a forecast's hypotheses, the refuted ones too").action(hypotheses);
  onOne("say", "Interject")
    .argument("<text>", "what to say")
    .option("--to <agent>", "only to this participant")
    .action(async (id: number, text: string, options: JsonOption & { to?: string }) =>
      told(await callGateway("rounds.say", { id, text, to: options.to }), options),
    );
  onOne("excuse", "Go on without a participant")
    .argument("<agent>", "the member or assistant")
    .argument("<reason>", REASON)
    .action(async (id: number, agentId: string, reason: string, options: JsonOption) =>
      told(await callGateway("rounds.excuse", { id, agentId, reason }), options),
    );
  onOne("waive", "Give up an open question, or a receipt that never came")
    .argument("<message>", "the message's id, such as m7")
    .argument("<reason>", REASON)
    .action(async (id: number, messageId: string, reason: string, options: JsonOption) =>
      told(await callGateway("rounds.waive", { id, messageId, reason }), options),
    );
  onOne("abort", "Close a round, and deliver what there is")
    .argument("<reason>", REASON)
    .action(async (id: number, reason: string, options: JsonOption) =>
      told(await callGateway("rounds.abort", { id, reason }), options),
    );
  onOne("export", "Write a round's state and logs into a folder")
    .argument("<folder>", "a new or empty one")
    .action(exportRound);

  addExamples(
    command,
    'switchyard round start "Which database?" --lead cto --member backend --member ops',
    "switchyard round show 1",
    'switchyard round excuse 1 ops "its model is down"',
    "switchyard round list",
    'switchyard round say 1 "Cost matters most" --to ops',
    "switchyard round hypotheses 1",
    'switchyard round waive 1 m7 "no longer relevant"',
    'switchyard round abort 1 "the decision was made elsewhere"',
    "switchyard round export 1 ./database-round",
  );
}

async function start(topic: string, options: StartOptions): Promise<void> {
  const { lead, assistant, member: members, maxQuestions, maxOpenQuestions, deadline: deadlineSeconds } = options;
  const draft = { topic, lead, assistant, members, maxQuestions, maxOpenQuestions, deadlineSeconds };
  const round = await callGateway("rounds.start", { ...draft, forecast: options.forecast, carriedFrom: options.from });
  told(round, options);
  if (!options.json) note(`To see how it stands: ${commandLine("round", "show", String(round.id))}`);
}

async function list({ open, limit, json }: JsonOption & { open?: boolean; limit: number }): Promise<void> {
  const rounds = await withGateway((client) =>
    gather<RoundSummary>(limit, (size, soFar) =>
      client.call("rounds.list", { isOpen: open, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(rounds);
  if (rounds.length === 0) {
    return note(`There is no such round. To start one: ${commandLine("round", "start", "--help")}`);
  }
  print(roundTable(rounds, Date.now()));
}

async function show(id: number, { json }: JsonOption): Promise<void> {
  const detail = await callGateway("rounds.get", { id });
  if (!json) {
    const latest = await callGateway("rounds.messages", { id, before: Number.MAX_SAFE_INTEGER });
    return print(roundReport(detail, latest));
  }
  const messages = (await wholeLog(id)).flatMap(({ event, at, letters }) =>
    event.kind === "message" ? { ...event.message, at, letters } : [],
  );
  printJson({ ...detail, messages });
}

async function hypotheses(id: number, { json }: JsonOption): Promise<void> {
  const forecast = await callGateway("rounds.forecast", { id });
  if (json) printJson(forecast);
  else print(hypothesesReport(forecast));
}

function wholeLog(id: number): Promise<RoundEntry[]> {
  return withGateway((client) =>
    gather<RoundEntry>(Infinity, (limit, soFar) =>
      client.call("rounds.messages", { id, limit, after: soFar.at(-1)?.seq }),
    ),
  );
}

function told(round: RoundSummary, { json }: JsonOption): void {
  if (json) printJson(round);
  else print(`Round ${round.id} is ${round.phase}.`);
}

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 0 up.");
  return Number(text);
}
