// Works on a run from its last checkpoint until it ends, waits or is interrupted.
import { buildSystemPrompt, type LoopOutcome, promptFileNames, runLoop } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Job, JobHandler, Lease, Run, Transaction } from "@switchyard/store";
import { memoryFolder, PromptFiles } from "@switchyard/tools";
import { accountAt } from "../accounts/account-key.ts";
import type { Accounts } from "../accounts/accounts.ts";
import { standingOf } from "../inbox/standing.ts";
import { LiveAnswer } from "../outbox/live-answer.ts";
import type { Traffic } from "../outbox/traffic.ts";
import type { Services } from "../services.ts";
import { endRun, partialOutput, tellAnswer } from "./end-run.ts";
import { Journal } from "./journal.ts";
import { aboutRun, isBackground } from "./queue-run.ts";
import { RunHost } from "./run-host.ts";
import { TimeLimit } from "./time-limit.ts";

type Answer = Extract<LoopOutcome, { kind: "answer" }>;

export class RunHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #traffic: Traffic;
  readonly #promptFiles = new PromptFiles();

  constructor(services: Services, accounts: Accounts, traffic: Traffic) {
    this.#services = services;
    this.#accounts = accounts;
    this.#traffic = traffic;
  }

  async run(lease: Lease): Promise<void> {
    const services = this.#services;
    const config = services.config();
    const run = await services.store.read.runs.get(lease.job.subject);
    const agent = config.agents.get(run.agentId);
    if (!agent) return this.#fail(lease, run, `the agent "${run.agentId}" is no longer in the configuration.`);

    if (run.kind === "turn" && run.status === "queued") {
      const standing = await standingOf(services.store.read, config, run.origin);
      if (standing && standing.admission.kind !== "admit") return this.#turnAway(lease, run);
    }

    const sessions = services.store.read.sessionsOf(agent.id);
    const journal = new Journal(lease, run, await sessions.window(run.sessionKey));
    const choices = (await sessions.find(run.sessionKey))?.choices ?? {};
    const system = this.#systemPrompt(run, agent);
    const limit = new TimeLimit(run, agent, lease.signal);
    const host = new RunHost(journal, { services, config, agent, choices, signal: limit.signal }, system);
    try {
      while (!lease.isSettled) {
        const outcome = await this.#runInView(host, journal);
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

  /** Runs the loop, and lets the chat see that it does. */
  async #runInView(host: RunHost, { run, lease }: Journal): Promise<LoopOutcome> {
    const services = this.#services;
    const { address } = run.origin;
    const channel = isBackground(run) ? undefined : await this.#accounts.find(address)?.channel;
    if (!channel) return runLoop(host);
    const isStreaming = accountAt(services.config(), address)?.streaming ?? false;
    const live = new LiveAnswer({ services, traffic: this.#traffic, channel, lease, run, isStreaming });
    host.onDraft = (draft) => live.show(draft);
    return runLoop(host).finally(() => live.close());
  }

  #systemPrompt(run: Run, agent: AgentConfig): string {
    const { audience } = run.origin;
    const who = { isChild: run.kind === "child", memoryFolder: memoryFolder(audience) };
    const files = this.#promptFiles.read(agent.workspace, audience, promptFileNames(who));
    return this.#services.redact(
      buildSystemPrompt({
        ...who,
        agentName: agent.name,
        files,
        maxFileChars: agent.bootstrapMaxChars,
        notes: placeNotes(run, agent),
      }),
    );
  }

  /** A run goes on while it has more to read. One in the background gives one outcome, so it also waits for its children. */
  async #conclude(tx: Transaction, journal: Journal, { reply, text }: Answer): Promise<void> {
    const { run, lease } = journal;
    await journal.appendReply(tx, reply);
    if ((await tx.inputs.countUntaken([run.id])) > 0) {
      if (!isBackground(run)) await tellAnswer(tx, await tx.runs.get(run.id), text);
      return lease.noteProgress(tx);
    }
    if (isBackground(run)) {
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

  /** Removing a sender also stops the backlog that they left. */
  #turnAway(lease: Lease, run: Run): Promise<void> {
    return lease.transaction(async (tx) => {
      await lease.finish(tx);
      await tx.inputs.take(run.id);
      const ending = { status: "cancelled" as const, result: null, error: "the sender may no longer talk here." };
      await endRun(tx, run.id, ending, { config: this.#services.config(), quiet: true });
    });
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

function placeNotes({ origin }: Run, agent: AgentConfig): string[] {
  if (origin.audience.kind !== "group") return [];
  const skipping = agent.maySkipInGroups ? " If a message needs no answer from you, reply with NO_REPLY alone." : "";
  const group = `This is a group chat, where everyone reads your answer.${skipping}`;
  return origin.instructions ? [group, origin.instructions] : [group];
}

function budgetReason(run: Run, agent: AgentConfig): string {
  const steps = Math.min(run.treeStepLimit, agent.budget.run.steps);
  return `the work reached its budget of ${steps} steps. The setting is budget.run.steps.`;
}
