// A command that goes on after its call is a run of its own. The store has the run, and one node has the process.
// The run's job watches the process, from that node or any other.
import { randomUUID } from "node:crypto";
import { ToolError, type ToolOutput } from "@switchyard/agent";
import { COMMAND_NODES, type StoredEvent } from "@switchyard/protocol";
import type { Job, JobHandler, Lease, RunEnding, Transaction } from "@switchyard/store";
import { otherNodeIds } from "../../peers/peer-call.ts";
import { endRun } from "../../runs/end-run.ts";
import { isBackground } from "../../runs/kinds.ts";
import { aboutRun, queueRun } from "../../runs/queue-run.ts";
import type { Services } from "../../services.ts";
import type { ToolContext } from "../../tools/context.ts";
import { type BackgroundCommand, type CommandEnd, type CommandFacts, Processes, type Progress } from "./processes.ts";
import { Reach, WAIT_SLICE_MS } from "./reach.ts";

type RunEnded = Extract<StoredEvent, { event: "run.ended" }>["payload"];

export const COMMAND_JOB = "command";
export const COMMAND_POOL = "commands";
const LOST = "the command was ended by a restart of the gateway, so its outcome is unknown. It was not run again.";

export class BackgroundCommands implements JobHandler {
  readonly processes: Processes;
  readonly reach: Reach;
  readonly #services: Services;

  constructor(services: Services) {
    const { store } = services;
    this.#services = services;
    this.processes = new Processes(store.cluster?.nodeId ?? "");
    this.reach = new Reach(store, this.processes);
    // However a command's run ends, and on whichever node, the command does.
    store.signals.on("event", ({ event, payload }) => {
      if (event === "run.ended" && payload.kind === "command") void this.processes.stop(payload.runId);
    });
  }

  /** Queues the command's run, and commits it with the call's result. It takes its place before any wait. */
  async adopt(context: ToolContext, entry: BackgroundCommand, result: (id: string) => string): Promise<ToolOutput> {
    const { run, agent } = context;
    this.processes.add(entry);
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
        await tx.marks.set(COMMAND_NODES, { [entry.id]: this.reach.nodeId });
        return result(entry.id);
      });
    } catch (error) {
      this.processes.remove(entry);
      throw error;
    }
  }

  async run(lease: Lease): Promise<void> {
    const id = lease.job.subject;
    const nodeId = await lease.transaction(async (tx) => {
      const run = await tx.runs.get(id);
      if (run.status !== "running") {
        await tx.runs.checkpoint({ ...run, status: "running" });
        await tx.events.append({ event: "run.started", payload: aboutRun(run) });
      }
      return tx.marks.get(COMMAND_NODES, id);
    });
    const progress = await this.#watch(id, nodeId ?? this.reach.nodeId, lease.signal);
    await lease.transaction(async (tx) => {
      // Given back, it soon settles on the node that has the process, and does not keep this one from draining.
      if (progress === "running") return lease.postpone(tx, 0);
      await lease.finish(tx);
      const ending: RunEnding =
        progress === "unknown" ? { status: "failed", result: null, error: LOST } : endingOf(progress);
      await endRun(tx, id, ending, { config: this.#services.config() });
    });
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    const ending = { status: "failed" as const, result: null, error: `${reason}.` };
    await endRun(tx, job.subject, ending, { config: this.#services.config() });
  }

  /** The model has the outcome from `process`, so nothing wakes it with the same news. */
  async collect(tx: Transaction, id: string, end: CommandEnd): Promise<void> {
    await this.#endQuietly(tx, id, endingOf(end));
    const readerId = await tx.inputs.readerOfReport(id);
    const reader = readerId === undefined ? undefined : await tx.runs.find(readerId);
    if (reader?.kind === "wake" && reader.status === "queued" && reader.steps === 0)
      await this.#cancel(tx, reader.id, "the result was already read.");
  }

  /** Its run ends first, so that it shows as cancelled and reports nothing. */
  async kill({ id, nodeId, outcome }: CommandFacts): Promise<void> {
    if (outcome) return;
    await this.#services.store.transaction((tx) => this.#cancel(tx, id, "the agent killed it."));
    await this.reach.on(nodeId, "stop", id);
  }

  /** A background run takes its commands with it. */
  async onRunEnded(tx: Transaction, { runId, kind, treeSettled }: RunEnded): Promise<void> {
    if (kind === "command") return tx.marks.set(COMMAND_NODES, { [runId]: null });
    if (treeSettled || !isBackground({ kind })) return;
    for (const id of (await tx.marks.list(COMMAND_NODES, "")).keys()) {
      if ((await tx.runs.find(id))?.parentId === runId) await this.#cancel(tx, id, "the run that started it ended.");
    }
  }

  /** A command is lost only when its node says so, or is silent and no member any more. */
  async #watch(id: string, nodeId: string, signal: AbortSignal): Promise<Progress> {
    if (nodeId === this.reach.nodeId) return this.reach.wait({ id, nodeId }, signal);
    try {
      return await this.reach.wait({ id, nodeId }, signal, WAIT_SLICE_MS);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const { store } = this.#services;
      return store.problem() || otherNodeIds(store.cluster).includes(nodeId) ? "running" : "unknown";
    }
  }

  #cancel(tx: Transaction, id: string, reason: string): Promise<void> {
    return this.#endQuietly(tx, id, { status: "cancelled", result: null, error: reason });
  }

  async #endQuietly(tx: Transaction, id: string, ending: RunEnding): Promise<void> {
    await endRun(tx, id, ending, { config: this.#services.config(), quiet: true });
  }
}

function endingOf({ isSuccess, summary, output }: CommandEnd): RunEnding {
  if (isSuccess) return { status: "succeeded", result: withStatus(output, summary), error: null };
  return { status: "failed", result: output || null, error: `the command ${summary}` };
}

/** `status` continues "The command ". */
export function withStatus(output: string, status: string): string {
  const gap = output === "" || output.endsWith("\n") ? "" : "\n";
  return `${output}${gap}[The command ${status}]`;
}
