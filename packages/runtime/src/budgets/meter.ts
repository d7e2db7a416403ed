// Reserves each model call of a run from all of its budgets, and settles it afterwards.
import { dearestPrice, describeModel, estimateInput, type ModelReply, type ModelRequest } from "@switchyard/models";
import type { ModelChain, ModelSpec, Usage } from "@switchyard/protocol";
import type { Allowance, LedgerChange, Transaction } from "@switchyard/store";
import { tellOwners } from "../outbox/owners.ts";
import type { Journal } from "../runs/journal.ts";
import { aboutRun } from "../runs/queue-run.ts";
import type { RunSetting } from "../runs/setting.ts";
import { type Account, accountsOf, agentDay, type Limit, nearestLimit, overallDay, roomOf } from "./allowances.ts";
import { type Candidate, type Plan, planCall } from "./plan.ts";
import { releaseReservation } from "./reservations.ts";
import { reachedReason, warningText } from "./wording.ts";

/** How often a run looks at a time budget while it could use up what is left, and the shortest gap. */
const LOOKS = 32;
const SHORTEST_LOOK_SECONDS = 0.1;

/** The call as its budgets allow it. */
export interface Grant {
  kind: "granted";
  models: ModelChain;
  request: ModelRequest;
  /** What lowered the request's `maxTokens`, if anything did. */
  cappedBy: Limit | undefined;
  /** The budget could pay for a longer reply, if this call took all of it. */
  isShare: boolean;
}

type Verdict = Grant | Exclude<Plan<never>, { kind: "granted" }>;

export class Meter {
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  #chargedMs: number;
  /** Those that the call under way was reserved from, even if the day has turned since. */
  #allowances: Allowance[] = [];
  #estimate = 0;
  /** What the provider counted for each token that we estimated, in this run's last call. At least 1. */
  #calibration = 1;

  constructor(journal: Journal, setting: RunSetting) {
    this.#journal = journal;
    this.#setting = setting;
    this.#chargedMs = journal.run.activeMs;
  }

  async reserve(tx: Transaction, chain: ModelChain, request: ModelRequest, takesAll = false): Promise<Verdict> {
    const journal = this.#journal;
    const accounts = await this.chargeTime(tx);
    this.#estimate = estimateInput(request);
    const inputTokens = Math.ceil(this.#estimate * this.#calibration);
    const candidateOf = (spec: ModelSpec): Candidate & { spec: ModelSpec } => {
      const { maxTokens } = describeModel(spec);
      return { spec, price: dearestPrice(spec), maxTokens: Math.min(maxTokens, request.maxTokens ?? maxTokens) };
    };
    const primary = candidateOf(chain[0]);
    const plan = planCall(accounts, inputTokens, [primary, ...chain.slice(1).map(candidateOf)], takesAll);
    if (plan.kind !== "granted") return plan;

    const { heldTokens, heldUsd, maxTokens, cappedBy, isShare } = plan;
    const scopes = accounts.map(({ scope }) => scope);
    const usd = primary.price && (inputTokens * primary.price.input) / 1_000_000;
    const presumed = chargeOf({ input: inputTokens, output: 0, cacheRead: 0, cacheWrite: 0, usd });
    await tx.spending.add(scopes, { steps: 1, holds: 1, heldTokens, heldUsd });
    await tx.spending.keepReservation(journal.run.id, { scopes, heldTokens, heldUsd, presumed });
    await journal.checkpoint(tx, { steps: journal.run.steps + 1 });

    const models: ModelChain = [chain[0], ...plan.models.slice(1).map(({ spec }) => spec)];
    return { kind: "granted", models, request: cappedBy ? { ...request, maxTokens } : request, cappedBy, isShare };
  }

  /** Without a reply, no model took the request and nothing is owed but the step. */
  async settle(tx: Transaction, reply: ModelReply | undefined): Promise<void> {
    const { run } = this.#journal;
    const ledgers = await releaseReservation(tx, run.id, { ...(reply && chargeOf(reply.usage)), ms: this.#takeTime() });
    if (reply) {
      const { input, cacheRead, cacheWrite } = reply.usage;
      this.#calibration = Math.max(1, (input + cacheRead + cacheWrite) / Math.max(1, this.#estimate));
      await tx.modelCalls.add(run, reply.model.ref, reply.usage);
    }
    for (const account of accountsOf(this.#allowances, ledgers)) await this.#warn(tx, account);
  }

  /** For what an outside harness says it has spent, which nobody could reserve. */
  async chargeReported(tx: Transaction, ref: string, usage: Usage): Promise<void> {
    await this.chargeTime(tx);
    const scopes = this.#allowances.map(({ scope }) => scope);
    const ledgers = await tx.spending.add(scopes, chargeOf(usage));
    await tx.modelCalls.add(this.#journal.run, ref, usage);
    for (const account of accountsOf(this.#allowances, ledgers)) await this.#warn(tx, account);
  }

  /** Charges the working time so far, and gives the budgets as they then stand. */
  async chargeTime(tx: Transaction): Promise<Account[]> {
    const { services, watch } = this.#setting;
    const config = services.config();
    const agent = config.agents.get(this.#setting.agent.id) ?? this.#setting.agent;
    const now = services.store.now();
    const daily = [agentDay(agent, services.clock, now), overallDay(config, services.clock, now)];
    this.#allowances = [...this.#journal.run.allowances, ...daily];
    const scopes = this.#allowances.map(({ scope }) => scope);
    const accounts = accountsOf(this.#allowances, await tx.spending.add(scopes, { ms: this.#takeTime() }));

    // A project pauses to ask between steps, so no timer ends it.
    const timed = accounts.filter(({ kind, limit }) => kind !== "project" && limit.seconds !== undefined);
    const [tightest] = timed.sort((a, b) => roomOf(a, "seconds") - roomOf(b, "seconds"));
    if (tightest) this.#watchTime(tightest);
    else watch.liftBudget();
    return accounts;
  }

  /** Runs side by side draw on the same seconds, so each looks again long before it could use them up alone. */
  #watchTime(account: Account): void {
    const seconds = roomOf(account, "seconds");
    const lookAgain = (): void => {
      // The run's next checkpoint meets the same fault, and reports it.
      this.#journal.lease.transaction((tx) => this.chargeTime(tx)).catch(() => {});
    };
    const { watch } = this.#setting;
    watch.limitByBudget(seconds, reachedReason({ account, measure: "seconds" }));
    watch.remindIn(Math.max(SHORTEST_LOOK_SECONDS, seconds / LOOKS), lookAgain);
  }

  #takeTime(): number {
    const ms = Math.max(0, this.#journal.activeMs - this.#chargedMs);
    this.#chargedMs += ms;
    return ms;
  }

  /** Once for each budget, and again after it was raised or extended. A task's own budget is its parent's concern. */
  async #warn(tx: Transaction, account: Account): Promise<void> {
    const { kind, scope, ledger } = account;
    const limit = kind === "task" ? undefined : nearestLimit(account);
    const warnings = limit ? 1 : 0;
    if (warnings === ledger.warnings) return;
    await tx.spending.add([scope], { warnings: warnings - ledger.warnings });
    if (!limit) return;
    const { services } = this.#setting;
    const { run } = this.#journal;
    const message = warningText(limit, kind === "day" ? run.agentId : run.rootId);
    await tx.events.append({ event: "budget.warned", payload: { ...aboutRun(run), kind, message } });
    await tellOwners(tx, services.config(), message);
    tx.afterCommit(() => services.log.warn({ run: run.id }, message));
  }
}

function chargeOf({ input, output, cacheRead, cacheWrite, usd }: Usage): LedgerChange {
  const tokens = Math.round(input + output + cacheRead + cacheWrite);
  return usd === undefined ? { tokens, unpricedTokens: tokens } : { tokens, usd };
}
