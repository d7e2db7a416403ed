// The operator writes the patterns and anyone in a group writes the text, and together they can take years to match.
import { type Context, createContext, Script } from "node:vm";
import type { AgentConfig } from "@switchyard/config";
import { errorCode, type Logger } from "@switchyard/protocol";

const MAX_MATCH_MS = 250;

export class Mentions {
  readonly #log: Pick<Logger, "warn">;
  /** Only a script can be given a time limit. Its context is kept, since making one takes milliseconds. */
  #runner: { script: Script; context: Context } | undefined;

  constructor(log: Pick<Logger, "warn">) {
    this.#log = log;
  }

  /** A pattern that runs out of time does not match, and the others are still tried. */
  names({ id, mentionPatterns }: Pick<AgentConfig, "id" | "mentionPatterns">, text: string): boolean {
    return mentionPatterns.some((pattern) => this.#matches(id, pattern, text));
  }

  #matches(agentId: string, pattern: RegExp, text: string): boolean {
    this.#runner ??= { script: new Script("test()"), context: createContext() };
    const { script, context } = this.#runner;
    context.test = (): boolean => pattern.test(text);
    try {
      return script.runInContext(context, { timeout: MAX_MATCH_MS }) === true;
    } catch (error) {
      if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      this.#log.warn(
        { agentId, pattern: pattern.source },
        `One of groupChat.mentionPatterns took over ${MAX_MATCH_MS} ms on a message, and counts as no mention. ` +
          "Write it without a repetition inside another, such as (a+)+.",
      );
      return false;
    }
  }
}
