// One script at work: its calls, its limits and how it ended.
import type { Readable } from "node:stream";
import { ToolError } from "@switchyard/agent";
import { errorCode, errorMessage, MAX_NESTING, nestsTooDeep } from "@switchyard/protocol";
import * as z from "zod";
import { type Exit, type Launch, type ProcessGroup, spawnGroup } from "../processes/group.ts";
import { type Masks, Output } from "../shell/output.ts";
import { MAX_CALLS, MAX_CALLS_AT_ONCE, MAX_HEAP_MB, MAX_MESSAGE_CHARS } from "./limits.ts";

/** Node's last words when its heap is full. A native stack follows, which helps nobody. */
const OUT_OF_MEMORY = /\s*(<--- Last few GCs --->|FATAL ERROR: .*out of memory)[^]*$/;

export interface Script {
  code: string;
  launch: Launch;
  timeoutSeconds: number;
  masks: Masks;
  signal: AbortSignal;
  /** Must settle soon after its signal aborts. What it throws, the script can catch. */
  useTool: (name: string, args: Record<string, unknown>, signal: AbortSignal) => Promise<string>;
}

/** Gives what the script printed and returned. If it fails, that is the start of a `ToolError`. */
export async function runScript(script: Script): Promise<string> {
  const { code, launch, timeoutSeconds, masks, signal } = script;
  signal.throwIfAborted();
  const group = spawnGroup(launch);
  const output = new Output(masks);
  group.stderr.setEncoding("utf8").on("data", (text: string) => output.add(text));
  group.stdin.write(`${JSON.stringify({ code })}\n`);

  let stoppedAs: string | undefined;
  const over = new AbortController();
  const stop = (as: string): void => {
    stoppedAs ??= as;
    over.abort(new ToolError("The script has ended."));
    void group.end();
  };
  const cancel = (): void => stop("was cancelled");
  const timer = setTimeout(stop, timeoutSeconds * 1000, `timed out after ${timeoutSeconds} s and was killed`);
  signal.addEventListener("abort", cancel);
  const calls = new Calls(script, group, over.signal);
  const served = calls.serve().catch((error: unknown) => {
    // The pipe is closed by force only after the process has ended, and then its exit says how.
    if (errorCode(error) !== "ERR_STREAM_PREMATURE_CLOSE") stop(errorMessage(error));
  });

  const exit = await group.exited;
  clearTimeout(timer);
  signal.removeEventListener("abort", cancel);
  const wasKilled = stoppedAs !== undefined || exit.signal !== null;
  over.abort(new ToolError("The script has ended."));
  await served;
  await calls.settled();
  signal.throwIfAborted();

  if (!wasKilled) output.complete();
  const printed = output.read().text.trimEnd();
  if (exit.code === 0 && !stoppedAs) return printed || "[The script printed and returned nothing.]";
  const ending = stoppedAs ?? endingOf(exit, printed);
  const status = `[The script ${ending}. Tool calls made: ${calls.count}. None is undone.]`;
  throw new ToolError([printed.replace(OUT_OF_MEMORY, ""), status].filter(Boolean).join("\n"));
}

function endingOf({ code, signal, error }: Exit, printed: string): string {
  if (error) return `could not start (${errorMessage(error)})`;
  if (OUT_OF_MEMORY.test(printed)) return `ran out of memory (the limit is ${MAX_HEAP_MB} MB)`;
  if (signal) return `was ended by the signal ${signal}`;
  return code === 1 ? "failed" : `exited with code ${code}`;
}

const callSchema = z.object({ id: z.number(), name: z.string(), args: z.record(z.string(), z.unknown()) });

class Calls {
  count = 0;
  readonly #script: Script;
  readonly #group: ProcessGroup;
  readonly #over: AbortSignal;
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(script: Script, group: ProcessGroup, over: AbortSignal) {
    this.#script = script;
    this.#group = group;
    this.#over = over;
  }

  /** Rejects when the script must be stopped, with words that continue "The script ". */
  async serve(): Promise<void> {
    for await (const line of linesOf(this.#group.stdout)) {
      if (this.#underWay.size >= MAX_CALLS_AT_ONCE) await Promise.race(this.#underWay);
      if (this.#over.aborted) return;
      if (this.count === MAX_CALLS) throw new Error(`was stopped at its limit of ${MAX_CALLS} tool calls`);
      const call = parseCall(line);
      if (nestsTooDeep(call.args)) throw new Error(`was stopped, since a call nests over ${MAX_NESTING} levels deep`);
      const answered: Promise<unknown> = this.#answer(call).then(() => this.#underWay.delete(answered));
      this.#underWay.add(answered);
      this.count++;
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  /** Lasts until the answer has left, so that a script that reads none cannot make them pile up here. */
  async #answer({ id, name, args }: z.infer<typeof callSchema>): Promise<void> {
    const answer = await this.#script.useTool(name, args, this.#over).then(
      (text) => (text.length > MAX_MESSAGE_CHARS ? tooLong(name, text) : { text, isError: false }),
      (error: unknown) => ({ text: errorMessage(error).slice(0, MAX_MESSAGE_CHARS), isError: true }),
    );
    await new Promise((resolve) => this.#group.stdin.write(`${JSON.stringify({ id, ...answer })}\n`, resolve));
  }
}

/** A script would take a part for the whole. */
function tooLong(name: string, { length }: string): { text: string; isError: boolean } {
  const text = `${name} ran, but its result has ${length} characters and the limit is ${MAX_MESSAGE_CHARS}. Ask for less.`;
  return { text, isError: true };
}

function parseCall(line: string): z.infer<typeof callSchema> {
  try {
    return callSchema.parse(JSON.parse(line));
  } catch {
    throw new Error("was stopped, since it sent the gateway something that is no tool call");
  }
}

async function* linesOf(stream: Readable): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const lines = `${unfinished}${chunk}`.split("\n");
    if (lines.some((line) => line.length > MAX_MESSAGE_CHARS)) {
      throw new Error(`was stopped, since it sent a call of more than ${MAX_MESSAGE_CHARS} characters`);
    }
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
