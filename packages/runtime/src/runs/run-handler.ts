// Works on a run from its last checkpoint until it ends, waits or is interrupted.
import { type LoopOutcome, runLoop, SummarisingEngine } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { WaitReason } from "@switchyard/protocol";
import type { Job, JobHandler, Lease, Run, Transaction } from "@switchyard/store";
import { accountAt } from "../accounts/account-key.ts";
import type { Accounts } from "../accounts/accounts.ts";
import { StepPutOff } from "../budgets/paid-calls.ts";
import { releaseReservation } from "../budgets/reservations.ts";
import { answerCommand } from "../features/context/answers.ts";
import { RunContext } from "../features/context/run-context.ts";
import type { Feature } from "../features/feature.ts";
import { standingOf } from "../inbox/standing.ts";
import { LiveAnswer } from "../outbox/live-answer.ts";
import type { Presence } from "../outbox/presence.ts";
import { mayAnotherNodeAccept, nodesDisagree } from "../peers/disagreement.ts";
import type { Services } from "../services.ts";
import { lateToolOf, toolsOf } from "../tools/toolbox.ts";
import { conclude } from "./conclusion.ts";
import { endRun } from "./end-run.ts";
import { Journal } from "./journal.ts";
import { isBackground } from "./kinds.ts";
import { RunHost } from "./run-host.ts";
import { RunPrompts } from "./run-prompt.ts";
import type { RunSetting } from "./setting.ts";
import { failRun } from "./supervisor.ts";
import { beginWait, deferOpenCalls } from "./waiting.ts";
import { type Failure, Watch } from "./watch.ts";

/** How soon a run looks again whether the calls under way have left room in a budget. */
const CROWDED_MS = 200;

/** One stretch of work on a run, between two waits. */
interface Stretch {
  journal: Journal;
  setting: RunSetting;
  host: RunHost;
  engine: SummarisingEngine;
}

export class RunHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #presence: Presence;
  readonly #features: readonly Feature[];
  readonly #prompts: RunPrompts;

  constructor(services: Services, accounts: Accounts, presence: Presence, features: readonly Feature[]) {
    this.#services = services;
    this.#accounts = accounts;
    this.#presence = presence;
    this.#features = features;
    this.#prompts = new RunPrompts(services, features);
  }

  async run(lease: Lease): Promise<void> {
    const { store, config } = this.#services;
    const run = await store.read.runs.get(lease.job.subject);
    const agent = config().agents.get(run.agentId);
    if (!agent) {
      if (mayAnotherNodeAccept(store, run)) return lease.passOn();
      const reason = `the agent "${run.agentId}" is no longer in the configuration.`;
      return this.#fail(lease, { failure: "permanent", reason });
    }
    if (run.kind === "turn" && run.status === "queued") {
      const standing = await standingOf(store.read, config(), run.origin);
      if (standing && standing.admission.kind !== "admit") {
        return mayAnotherNodeAccept(store, run) ? lease.passOn() : this.#turnAway(lease, run);
      }
    }
    if (run.steps > 0) await lease.transaction((tx) => releaseReservation(tx, run.id));

    const watch = new Watch(run, agent, lease.signal);
    let stretch: Stretch | undefined;
    try {
      stretch = await this.#open(lease, run, agent, watch);
      while (!lease.isSettled) await this.#advance(stretch);
    } catch (error) {
      if (!watch.breach || !stretch) throw error;
      const { journal, host } = stretch;
      await lease.transaction(async (tx) => {
        await host.meter.chargeTime(tx);
        await journal.checkpoint(tx, {});
      });
      await this.#fail(lease, watch.breach, host.draft);
    } finally {
      watch.clear();
    }
  }

  abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    return failRun(tx, this.#services, job.subject, { failure: "crashed", reason: `${reason}.` });
  }

  async #open(lease: Lease, run: Run, agent: AgentConfig, watch: Watch): Promise<Stretch> {
    const services = this.#services;
    const config = services.config();
    const { read } = services.store;
    const sessions = read.sessionsOf(agent.id);
    const deferred = run.steps > 0 ? await read.calls.deferred(run.id) : [];
    const { choices = {}, context = {} } = (await sessions.find(run.sessionKey)) ?? {};
    const journal = new Journal(lease, run, await sessions.window(run.sessionKey, context.keptIds), context, deferred);
    await deferOpenCalls(journal);
    const tools = await toolsOf(this.#features, agent);
    const lateTool: RunSetting["lateTool"] = (name) => lateToolOf(this.#features, agent, name);
    const setting = { services, config, agent, choices, tools, lateTool, watch, signal: watch.signal };
    const host = new RunHost(journal, setting, this.#prompts.build({ run, agent, config }, tools));
    return { journal, setting, host, engine: new SummarisingEngine(new RunContext(host, journal, setting)) };
  }

  async #advance(stretch: Stretch): Promise<void> {
    const { journal, setting, host } = stretch;
    const { lease, run } = journal;
    try {
      if (run.kind === "context") return await this.#answerCommand(stretch);
      const outcome = (await this.#prepare(stretch)) ?? (await this.#runInView(stretch));
      if (outcome.kind === "answer") await conclude(journal, setting, this.#features, outcome);
      else if (outcome.kind === "waiting") await this.#wait(stretch, outcome.reason);
      else if (outcome.kind === "failed") await this.#fail(lease, outcome);
      else await this.#fail(lease, { failure: "budget_exceeded", reason: host.paidCalls.refusal });
    } catch (error) {
      if (!(error instanceof StepPutOff)) throw error;
      if (error.waitsFor) await this.#wait(stretch, error.waitsFor);
      else await lease.transaction((tx) => lease.postpone(tx, CROWDED_MS));
    }
  }

  async #prepare({ journal, setting, host }: Stretch): Promise<LoopOutcome | undefined> {
    for (const feature of journal.run.steps === 0 ? this.#features : []) {
      const outcome = await feature.prepareRun?.(journal, setting, host);
      if (outcome) return outcome;
    }
    return undefined;
  }

  async #answerCommand({ journal, setting, host, engine }: Stretch): Promise<void> {
    await host.beginStep();
    const ending = await answerCommand(engine, journal, setting);
    await journal.lease.transaction(async (tx) => {
      await journal.lease.finish(tx);
      await endRun(tx, journal.run.id, ending, { config: this.#services.config() });
    });
  }

  #wait({ journal, setting, host }: Stretch, reason: WaitReason): Promise<void> {
    return journal.lease.transaction(async (tx) => {
      await host.meter.chargeTime(tx);
      // What it waits for may have come while its other calls ran.
      if (!(await tx.runs.takeWake(journal.run.id))) await beginWait(tx, journal, setting.agent, reason);
    });
  }

  /** Runs the loop, and lets the chat see that it does. */
  async #runInView({ journal, setting, host, engine }: Stretch): Promise<LoopOutcome> {
    const services = this.#services;
    const { run, lease } = journal;
    const [driver] = this.#features.flatMap((feature) => feature.driverOf?.({ ...setting, run }) ?? []);
    const work = (): Promise<LoopOutcome> => (driver ? driver(journal, setting, host) : runLoop(host, engine));
    const { address } = run.origin;
    const channel = isBackground(run) ? undefined : await this.#accounts.find(address)?.channel;
    if (!channel) return work();
    const isStreaming = accountAt(services.config(), address)?.streaming ?? false;
    const live = new LiveAnswer({ services, presence: this.#presence, channel, lease, run, isStreaming });
    host.onDraft = (draft) => live.show(draft);
    return work().finally(() => live.close());
  }

  /** Removing a sender also stops the backlog that they left. */
  #turnAway(lease: Lease, run: Run): Promise<void> {
    const { store, config } = this.#services;
    return lease.transaction(async (tx) => {
      await lease.finish(tx);
      await tx.inputs.take(run.id);
      const ending = { status: "cancelled" as const, result: null, error: "the sender may no longer talk here." };
      await endRun(tx, run.id, ending, { config: config(), quiet: !nodesDisagree(store) });
    });
  }

  #fail(lease: Lease, fault: Failure, draft?: string): Promise<void> {
    return lease.transaction(async (tx) => {
      await lease.finish(tx);
      await failRun(tx, this.#services, lease.job.subject, fault, draft);
    });
  }
}
