// How a command ends.
import { inspect } from "node:util";
import { note } from "./output.ts";

export const EXIT = { done: 0, failed: 1, usage: 2, config: 78 } as const;

/** A failure whose message names the cause and the remedy, and so needs no stack trace. */
export class CommandError extends Error {
  readonly status: number;

  constructor(message: string, status: number = EXIT.failed) {
    super(message);
    this.status = status;
  }
}

export function reportFailure(error: unknown): void {
  const isExpected = error instanceof CommandError;
  note(isExpected ? error.message : `Switchyard failed unexpectedly: ${inspect(error)}`);
  process.exitCode = isExpected ? error.status : EXIT.failed;
}

/** Ends the process with `process.exitCode`, once all that was written has left it. */
export async function exit(): Promise<never> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((flushed) => stream.write("", flushed))));
  process.exit();
}

/** A reader that has seen enough, such as `head`, is no failure. A full disk is. */
export function exitWhenOutputFails(error: NodeJS.ErrnoException): never {
  if (error.code !== "EPIPE") reportFailure(new CommandError(`Could not write the output: ${error.message}`));
  process.exit();
}
