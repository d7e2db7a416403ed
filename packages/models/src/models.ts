// Failover: every model of the chain gets one try before any gets a second.
import { setTimeout as delay } from "node:timers/promises";
import { backoffMs, type ModelChain, type ModelSpec, type ThinkLevel } from "@switchyard/protocol";
import { type Adapters, attempt } from "./attempt.ts";
import type { CallOptions, ModelFailure, ModelRequest, ModelResult, Models } from "./call.ts";
import { mayReason } from "./catalogue.ts";
import { Cooldowns } from "./cooldowns.ts";
import { embed } from "./embed.ts";
import { describeFailure } from "./failure.ts";
import { type Problem, ProviderError } from "./provider-error.ts";
import { transcribe } from "./transcribe.ts";

/** Lets a test own the clock. */
export interface ModelsOptions {
  now?: () => number;
  sleep?: (ms: number, signal: AbortSignal) => Promise<void>;
}

/** The other problems would only recur. Silence is slow to show, so it gets fewer tries. */
const MAX_TRIES: Partial<Record<Problem, number>> = { rate: 3, server: 3, unreachable: 3, truncated: 3, silent: 2 };
const FIRST_RETRY_MS = 500;
/** A person would sooner hear of the failure than wait any longer for a retry. */
const LONGEST_RETRY_MS = 5000;

interface Try {
  model: ModelSpec;
  number: number;
  dueAt: number;
  think: ThinkLevel | undefined;
}

/** Strict servers do not always name the field that they refuse, and some blame themselves for it. */
function mayRefuseThinking({ problem, message }: ProviderError): boolean {
  return problem === "rejected" || (problem === "server" && /reasoning|thinking|effort/i.test(message));
}

function retryDelayMs(error: ProviderError, tries: number): number | undefined {
  const waitMs = error.retryAfterMs ?? backoffMs(tries, FIRST_RETRY_MS, LONGEST_RETRY_MS);
  return tries < (MAX_TRIES[error.problem] ?? 1) && waitMs <= LONGEST_RETRY_MS ? waitMs : undefined;
}

async function sleepOrAbort(ms: number, signal: AbortSignal): Promise<void> {
  await delay(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

export function createModels({ now = Date.now, sleep = sleepOrAbort }: ModelsOptions = {}): Models {
  const adapters: Adapters = new Map();
  const cooldowns = new Cooldowns(now);

  async function call(chain: ModelChain, request: ModelRequest, options: CallOptions): Promise<ModelResult> {
    const failures = new Map<ModelSpec, ModelFailure>();
    const queue: Try[] = cooldowns.order(chain).map((model) => ({
      model,
      number: 1,
      dueAt: 0,
      think: mayReason(model) ? request.think : undefined,
    }));

    for (let next = queue.shift(); next; next = queue.shift()) {
      const { model, number, dueAt, think } = next;
      if (dueAt > now()) await sleep(dueAt - now(), options.signal);
      options.signal.throwIfAborted();

      const outcome = await attempt(model, { ...request, think }, options, adapters);
      if (!(outcome instanceof ProviderError)) {
        cooldowns.succeeded(model);
        return outcome;
      }

      const failure = describeFailure(model, outcome);
      if (think && mayRefuseThinking(outcome)) {
        options.onFailure?.(failure);
        queue.unshift({ ...next, think: undefined });
        continue;
      }

      failures.set(model, failure);
      const isAboutRequest = failure.kind === "overflow" || failure.kind === "rejected";
      if (!isAboutRequest && !model.provider.unavailable) cooldowns.failed(failure, outcome.retryAfterMs);
      options.onFailure?.(failure);

      const waitMs = retryDelayMs(outcome, number);
      if (waitMs !== undefined) queue.push({ ...next, number: number + 1, dueAt: now() + waitMs });
      queue.sort((a, b) => a.dueAt - b.dueAt);
    }
    return { kind: "failed", failures: chain.flatMap((model) => failures.get(model) ?? []) };
  }

  return { call, transcribe, embed, troubled: () => cooldowns.current() };
}
