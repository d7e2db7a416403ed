// What a harness sends during one prompt, kept in order until the run reads it.
import { EventEmitter, once } from "node:events";
import type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import { MAX_NESTING, nestsTooDeep, type Usage } from "@switchyard/protocol";
import { type Action, updatedAction } from "./action.ts";
import { HarnessTrouble } from "./trouble.ts";

/** They pile up only while the run waits for a person. */
const MAX_UNREAD = 10_000;

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

export const STOP_REASONS = ["end_turn", "max_tokens", "max_turn_requests", "refusal", "cancelled"] as const;
export type StopReason = (typeof STOP_REASONS)[number];

export interface PermissionRequest {
  action: Action;
  /** False when the harness offers only a lasting permission. */
  canAllowOnce: boolean;
  answer: (isAllowed: boolean) => void;
}

export type Happening =
  | { kind: "text"; text: string }
  | { kind: "action"; action: Action }
  | { kind: "plan"; text: string }
  /** Of the whole session so far. */
  | { kind: "cost"; usd: number }
  | { kind: "progress" }
  | { kind: "permission"; request: PermissionRequest }
  | { kind: "stop"; reason: StopReason; usage: Usage | undefined }
  | { kind: "trouble"; trouble: HarnessTrouble };

export class Happenings {
  readonly #unread: Happening[] = [];
  readonly #arrivals = new EventEmitter();
  readonly #actions = new Map<string, Action>();
  readonly #unanswered = new Set<(response: RequestPermissionResponse) => void>();

  async next(signal: AbortSignal): Promise<Happening> {
    for (;;) {
      signal.throwIfAborted();
      const happening = this.#unread.shift();
      if (happening) return happening;
      await once(this.#arrivals, "arrival", { signal });
    }
  }

  add(happening: Happening): void {
    if (happening.kind === "progress" && this.#unread.length > 0) return;
    if (this.#unread.length > MAX_UNREAD) return;
    if (this.#unread.length < MAX_UNREAD) this.#unread.push(happening);
    else {
      const trouble = new HarnessTrouble("permanent", `sent over ${MAX_UNREAD} updates faster than they were read.`);
      this.#unread.push({ kind: "trouble", trouble });
    }
    this.#arrivals.emit("arrival");
  }

  addUpdate(update: SessionUpdate): void {
    this.add(nestsTooDeep(update) ? tooDeep() : this.#happeningOf(update));
  }

  ask({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    if (nestsTooDeep(toolCall)) {
      this.add(tooDeep());
      return Promise.resolve(CANCELLED);
    }
    const choose = (kind: "allow_once" | "reject_once"): RequestPermissionResponse => {
      const option = options.find((offered) => offered.kind === kind);
      return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
    };
    return new Promise((respond) => {
      this.#unanswered.add(respond);
      const request: PermissionRequest = {
        action: this.#merge(toolCall),
        canAllowOnce: options.some(({ kind }) => kind === "allow_once"),
        answer: (isAllowed) => {
          this.#unanswered.delete(respond);
          respond(choose(isAllowed ? "allow_once" : "reject_once"));
        },
      };
      this.add({ kind: "permission", request });
    });
  }

  cancelRequests(): void {
    for (const respond of this.#unanswered) respond(CANCELLED);
    this.#unanswered.clear();
  }

  #happeningOf(update: SessionUpdate): Happening {
    if (update.sessionUpdate === "agent_message_chunk") {
      const { content } = update;
      return { kind: "text", text: content.type === "text" ? content.text : `[${content.type}]` };
    }
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      return { kind: "action", action: this.#merge(update) };
    }
    if (update.sessionUpdate === "plan") {
      return { kind: "plan", text: update.entries.map(({ status, content }) => `${status}: ${content}`).join("\n") };
    }
    if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD" && update.cost.amount >= 0) {
      return { kind: "cost", usd: update.cost.amount };
    }
    return { kind: "progress" };
  }

  #merge(update: RequestPermissionRequest["toolCall"]): Action {
    const action = updatedAction(this.#actions.get(update.toolCallId), update);
    this.#actions.set(action.toolCallId, action);
    return action;
  }
}

/** Leaving the deep part out would have a person approve what they were not shown. */
function tooDeep(): Happening {
  const message = `sent an update that nests more than ${MAX_NESTING} levels deep. Have it work with flatter data.`;
  return { kind: "trouble", trouble: new HarnessTrouble("permanent", message) };
}
