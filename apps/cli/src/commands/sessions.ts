import { clip, type MethodResult, plural, type TranscriptItem } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { withGateway } from "../client.ts";
import { positiveInteger } from "../flags.ts";
import { examples, section } from "../help.ts";
import { ago, note, oneLine, print, printJson, table, timestamp } from "../output.ts";
import { gather } from "../paging.ts";
import { exportSession } from "../session-export.ts";

type Session = MethodResult<"sessions.list">[number];

interface Options {
  agent?: string;
  run?: string;
  limit: number;
  json?: boolean;
}

const DEFAULT_LIMIT = 50;
const MAX_EXCERPT_CHARS = 80;
const MAX_TOOL_CHARS = 500;

export function define(command: Command): void {
  const subcommand = (usage: string, description: string, isDefault = false): Command =>
    command
      .command(usage, { isDefault })
      .description(description)
      .option("--limit <count>", "the most to show", positiveInteger, DEFAULT_LIMIT)
      .option("--json", "print the result as JSON, newest first");

  subcommand("list", "List sessions, the most lately active first", true)
    .option("--agent <id>", "only this agent's sessions")
    .action((options: Options) => list(undefined, options));
  subcommand("search <words...>", "Find the sessions whose key, label or messages hold a phrase")
    .option("--agent <id>", "only this agent's sessions")
    .action((words: string[], options: Options) => list(words.join(" "), options));
  subcommand("show <key>", "Show the end of a session's transcript")
    .option("--run <id>", "only this run's messages")
    .action(show);
  command
    .command("export <key>")
    .description("Write out a session's whole transcript")
    .addOption(new Option("--format <format>", "by default md for a .md file, else jsonl").choices(["jsonl", "md"]))
    .option("--out <file>", "write to this file, not to standard output")
    .action(exportSession);

  command.addHelpText(
    "afterAll",
    examples(
      "switchyard sessions",
      "switchyard sessions search train times",
      "switchyard sessions show agent:main:telegram:direct:1001",
      "switchyard sessions export agent:main:telegram:direct:1001 --format md --out chat.md",
    ),
  );
}

async function list(search: string | undefined, { agent, limit, json }: Options): Promise<void> {
  const sessions = await withGateway((client) =>
    gather<Session>(limit, (size, soFar) =>
      client.call("sessions.list", { agentId: agent, search, limit: size, offset: soFar.length }),
    ),
  );
  if (json) return printJson(sessions);
  if (sessions.length === 0) {
    return note(search || agent ? "No session matches." : "Nobody has talked to an agent yet.");
  }
  const rows = sessions.map(({ key, activeAt, excerpt }) => {
    return [key, ago(activeAt, Date.now()), clip(oneLine(excerpt), MAX_EXCERPT_CHARS)];
  });
  print(table([["SESSION", "ACTIVE", search ? "MATCH" : "LAST MESSAGE"], ...rows]).join("\n"));
}

async function show(sessionKey: string, { run, limit, json }: Options): Promise<void> {
  const items = await withGateway((client) =>
    gather<TranscriptItem>(limit, (size, soFar) =>
      client.call("sessions.transcript", { sessionKey, runId: run, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(items);
  if (items.length === 0) return note("There are no such messages. `sessions list` shows the keys.");
  print(
    items
      .toReversed()
      .flatMap((item) => [entryOf(item), ...summaryOf(item)])
      .join("\n")
      .trimStart(),
  );
}

function summaryOf({ summary }: TranscriptItem): string[] {
  return summary ? [section("Summarised up to here", summary.split("\n"))] : [];
}

/** The text is indented, so that it cannot pose as a heading. */
function entryOf({ at, role, text, imageCount, toolCalls, result, isWithheld }: TranscriptItem): string {
  const speaker = result ? `${result.name} ${result.isError ? "failed" : "returned"}` : role;
  const shown = result ? clip(text, MAX_TOOL_CHARS) : text;
  return section(oneLine(`${timestamp(at)} ${speaker}${isWithheld ? " (withheld from models)" : ""}`), [
    ...(shown ? shown.split("\n") : []),
    ...(imageCount > 0 ? [`(${plural(imageCount, "image")})`] : []),
    ...toolCalls.map(({ name, args }) => oneLine(`→ ${name} ${clip(args, MAX_TOOL_CHARS)}`)),
  ]);
}
