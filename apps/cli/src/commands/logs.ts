import { type LogLevel, type LogLine, logLevelSchema } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { type Client, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { positiveInteger } from "../flags.ts";
import { examples } from "../help.ts";
import { note, oneLine, print, timestamp, toJson } from "../output.ts";
import { gather } from "../paging.ts";
import { firstSignal } from "../signals.ts";

interface Options {
  level: LogLevel;
  limit: number;
  follow?: boolean;
  json?: boolean;
}

const LEVELS = logLevelSchema.options;
const DEFAULT_LIMIT = 100;

export function define(command: Command): void {
  command
    .argument("[words...]", "only lines that hold this phrase")
    .option("-f, --follow", "go on printing lines as they are written, until Ctrl-C")
    .addOption(new Option("--level <level>", "only lines from this level up").choices(LEVELS).default("debug"))
    .option("--limit <count>", "the most earlier lines to show", positiveInteger, DEFAULT_LIMIT)
    .option("--json", "print each line as JSON")
    .addHelpText("after", examples("switchyard logs --level warn", "switchyard logs --follow telegram"))
    .action((words: string[], options: Options) =>
      withGateway(async (client) => {
        const showing = show(client, words.join(" "), options);
        await (options.follow ? Promise.race([showing, firstSignal(["SIGINT"], EXIT.done)]) : showing);
      }),
    );
}

async function show(client: Client, search: string, { level, limit, follow, json }: Options): Promise<void> {
  const printLine = (line: LogLine): void => print(json ? toJson(line) : textOf(line));
  // Events are kept from before the list is asked for, so that no line falls between the two.
  const events = client.events();
  const earlier = await gather<LogLine>(limit, (size, soFar) =>
    client.call("logs.list", { level, search: search || undefined, limit: size, before: soFar.at(-1)?.id }),
  );
  for (const line of earlier.toReversed()) printLine(line);
  if (earlier.length === 0) note("No line of this gateway's log matches so far.");
  if (!follow) return;

  const lastShown = earlier[0]?.id ?? -1;
  for await (const { event, payload } of events) {
    if (event === "log.line" && payload.id > lastShown && matches(payload, level, search)) printLine(payload);
  }
}

function matches(line: LogLine, level: LogLevel, search: string): boolean {
  const text = `${line.node ?? ""} ${line.message} ${JSON.stringify(line.fields)}`;
  return LEVELS.indexOf(line.level) >= LEVELS.indexOf(level) && text.toLowerCase().includes(search.toLowerCase());
}

function textOf({ at, node, level, message, fields }: LogLine): string {
  const details = Object.entries(fields).map(([name, value]) => `${name}=${toJson(value)}`);
  const text = [...(node ? [`[${node}]`] : []), message, ...details].join(" ");
  return `${timestamp(at)} ${level.toUpperCase().padEnd(5)} ${oneLine(text)}`;
}
