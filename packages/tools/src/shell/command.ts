// One shell command at work: its output, its time limit and how it ended.
import { existsSync } from "node:fs";
import { errorMessage, MAX_TIMER_MS } from "@switchyard/protocol";
import { type Exit, type Launch, type ProcessGroup, spawnGroup } from "../processes/group.ts";
import { type Masks, Output } from "./output.ts";

const MAX_UNREAD_INPUT_BYTES = 1024 * 1024;

export interface PreparedLaunch extends Launch {
  /** Call once the program has ended. Gives what its caller should be told. */
  finish?: () => string[];
}

export interface Outcome {
  isSuccess: boolean;
  /** Continues "The command ". */
  summary: string;
}

/** The program and arguments that run a command, with its errors in order among its output. */
export function inShell(command: string, takesInput: boolean): Pick<Launch, "command" | "args"> {
  const script = `exec 2>&1${takesInput ? "" : " </dev/null"}; ${command}`;
  // Given a socket for its input, bash would read ~/.bashrc.
  if (existsSync("/bin/bash")) return { command: "/bin/bash", args: ["--norc", "-c", script] };
  return { command: "/bin/sh", args: ["-c", script] };
}

export class RunningCommand {
  readonly output: Output;
  /** Never rejects. */
  readonly ended: Promise<Outcome>;
  outcome: Outcome | undefined;
  readonly #group: ProcessGroup;
  #stoppedAs: string | undefined;

  constructor(launch: PreparedLaunch, timeoutSeconds: number, masks: Masks) {
    this.output = new Output(masks);
    try {
      this.#group = spawnGroup(launch);
    } catch (error) {
      launch.finish?.();
      throw error;
    }
    for (const stream of [this.#group.stdout, this.#group.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => this.output.add(text));
    }
    const timer = setTimeout(
      () => void this.stop(`timed out after ${timeoutSeconds} s (timeoutSeconds) and was killed`),
      Math.min(timeoutSeconds * 1000, MAX_TIMER_MS),
    );
    this.ended = this.#group.exited.then((exit) => {
      clearTimeout(timer);
      if (!this.#stoppedAs && !exit.signal) this.output.complete();
      const summary = [`${this.#stoppedAs ?? describeExit(exit)}.`, ...(launch.finish?.() ?? [])].join(" ");
      this.outcome = { isSuccess: exit.code === 0 && !this.#stoppedAs, summary };
      return this.outcome;
    });
  }

  stop(as = "was killed"): Promise<Outcome> {
    this.#stoppedAs ??= as;
    void this.#group.end();
    return this.ended;
  }

  /** False when its input is closed, or full of what it has not read. */
  write(data: string, isLast: boolean): boolean {
    const { stdin } = this.#group;
    if (!stdin.writable || stdin.writableLength > MAX_UNREAD_INPUT_BYTES) return false;
    stdin.write(data);
    if (isLast) stdin.end();
    return true;
  }

  /** Gives nothing if the command still runs after `limitMs`. Rejects when aborted, and leaves it running. */
  wait(signal: AbortSignal, limitMs = MAX_TIMER_MS): Promise<Outcome | undefined> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const settle = (outcome?: Outcome): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", onAbort);
        if (signal.aborted) reject(signal.reason);
        else resolve(outcome);
      };
      const onAbort = (): void => settle();
      const timer = setTimeout(settle, Math.min(limitMs, MAX_TIMER_MS));
      signal.addEventListener("abort", onAbort);
      void this.ended.then(settle);
    });
  }
}

function describeExit({ code, signal, error }: Exit): string {
  if (error) return `could not start (${errorMessage(error)})`;
  return signal ? `was ended by the signal ${signal}` : `exited with code ${code}`;
}
