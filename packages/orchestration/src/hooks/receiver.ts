// Takes a call. It is stored together with the work that it starts, once, before it is answered.
import {
  BUILT_IN_HOOKS,
  type HookCall,
  type HookMapping,
  type HookSettings,
  plural,
  RequestError,
} from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { CallDigests, Transaction } from "@switchyard/store";
import { type Desk, lazyDesk } from "../workflows/desk.ts";
import { mappedWork, type Work } from "./actions.ts";
import { builtInWork } from "./built-in.ts";
import { digestOf, Guard, type GuardPorts } from "./guard.ts";
import { saveCall } from "./outcome.ts";
import { type HookEvent, type HookRequest, readEvent, textOf, valueAt } from "./payload.ts";
import { signalWork, workflowWork } from "./workflows.ts";

const KEY_FIELDS = ["headers.idempotency-key", "headers.x-github-delivery", "payload.idempotencyKey"];

export interface HookAnswer {
  ok: true;
  callId: number;
  runId?: string;
  cardId?: number;
  ignored?: true;
}

interface Admitted {
  event: HookEvent;
  isSigned: boolean;
  /** Undefined for a call that meets no filter. */
  plan(): Work | undefined;
}

export class HookReceiver {
  readonly #services: Services;
  readonly #guard: Guard;
  readonly #workflows: () => Promise<Desk>;

  constructor(services: Services, isGatewayToken: GuardPorts["isGatewayToken"]) {
    this.#services = services;
    this.#workflows = lazyDesk(services);
    this.#guard = new Guard({ log: services.log, now: services.store.now, isGatewayToken });
  }

  /** Rejects with a RequestError for what the caller can mend. */
  async receive(settings: HookSettings, request: HookRequest, address: string): Promise<HookAnswer> {
    const { name: hook } = request;
    const admitted = await this.#admit(settings, request, address);
    const key = KEY_FIELDS.map((field) => textOf(valueAt(admitted.event, field) ?? "")).find(Boolean);
    // A signature covers the body alone, so a new delivery id does not make a new call.
    const digests = {
      key: key && digestOf(key).toString("hex"),
      body: admitted.isSigned ? digestOf(request.body).toString("hex") : undefined,
    };
    const call = await this.#services.store.transaction(async (tx) => {
      const first = await tx.hookCalls.sameAs(hook, digests);
      if (first) return saveCall(tx, { ...first, repeats: first.repeats + 1 });
      return this.#accept(tx, settings, hook, digests, admitted.plan());
    });
    return answerOf(call);
  }

  async #admit(settings: HookSettings, request: HookRequest, address: string): Promise<Admitted> {
    const { name } = request;
    if (settings.token !== undefined && BUILT_IN_HOOKS.includes(name)) {
      this.#guard.admit([{ credential: { kind: "token", value: settings.token } }], request, address);
      const event = readEvent(request);
      return { event, isSigned: false, plan: () => builtInWork(this.#services, settings, name, event.payload) };
    }
    const named = settings.mappings.filter((mapping) => mapping.name === name);
    const opened = this.#guard.admit(named, request, address);
    const event = readEvent(request);
    const mapping = opened.find(({ filter }) =>
      Object.entries(filter).every(([field, value]) => textOf(valueAt(event, field)) === value),
    );
    const isSigned = opened.some(({ credential }) => credential.kind === "signature");
    return { event, isSigned, plan: mapping ? await this.#planOf(mapping, event) : () => undefined };
  }

  async #planOf({ action, ...mapping }: HookMapping, event: HookEvent): Promise<() => Work> {
    if (action.kind === "agent" || action.kind === "card")
      return () => mappedWork(this.#services, { ...mapping, action }, event);
    const desk = await this.#workflows();
    return () =>
      action.kind === "signal" ? signalWork(desk, action, event) : workflowWork(desk, action, event, mapping.target);
  }

  async #accept(
    tx: Transaction,
    { maxWaiting }: HookSettings,
    hook: string,
    digests: CallDigests,
    work: Work | undefined,
  ): Promise<HookCall> {
    // Its keys are not kept, so that it can be sent again once a filter is mended.
    if (!work || (await work.isWanted?.(tx)) === false)
      return saveCall(tx, await tx.hookCalls.add({ hook, status: "ignored", target: "nobody" }, {}));
    if ((await tx.hookCalls.countPending(hook)) >= maxWaiting) {
      const message = `This hook has ${plural(maxWaiting, "unfinished call")} (hooks.maxWaiting). Send this one again later.`;
      throw new RequestError("rate_limited", message);
    }
    const call = await tx.hookCalls.add({ hook, status: "pending", target: work.target }, digests);
    return saveCall(tx, { ...call, ...(await work.start(tx, call)) });
  }
}

/** Made only of what never changes, so a repeat gets the same. */
function answerOf({ id, status, runId, cardId }: HookCall): HookAnswer {
  const ignored = status === "ignored" || undefined;
  return { ok: true, callId: id, runId: runId ?? undefined, cardId: cardId ?? undefined, ignored };
}
