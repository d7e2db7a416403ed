// Works on a run from its last checkpoint until it ends, waits or is interrupted.
import { buildSystemPrompt, type LoopOutcome, promptFileNames, runLoop } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Job, JobHandler, Lease, Run, Transaction } from "@switchyard/store";
import { memoryFolder, PromptFiles } from "@switchyard/tools";
import type { Services } from "../services.ts";
import { endRun, partialOutput } from "./end-run.ts";
import { Journal } from "./journal.ts";
import { aboutRun, isBackground } from "./queue-run.ts";
import { RunHost } from "./run-host.ts";
import { TimeLimit } from "./time-limit.ts";

type Answer = Extract<LoopOutcome, { kind: "answer" }>;

export class RunHandler implements JobHandler {
  readonly #services: Services;
  readonly #promptFiles = new PromptFiles();

  constructor(services: Services) {
    this.#services = services;
  }

  async run(lease: Lease): Promise<void> {
    const services = this.#services;
    const config = services.config();
    const run = await services.store.read.runs.get(lease.job.subject);
    const agent = config.agents.get(run.agentId);
    if (!agent) return this.#fail(lease, run, `the agent "${run.agentId}" is no longer in the configuration.`);

    const journal = new Journal(lease, run, await services.store.read.sessionsOf(agent.id).window(run.sessionKey));
    const system = this.#systemPrompt(run, agent);
    const limit = new TimeLimit(run, agent, lease.signal);
    const host = new RunHost(journal, { services, config, agent, signal: limit.signal }, system);
    try {
      while (!lease.isSettled) {
        const outcome = await runLoop(host);
        if (outcome.kind === "answer") await lease.transaction((tx) => this.#conclude(tx, journal, outcome));
        else await this.#fail(lease, run, outcome.kind === "failed" ? outcome.reason : budgetReason(run, agent));
      }
    } catch (error) {
      if (!limit.isReached) throw error;
      await this.#fail(lease, run, limit.reason, host.draft);
    } finally {
      limit.clear();
    }
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    await this.#endAsFailed(tx, await tx.runs.get(job.subject), `${reason}.`);
  }

  #systemPrompt(run: Run, agent: AgentConfig): string {
    const { audience } = run.origin;
    const who = { isChild: run.kind === "child", memoryFolder: memoryFolder(audience) };
    const files = this.#promptFiles.read(agent.workspace, audience, promptFileNames(who));
    return this.#services.redact(
      buildSystemPrompt({ ...who, agentName: agent.name, files, maxFileChars: agent.bootstrapMaxChars }),
    );
  }

  /** A background run gives one outcome, so it goes on while it has more to read and waits while its children work. */
  async #conclude(tx: Transaction, journal: Journal, { reply, text }: Answer): Promise<void> {
    const { run, lease } = journal;
    await journal.appendReply(tx, reply);
    if (isBackground(run)) {
      if (await tx.inputs.hasUntaken(run.id)) return;
      const tree = await tx.runs.tree(run.rootId);
      if (tree.some((other) => other.parentId === run.id && other.endedAt === null)) {
        await journal.checkpoint(tx, { status: "waiting" });
        await tx.events.append({ event: "run.waiting", payload: aboutRun(run) });
        return lease.park(tx);
      }
    }
    await lease.finish(tx);
    await endRun(tx, run.id, { status: "succeeded", result: text, error: null }, { config: this.#services.config() });
  }

  #fail(lease: Lease, run: Run, reason: string, draft?: string): Promise<void> {
    return lease.transaction(async (tx) => {
      await lease.finish(tx);
      await this.#endAsFailed(tx, run, reason, draft);
    });
  }

  async #endAsFailed(tx: Transaction, run: Run, reason: string, draft?: string): Promise<void> {
    const { log, redact, config } = this.#services;
    const result = draft || (await partialOutput(tx, run));
    await endRun(tx, run.id, { status: "failed", result, error: redact(reason) }, { config: config() });
    tx.afterCommit(() => log.warn({ run: run.id, agent: run.agentId }, `A run failed: ${reason}`));
  }
}

function budgetReason(run: Run, agent: AgentConfig): string {
  const steps = Math.min(run.treeStepLimit, agent.budget.run.steps);
  return `the work reached its budget of ${steps} steps. The setting is budget.run.steps.`;
}
