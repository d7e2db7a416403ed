// Reserves each model call of a run from all of its budgets, and settles it afterwards.
import { describeModel, estimateInput, type ModelReply, type ModelRequest } from "@switchyard/models";
import type { ModelChain, ModelSpec, Usage } from "@switchyard/protocol";
import type { Allowance, LedgerChange, Transaction } from "@switchyard/store";
import { tellOwners } from "../outbox/owners.ts";
import type { Journal } from "../runs/journal.ts";
import { aboutRun } from "../runs/queue-run.ts";
import type { RunSetting } from "../runs/setting.ts";
import {
  type Account,
  accountsOf,
  agentDay,
  limitOf,
  MEASURES,
  type Measure,
  overallDay,
  roomOf,
  spentOf,
} from "./allowances.ts";
import { type Candidate, type Plan, planCall } from "./plan.ts";
import { releaseReservation } from "./reservations.ts";
import { exhaustedReason, warningText } from "./wording.ts";

const WARNING_SHARE = 0.8;

/** The call as its budgets allow it. */
export interface Grant {
  kind: "granted";
  models: ModelChain;
  request: ModelRequest;
}

type Verdict = Grant | Exclude<Plan<never>, { kind: "granted" }>;

export class Meter {
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  #chargedMs: number;
  /** Those that the call under way was reserved from, even if the day has turned since. */
  #allowances: Allowance[] = [];
  #estimate = 0;
  /** What the provider counted for each token that we estimated, in this run's last call. */
  #calibration = 1;

  constructor(journal: Journal, setting: RunSetting) {
    this.#journal = journal;
    this.#setting = setting;
    this.#chargedMs = journal.run.activeMs;
  }

  async reserve(tx: Transaction, chain: ModelChain, request: ModelRequest): Promise<Verdict> {
    const journal = this.#journal;
    const accounts = await this.chargeTime(tx);
    this.#estimate = estimateInput(request);
    const inputTokens = Math.ceil(this.#estimate * this.#calibration);
    const candidateOf = (spec: ModelSpec): Candidate & { spec: ModelSpec } => {
      const { cost, maxTokens } = describeModel(spec);
      return { spec, price: cost, maxTokens: Math.min(maxTokens, request.maxTokens ?? maxTokens) };
    };
    const primary = candidateOf(chain[0]);
    const plan = planCall(accounts, inputTokens, [primary, ...chain.slice(1).map(candidateOf)]);
    if (plan.kind !== "granted") return plan;

    const { heldTokens, heldUsd, maxTokens } = plan;
    const scopes = accounts.map(({ scope }) => scope);
    const usd = primary.price && (inputTokens * primary.price.input) / 1_000_000;
    const presumed = chargeOf({ input: inputTokens, output: 0, cacheRead: 0, cacheWrite: 0, usd });
    await tx.spending.add(scopes, { steps: 1, holds: 1, heldTokens, heldUsd });
    await tx.spending.keepReservation(journal.run.id, { scopes, heldTokens, heldUsd, presumed });
    await journal.checkpoint(tx, { steps: journal.run.steps + 1 });

    const isCapped = plan.models.some((model) => model.maxTokens > maxTokens);
    const models: ModelChain = [chain[0], ...plan.models.slice(1).map(({ spec }) => spec)];
    return { kind: "granted", models, request: isCapped ? { ...request, maxTokens } : request };
  }

  /** Without a reply, no model took the request and nothing is owed but the step. */
  async settle(tx: Transaction, reply: ModelReply | undefined): Promise<void> {
    const { run } = this.#journal;
    const ledgers = await releaseReservation(tx, run.id, { ...(reply && chargeOf(reply.usage)), ms: this.#takeTime() });
    if (reply) {
      const { input, cacheRead, cacheWrite } = reply.usage;
      this.#calibration = (input + cacheRead + cacheWrite) / Math.max(1, this.#estimate);
      await tx.modelCalls.add(run, reply.model.ref, reply.usage);
    }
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
    if (tightest) watch.limitByBudget(roomOf(tightest, "seconds"), exhaustedReason(spentUp(tightest), "seconds"));
    return accounts;
  }

  #takeTime(): number {
    const ms = Math.max(0, this.#journal.activeMs - this.#chargedMs);
    this.#chargedMs += ms;
    return ms;
  }

  /** Once for each budget, and again after each extension. A task's own budget is its parent's concern. */
  async #warn(tx: Transaction, account: Account): Promise<void> {
    const { kind, scope, ledger } = account;
    const isHigh = (measure: Measure): boolean =>
      spentOf(account, measure) > 0 && spentOf(account, measure) >= limitOf(account, measure) * WARNING_SHARE;
    const measure = kind === "task" || ledger.warnings > ledger.extensions ? undefined : MEASURES.find(isHigh);
    if (!measure) return;
    const { services } = this.#setting;
    const { run } = this.#journal;
    const message = warningText(account, measure, run);
    await tx.spending.add([scope], { warnings: ledger.extensions + 1 - ledger.warnings });
    await tx.events.append({ event: "budget.warned", payload: { ...aboutRun(run), kind, message } });
    await tellOwners(tx, services.config(), message);
    tx.afterCommit(() => services.log.warn({ run: run.id }, message));
  }
}

function chargeOf({ input, output, cacheRead, cacheWrite, usd }: Usage): LedgerChange {
  const tokens = Math.round(input + output + cacheRead + cacheWrite);
  return usd === undefined ? { tokens, unpricedTokens: tokens } : { tokens, usd };
}

/** As it will stand when its time has run out. */
function spentUp(account: Account): Account {
  return { ...account, ledger: { ...account.ledger, ms: Number.MAX_SAFE_INTEGER } };
}
