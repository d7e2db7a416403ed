// The background commands whose processes this node has. What other nodes may call takes and gives plain data.
import type { Run } from "@switchyard/store";
import type { Outcome, RunningCommand } from "@switchyard/tools";
import { isSameAudience } from "../../audience.ts";

export const MAX_LIVE = 32;
export const MAX_LIVE_PER_SESSION = 8;
/** Ended commands whose output can still be read. */
const MAX_ENDED = 16;
const MAX_REPORTED_CHARS = 4000;

export interface BackgroundCommand {
  command: RunningCommand;
  label: string;
  parent: Run;
  isSandboxed: boolean;
  takesInput: boolean;
  /** How much of the output the model has been given. */
  readTo: number;
  /** Its run, once that is queued. */
  id: string;
}

/** Several people can share a session, by `dmScope: main`. */
export interface Viewer {
  sessionKey: string;
  audience: Pick<Run["origin"]["audience"], "kind" | "id">;
}

export interface CommandFacts extends Pick<BackgroundCommand, "id" | "label" | "isSandboxed" | "takesInput"> {
  nodeId: string;
  outcome: Outcome | undefined;
}

export interface CommandEnd extends Outcome {
  /** The end of its output. */
  output: string;
}

export interface Reading {
  text: string;
  next: number;
  end: CommandEnd | undefined;
}

export type Progress = CommandEnd | "running" | "unknown";

export class Processes {
  readonly #nodeId: string;
  /** Oldest first. */
  readonly #all = new Set<BackgroundCommand>();
  #isStopping = false;

  constructor(nodeId: string) {
    this.#nodeId = nodeId;
  }

  hasRoom({ sessionKey }: Run): boolean {
    const live = [...this.#all].filter(({ command }) => !command.outcome);
    const own = live.filter(({ parent }) => parent.sessionKey === sessionKey);
    return live.length < MAX_LIVE && own.length < MAX_LIVE_PER_SESSION;
  }

  add(entry: BackgroundCommand): void {
    const ended = [...this.#all].filter(({ command }) => command.outcome);
    for (const old of ended.slice(0, -MAX_ENDED)) this.#all.delete(old);
    this.#all.add(entry);
  }

  remove(entry: BackgroundCommand): void {
    this.#all.delete(entry);
  }

  list({ sessionKey, audience }: Viewer): CommandFacts[] {
    const isVisible = ({ parent }: BackgroundCommand): boolean =>
      parent.sessionKey === sessionKey && isSameAudience(parent.origin.audience, audience);
    return [...this.#all].filter(isVisible).map(({ id, label, isSandboxed, takesInput, command }) => {
      return { id, label, isSandboxed, takesInput, nodeId: this.#nodeId, outcome: command.outcome };
    });
  }

  async wait(
    { id, limitMs }: { id: string; limitMs?: number },
    signal = new AbortController().signal,
  ): Promise<Progress> {
    const entry = this.#find(id);
    await entry?.command.wait(signal, limitMs);
    // One that the gateway's stop has ended has no outcome of its own.
    if (!entry || (entry.command.outcome && this.#isStopping)) return "unknown";
    return endOf(entry.command) ?? "running";
  }

  /** All of its output, or what is new. Of more than `maxChars`, the start and the end. */
  read({ id, isWhole, maxChars }: { id: string; isWhole: boolean; maxChars?: number }): Reading | undefined {
    const entry = this.#find(id);
    if (!entry) return undefined;
    const { text, next } = entry.command.output.read(isWhole ? 0 : entry.readTo);
    return { text: maxChars ? withoutMiddle(text, maxChars) : text, next, end: endOf(entry.command) };
  }

  markRead({ id, next }: { id: string; next: number }): void {
    const entry = this.#find(id);
    if (entry) entry.readTo = next;
  }

  write({ id, data, eof }: { id: string; data: string; eof: boolean }): boolean {
    return this.#find(id)?.command.write(data, eof) ?? false;
  }

  async stop(id: string): Promise<void> {
    await this.#find(id)?.command.stop();
  }

  forget(id: string): void {
    const entry = this.#find(id);
    if (entry) this.remove(entry);
  }

  async stopAll(): Promise<void> {
    this.#isStopping = true;
    await Promise.all([...this.#all].map(({ command }) => command.stop()));
  }

  #find(id: string): BackgroundCommand | undefined {
    return [...this.#all].find((entry) => entry.id === id);
  }
}

function endOf({ outcome, output }: RunningCommand): CommandEnd | undefined {
  if (!outcome) return undefined;
  const { text } = output.read();
  const cut = text.length > MAX_REPORTED_CHARS ? "[Only the end is shown. The log action of process has more.]\n" : "";
  return { ...outcome, output: cut + text.slice(-MAX_REPORTED_CHARS).toWellFormed() };
}

function withoutMiddle(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const gap = `\n[${text.length - maxChars} characters of output are left out, since the command is on another node.]\n`;
  return (text.slice(0, maxChars / 2) + gap + text.slice(-maxChars / 2)).toWellFormed();
}
