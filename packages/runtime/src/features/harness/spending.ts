// A harness calls its models out of sight, so a prompt is one step, and the rest is charged when it is reported.
import type { ModelSpec, Usage } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { roomOf } from "../../budgets/allowances.ts";
import { exhaustedReason } from "../../budgets/wording.ts";
import type { Work } from "./work.ts";

/** With no price at all, a prompt would seem to fit a budget whose money is spent. It is never charged. */
const NOMINAL = { cost: { input: 0, output: 1 }, maxTokens: 1 };

export const NO_TOKENS: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** False when a budget is spent. Throws `StepPutOff` during a pause. */
export async function takeStep(work: Work): Promise<boolean> {
  const { host, journal } = work;
  if (await journal.lease.transaction((tx) => isOverdrawn(tx, work))) return false;
  const model: ModelSpec = { ...host.models[0], ...NOMINAL };
  if (!(await host.paidCalls.reserve([model], { system: "", messages: [], tools: [] }))) return false;
  await journal.lease.transaction((tx) => host.meter.settle(tx, undefined));
  return true;
}

export function charge(tx: Transaction, { host, harness }: Work, usage: Usage): Promise<void> {
  return host.meter.chargeReported(tx, `acp/${harness.name}`, usage);
}

/** A project is left out, since it asks for more between prompts. */
export async function isOverdrawn(tx: Transaction, { host }: Work): Promise<boolean> {
  for (const account of await host.meter.chargeTime(tx)) {
    const measure = (["usd", "unpricedTokens"] as const).find((counted) => roomOf(account, counted) <= 0);
    if (!measure || account.kind === "project") continue;
    host.paidCalls.refusal = exhaustedReason({ account, measure });
    return true;
  }
  return false;
}
