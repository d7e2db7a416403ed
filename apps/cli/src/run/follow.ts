// Watches one run step by step, and talks with one that was taken over.
import { MAX_PEEKED_STEPS, type Peek, runState, type SequencedEvent } from "@switchyard/protocol";
import { ChatTerminal } from "../chat/terminal.ts";
import type { Client } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { commandLine } from "../invocation.ts";
import { note, print, toJson } from "../output.ts";
import { outcomeReport, stepReport } from "./report.ts";

const EARLIER_STEPS = 4;
const HOW_TO_TALK =
  "Each line steers it. /resume hands it back, /finish TEXT ends it with your result, and Ctrl-D leaves.";

class Watcher {
  readonly #client: Client;
  readonly #events: AsyncIterator<SequencedEvent>;
  readonly #isJson: boolean;
  #run: Peek["run"];
  #lastStep: Peek["steps"][number] | undefined;

  /** `shown` has been printed already. */
  constructor(client: Client, events: AsyncIterable<SequencedEvent>, shown: Peek, isJson = false) {
    this.#client = client;
    this.#events = events[Symbol.asyncIterator]();
    this.#isJson = isJson;
    this.#run = shown.run;
    this.#lastStep = shown.steps.at(-1);
  }

  get hasEnded(): boolean {
    return this.#run.endedAt !== null;
  }

  /** Prints what is new until the run ends, or has come to rest. */
  async until(isAtRest: (run: Peek["run"]) => boolean): Promise<void> {
    while (!this.hasEnded) {
      await this.#look();
      if (this.hasEnded || isAtRest(this.#run)) return;
      await this.#nextChange();
    }
  }

  async #nextChange(): Promise<void> {
    for (;;) {
      const next = await this.#events.next();
      if (next.done) throw new CommandError("The gateway sends no more events. Run the command again.");
      const { event, payload } = next.value;
      if (event !== "chat.delta" && "runId" in payload && payload.runId === this.#run.id) return;
    }
  }

  async #look(): Promise<void> {
    const range = { steps: MAX_PEEKED_STEPS, after: this.#lastStep?.id };
    const peek = await this.#client.call("runs.peek", { id: this.#run.id, ...range });
    const { run, steps, waitingOn } = peek;
    const hasMoved = runState(run) !== runState(this.#run);
    this.#run = run;
    this.#lastStep = steps.at(-1) ?? this.#lastStep;
    if (this.#isJson) return hasMoved || steps.length > 0 ? print(toJson(peek)) : undefined;

    for (const step of steps) print(stepReport(step));
    const ending = this.hasEnded ? outcomeReport({ ...peek, steps: this.#lastStep ? [this.#lastStep] : [] }) : [];
    for (const part of ending) print(part);
    const cause = run.error ?? waitingOn.join(", ");
    if (hasMoved) note(`\n[${runState(run)}${cause && `: ${cause}`}]`);
  }
}

export function follow(
  client: Client,
  events: AsyncIterable<SequencedEvent>,
  shown: Peek,
  isJson?: boolean,
): Promise<void> {
  return new Watcher(client, events, shown, isJson).until(() => false);
}

export async function talkWith(client: Client, id: string): Promise<void> {
  const events = client.events();
  const first = await client.call("runs.peek", { id, steps: EARLIER_STEPS });
  for (const step of first.steps) print(stepReport(step));
  note(`\n${HOW_TO_TALK}`);

  const terminal: ChatTerminal = new ChatTerminal(() => terminal.close());
  const talk = converse(client, id, new Watcher(client, events, first), terminal);
  const isOver = await Promise.race([talk, terminal.left]).finally(() => terminal.close());
  if (!isOver) note(`The run stays yours. Hand it back with: ${commandLine("runs", "resume", id)}`);
}

/** False if the input ended while the run was still taken over. */
async function converse(client: Client, id: string, watcher: Watcher, terminal: ChatTerminal): Promise<boolean> {
  for (;;) {
    await watcher.until(({ isPaused, status }) => isPaused && status !== "running");
    if (watcher.hasEnded) return true;
    const line = (await terminal.readLine())?.trim();
    if (line === undefined) return false;
    const [, command, text = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(line) ?? [];
    if (command === "resume" || (command === "finish" && text)) {
      const asked =
        command === "resume" ? client.call("runs.resume", { id }) : client.call("runs.finish", { id, text });
      print((await asked).message);
      return true;
    }
    if (command === undefined) {
      if (line) await client.call("runs.steer", { id, text: line });
    } else if (terminal.isInteractive) note(HOW_TO_TALK);
    else throw new CommandError(`"${line}" was not understood, and the run stays yours. ${HOW_TO_TALK}`, EXIT.usage);
  }
}
