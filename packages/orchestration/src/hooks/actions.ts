// What a call starts. An action is a function from a mapping to `Work`, and knows nothing of keys, caps or HTTP.
import { randomUUID } from "node:crypto";
import {
  type Address,
  cardDraftSchema,
  HOOK_SENDER,
  type HookAction,
  type HookCall,
  type HookMapping,
  type HookTarget,
  type ToolRules,
  type UserMessage,
} from "@switchyard/protocol";
import { agentNamed, framed, joined, operatorOrigin, queueUnattended, type Services } from "@switchyard/runtime";
import type { Origin, Transaction } from "@switchyard/store";
import { createCard, editCard } from "../board/create.ts";
import { openDesk, record } from "../board/desk.ts";
import type { HookEvent } from "./payload.ts";
import { dataMessage, dataOf, instructionOf, titleOf } from "./template.ts";

/** The entry of a card's history that holds what it took from the payload. */
export const PAYLOAD_ENTRY = "payload";

/** It may not outlast its call by scheduling, and has no chat in which to ask or write. */
export const TOOL_RULES: ToolRules[] = [{ deny: ["group:automation", "group:messaging"] }];

export interface Work {
  target: HookTarget;
  /** A call that nothing wants is ignored. By default it is wanted. */
  isWanted?(tx: Transaction): Promise<boolean>;
  /** Runs in the transaction that stores the call. */
  start(tx: Transaction, call: HookCall): Promise<Partial<Pick<HookCall, "runId" | "cardId" | "status">>>;
}

export interface RunOrder {
  agentId: string;
  input: UserMessage;
  timeoutSeconds?: number;
  model?: string;
}

type PlainMapping = HookMapping & { action: Extract<HookAction, { kind: "agent" | "card" }> };

export function mappedWork(services: Services, { name, action, target }: PlainMapping, event: HookEvent): Work {
  if (action.kind === "card") return cardWork(services, action, event, target);
  const header = `The operator's instruction for the webhook "${name}". Each <field> stands for data below`;
  const data = dataOf(action.template, event, services.redact);
  const input = joined([framed(header, instructionOf(action.template)), ...(data ? [dataMessage(name, data)] : [])]);
  return runWork(services, { ...action, input }, target);
}

export function runWork({ config }: Services, order: RunOrder, target: HookTarget): Work {
  const { agentId, input, timeoutSeconds, model } = order;
  return {
    target,
    async start(tx, { id, hook }) {
      const runId = await queueUnattended(tx, {
        kind: "hook",
        agent: agentNamed(config(), agentId),
        origin: { ...originOf(hook), source: { kind: "hook", id: String(id) } },
        sessionKey: `agent:${agentId}:hook:${randomUUID()}`,
        label: `Webhook ${hook}`,
        input,
        timeoutSeconds,
        terms: { toolRules: TOOL_RULES, model },
      });
      return { runId };
    },
  };
}

function cardWork(
  services: Services,
  { title, body, assignee, board, priority }: Extract<HookAction, { kind: "card" }>,
  event: HookEvent,
  target: HookTarget,
): Work {
  const { redact } = services;
  const draft = cardDraftSchema.parse({
    title: titleOf(title, event, redact),
    body: instructionOf(body),
    board,
    priority,
  });
  const data = dataOf(`${title}\n${body}`, event, redact);
  return {
    target,
    async start(tx, { hook }) {
      const origin = originOf(hook);
      const desk = openDesk(services, tx, origin.sender.id);
      const subscribers = typeof target === "string" ? [] : [{ origin: anyoneIn(target), mode: "notify" as const }];
      const { isNew: _, ...created } = await createCard(desk, draft, { origin, subscribers, toolRules: TOOL_RULES });
      const card = data ? await record(desk, created, PAYLOAD_ENTRY, data) : created;
      // Assigned last, because that starts its worker, who must find the data.
      if (assignee) await editCard(desk, card, { assignee });
      return { cardId: card.id };
    },
  };
}

/** Like the operator's work it has no chat. Unlike that, it is no owner's: each hook has its own memory and folders. */
export function originOf(hook: string): Origin {
  const id = `${HOOK_SENDER}:${hook}`;
  return {
    ...operatorOrigin(id),
    sender: { id, name: `the webhook ${hook}` },
    audience: { kind: "group", id: `${HOOK_SENDER}.${hook}`, isOwner: false },
  };
}

/** A chat that is only told things. A note for the blank sender is read by whoever writes there next. */
export function anyoneIn(address: Address): Origin {
  return { ...originOf("chat"), address, sender: { id: "", name: "anyone" } };
}
