// Works on a run from its last checkpoint until it ends, waits or is interrupted.
import { type ContextEngine, type LoopOutcome, runLoop, SummarisingEngine } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Job, JobHandler, Lease, Run, RunEnding, Transaction } from "@switchyard/store";
import { accountAt } from "../accounts/account-key.ts";
import type { Accounts } from "../accounts/accounts.ts";
import { answerCommand } from "../features/context/answers.ts";
import { RunContext } from "../features/context/run-context.ts";
import type { Feature } from "../features/feature.ts";
import { standingOf } from "../inbox/standing.ts";
import { LiveAnswer } from "../outbox/live-answer.ts";
import type { Traffic } from "../outbox/traffic.ts";
import type { Services } from "../services.ts";
import { toolsOf } from "../tools/toolbox.ts";
import { endRun, partialOutput, tellAnswer } from "./end-run.ts";
import { Journal } from "./journal.ts";
import { isBackground } from "./queue-run.ts";
import { RunHost } from "./run-host.ts";
import { RunPrompts } from "./run-prompt.ts";
import type { RunSetting } from "./setting.ts";
import { TimeLimit } from "./time-limit.ts";
import { beginWait, deferOpenCalls } from "./waiting.ts";

type Answer = Extract<LoopOutcome, { kind: "answer" }>;

export class RunHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #traffic: Traffic;
  readonly #features: readonly Feature[];
  readonly #prompts: RunPrompts;

  constructor(services: Services, accounts: Accounts, traffic: Traffic, features: readonly Feature[]) {
    this.#services = services;
    this.#accounts = accounts;
    this.#traffic = traffic;
    this.#features = features;
    this.#prompts = new RunPrompts(services, features);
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

    const { read } = services.store;
    const sessions = read.sessionsOf(agent.id);
    const deferred = run.steps > 0 ? await read.calls.deferred(run.id) : [];
    const { choices = {}, context = {} } = (await sessions.find(run.sessionKey)) ?? {};
    const journal = new Journal(lease, run, await sessions.window(run.sessionKey, context.keptIds), context, deferred);
    await deferOpenCalls(journal);
    const tools = await toolsOf(this.#features, agent);
    const prompt = this.#prompts.build({ run, agent, config }, tools);
    const limit = new TimeLimit(run, agent, lease.signal);
    const setting = { services, config, agent, choices, tools, signal: limit.signal };
    const host = new RunHost(journal, setting, prompt);
    const engine = new SummarisingEngine(new RunContext(host, journal, setting));
    try {
      if (run.kind === "context") {
        await host.beginStep();
        const ending = await answerCommand(engine, journal, setting);
        await lease.transaction((tx) => this.#end(tx, journal, ending));
      }
      while (!lease.isSettled) {
        const outcome = (await this.#prepare(journal, setting)) ?? (await this.#runInView(host, engine, journal));
        await this.#settle(journal, agent, outcome);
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

  async #prepare(journal: Journal, setting: RunSetting): Promise<LoopOutcome | undefined> {
    for (const feature of journal.run.steps === 0 ? this.#features : []) {
      const reason = await feature.prepareRun?.(journal, setting);
      if (reason) return { kind: "waiting", reason };
    }
    return undefined;
  }

  #settle(journal: Journal, agent: AgentConfig, outcome: LoopOutcome): Promise<void> {
    const { lease, run } = journal;
    if (outcome.kind === "answer") return lease.transaction((tx) => this.#conclude(tx, journal, agent, outcome));
    if (outcome.kind === "failed") return this.#fail(lease, run, outcome.reason);
    if (outcome.kind === "out-of-steps") return this.#fail(lease, run, budgetReason(run, agent));
    return lease.transaction(async (tx) => {
      // What it waits for may have come while its other calls ran.
      if (!(await tx.runs.takeWake(run.id))) await beginWait(tx, journal, agent, outcome.reason);
    });
  }

  /** Runs the loop, and lets the chat see that it does. */
  async #runInView(host: RunHost, engine: ContextEngine, { run, lease }: Journal): Promise<LoopOutcome> {
    const services = this.#services;
    const { address } = run.origin;
    const channel = isBackground(run) ? undefined : await this.#accounts.find(address)?.channel;
    if (!channel) return runLoop(host, engine);
    const isStreaming = accountAt(services.config(), address)?.streaming ?? false;
    const live = new LiveAnswer({ services, traffic: this.#traffic, channel, lease, run, isStreaming });
    host.onDraft = (draft) => live.show(draft);
    return runLoop(host, engine).finally(() => live.close());
  }

  /** A run goes on while it has more to read. One in the background gives one outcome, so it also waits for its children. */
  async #conclude(tx: Transaction, journal: Journal, agent: AgentConfig, { reply, text }: Answer): Promise<void> {
    const { run, lease } = journal;
    await journal.append(tx, reply.message);
    if ((await tx.inputs.countUntaken([run.id])) > 0) {
      if (!isBackground(run)) await tellAnswer(tx, await tx.runs.get(run.id), text);
      return lease.noteProgress(tx);
    }
    if (isBackground(run)) {
      const tree = await tx.runs.tree(run.rootId);
      const isAwaited = (other: Run): boolean => other.parentId === run.id && other.kind !== "command";
      if (tree.some((other) => isAwaited(other) && other.endedAt === null)) {
        return beginWait(tx, journal, agent, "children");
      }
    }
    await this.#end(tx, journal, { status: "succeeded", result: text, error: null });
  }

  async #end(tx: Transaction, { run, lease }: Journal, ending: RunEnding): Promise<void> {
    await lease.finish(tx);
    await endRun(tx, run.id, ending, { config: this.#services.config() });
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

function budgetReason(run: Run, agent: AgentConfig): string {
  const steps = Math.min(run.treeStepLimit, agent.budget.run.steps);
  return `the work reached its budget of ${steps} steps. The setting is budget.run.steps.`;
}
