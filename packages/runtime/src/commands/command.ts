import type { Config } from "@switchyard/config";
import type { Transaction } from "@switchyard/store";
import type { Speaker } from "../inbox/speaker.ts";
import { framed, labelOf } from "../runs/framing.ts";
import type { Turns } from "../runs/turns.ts";

export interface CommandContext extends Speaker {
  tx: Transaction;
  config: Config;
  turns: Turns;
  commands: readonly ChatCommand[];
  now: number;
  /** What follows the command's name. */
  args: string;
}

/** Each choice becomes a button that runs the same command with the choice as its argument. */
export type CommandReply = string | { text: string; choices: string[] };

/** A command runs in the transaction that stores its message, so it happens once and waits for no turn. */
export interface ChatCommand {
  name: string;
  description: string;
  argument?: string;
  /** Whoever may talk may use it, whatever `commands.allowFrom` says. */
  isForEveryone?: boolean;
  /** It changes nothing, so the audit trail leaves it out. */
  onlyTells?: boolean;
  /** Loads what `run` needs, which that cannot do inside its transaction. */
  prepare?: () => Promise<unknown>;
  run(context: CommandContext): Promise<CommandReply>;
}

/** `/name arguments`, or `/name: arguments`. Nothing for any other line. */
export function splitCommand(line: string): { name: string; args: string } | undefined {
  const [, name, args = ""] = /^\/(\w+)(?::?\s+(.*))?$/s.exec(line.trim()) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), args };
}

export function firstWord(text: string): [word: string, rest: string] {
  const [word = ""] = text.trim().split(/\s/, 1);
  return [word, text.trim().slice(word.length).trim()];
}

/** Starts a turn, as if the person who gave the command had written `text`. */
export async function takeAsMessage(context: CommandContext, text: string, label: string): Promise<void> {
  const { tx, agent, origin, turns, now } = context;
  const header = `${turns.clock.format(now, agent.timeZone)}, from "${labelOf(origin.sender.name)}"`;
  await turns.take(tx, { agent, origin, input: framed(header, text), label });
}
