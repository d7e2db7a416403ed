// A regular expression can run for years, and only ending its thread stops it. So a model's patterns run in their own.
import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** As text, since a thread cannot start from a part of the bundle. */
const THREAD_SOURCE = `
  const { parentPort } = process.getBuiltinModule("node:worker_threads");
  parentPort.on("message", ({ pattern, text, separator, limit }) => {
    const matches = [];
    for (const [index, piece] of text.split(separator).entries()) {
      const position = piece.search(pattern);
      if (position >= 0 && matches.push({ index, position }) >= limit) break;
    }
    parentPort.postMessage(matches);
  });
`;

export interface Match {
  /** Of the piece that matches. */
  index: number;
  /** Where in that piece. */
  position: number;
}

interface Question {
  pattern: RegExp;
  text: string;
  /** Divides the text into the pieces that are matched. */
  separator: string;
  limit: number;
}

/** Takes one question at a time. */
export class Matcher {
  readonly #thread = new Worker(THREAD_SOURCE, { eval: true, execArgv: [], env: {} });
  readonly #signal: AbortSignal;
  #failure: Error | undefined;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.#thread.on("error", (error) => {
      this.#failure = error;
    });
  }

  async match(question: Question): Promise<Match[]> {
    if (this.#failure) throw this.#failure;
    this.#thread.postMessage(question, []);
    const [matches]: Match[][] = await once(this.#thread, "message", { signal: this.#signal });
    return matches ?? [];
  }

  async close(): Promise<void> {
    await this.#thread.terminate();
  }
}
