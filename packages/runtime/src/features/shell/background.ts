// A command that goes on after its call is a run of its own. The store has the run; only this process has the command.
import { randomUUID } from "node:crypto";
import type { ToolOutput } from "@switchyard/agent";
import type { Job, JobHandler, Lease, Run, RunEnding, Transaction } from "@switchyard/store";
import type { Outcome, RunningCommand } from "@switchyard/tools";
import { endRun } from "../../runs/end-run.ts";
import { aboutRun, isBackground, queueRun } from "../../runs/queue-run.ts";
import type { Services } from "../../services.ts";
import type { ToolContext } from "../../tools/context.ts";

export const COMMAND_JOB = "command";
export const COMMAND_POOL = "commands";
export const MAX_LIVE = 32;
export const MAX_LIVE_PER_SESSION = 8;
/** Ended commands whose output can still be read. */
const MAX_ENDED = 16;
const MAX_REPORTED_CHARS = 4000;
const LOST = "the command was ended by a restart of the gateway, so its outcome is unknown. It was not run again.";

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
  /** The run that was queued to tell the conversation of its end. */
  wakeId?: string;
}

export class BackgroundCommands implements JobHandler {
  readonly #services: Services;
  /** Oldest first. */
  readonly #all = new Set<BackgroundCommand>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** Several people can share a session, by `dmScope: main`. */
  visibleTo({ run, audience }: ToolContext): BackgroundCommand[] {
    return [...this.#all].filter(
      ({ parent: { sessionKey, origin } }) =>
        sessionKey === run.sessionKey && origin.audience.kind === audience.kind && origin.audience.id === audience.id,
    );
  }

  hasRoom({ sessionKey }: Run): boolean {
    const live = [...this.#all].filter(({ command }) => !command.outcome);
    const own = live.filter(({ parent }) => parent.sessionKey === sessionKey);
    return live.length < MAX_LIVE && own.length < MAX_LIVE_PER_SESSION;
  }

  /** Queues the command's run, and commits it with the call's result. It takes its place before any wait. */
  async adopt(context: ToolContext, entry: BackgroundCommand, result: (id: string) => string): Promise<ToolOutput> {
    const { run, agent } = context;
    const ended = [...this.#all].filter(({ command }) => command.outcome);
    for (const old of ended.slice(0, -MAX_ENDED)) this.#all.delete(old);
    this.#all.add(entry);
    try {
      return await context.commit(async (tx) => {
        entry.id = await queueRun(
          tx,
          { parent: run },
          {
            kind: "command",
            agentId: agent.id,
            agent,
            sessionKey: `agent:${agent.id}:command:${randomUUID()}`,
            label: entry.label,
            job: { kind: COMMAND_JOB, pool: COMMAND_POOL },
          },
        );
        return result(entry.id);
      });
    } catch (error) {
      this.#all.delete(entry);
      throw error;
    }
  }

  async run(lease: Lease): Promise<void> {
    const entry = [...this.#all].find(({ id }) => id === lease.job.subject);
    if (!entry) return lease.transaction((tx) => this.#end(tx, lease, { status: "failed", result: null, error: LOST }));

    await lease.transaction(async (tx) => {
      const run = await tx.runs.get(entry.id);
      await tx.runs.checkpoint({ ...run, status: "running" });
      await tx.events.append({ event: "run.started", payload: aboutRun(run) });
    });
    let outcome: Outcome | undefined;
    while (!outcome) outcome = await entry.command.wait(lease.signal);
    const ending = endingOf(entry, outcome);
    await lease.transaction(async (tx) => {
      await this.#end(tx, lease, ending);
      if (isBackground(entry.parent)) return;
      entry.wakeId = (await tx.runs.live(entry.parent.sessionKey)).findLast((run) => run.kind === "wake")?.id;
    });
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    const ending = { status: "failed" as const, result: null, error: `${reason}.` };
    await endRun(tx, job.subject, ending, { config: this.#services.config() });
  }

  /** The model has the outcome from `process`, so nothing wakes it with the same news. */
  async collect(tx: Transaction, entry: BackgroundCommand, outcome: Outcome): Promise<void> {
    await this.#endQuietly(tx, entry.id, endingOf(entry, outcome));
    const wake = entry.wakeId === undefined ? undefined : await tx.runs.find(entry.wakeId);
    if (wake?.status === "queued" && wake.steps === 0) await this.#cancel(tx, wake.id, "the result was already read.");
  }

  /** Its run ends first, so that it shows as cancelled and reports nothing. */
  async kill({ id, command }: BackgroundCommand): Promise<void> {
    if (command.outcome) return;
    await this.#services.store.transaction((tx) => this.#cancel(tx, id, "the agent killed it."));
    await command.stop();
  }

  async #cancel(tx: Transaction, id: string, reason: string): Promise<void> {
    await this.#endQuietly(tx, id, { status: "cancelled", result: null, error: reason });
  }

  forget(entry: BackgroundCommand): void {
    this.#all.delete(entry);
  }

  /** However a command's run ends, the command does. A background run takes its commands with it. */
  async onRunEnded(tx: Transaction, runId: string): Promise<void> {
    for (const { id, parent, command } of this.#all) {
      if (id === runId) tx.afterCommit(() => void command.stop());
      else if (parent.id === runId && isBackground(parent))
        await this.#cancel(tx, id, "the run that started it ended.");
    }
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#all].map(({ command }) => command.stop()));
  }

  async #end(tx: Transaction, lease: Lease, ending: RunEnding): Promise<void> {
    await lease.finish(tx);
    await endRun(tx, lease.job.subject, ending, { config: this.#services.config() });
  }

  async #endQuietly(tx: Transaction, id: string, ending: RunEnding): Promise<void> {
    await endRun(tx, id, ending, { config: this.#services.config(), quiet: true });
  }
}

function endingOf({ command }: BackgroundCommand, { isSuccess, summary }: Outcome): RunEnding {
  const { text } = command.output.read();
  const cut = text.length > MAX_REPORTED_CHARS ? "[Only the end is shown. The log action of process has more.]\n" : "";
  const output = cut + text.slice(-MAX_REPORTED_CHARS).toWellFormed();
  if (isSuccess) return { status: "succeeded", result: withStatus(output, summary), error: null };
  return { status: "failed", result: output || null, error: `the command ${summary}` };
}

/** `status` continues "The command ". */
export function withStatus(output: string, status: string): string {
  const gap = output === "" || output.endsWith("\n") ? "" : "\n";
  return `${output}${gap}[The command ${status}]`;
}
