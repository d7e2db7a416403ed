import type { AgentConfig } from "@switchyard/config";
import { type ContentPart, RequestError } from "@switchyard/protocol";
import type { Origin, Transaction } from "@switchyard/store";
import type { Services } from "../services.ts";
import { Clock } from "./clock.ts";
import { framed, labelOf } from "./framing.ts";
import { queueRun } from "./queue-run.ts";

export interface TurnRequest {
  agentId: string;
  origin: Origin;
  text: string;
  images: ContentPart[];
  sentAt: number;
}

/** Begins a tree of runs with a person's message. */
export class Turns {
  readonly #services: Services;
  readonly #clock = new Clock();

  constructor(services: Services) {
    this.#services = services;
  }

  async start(tx: Transaction, { agentId, origin, text, images, sentAt }: TurnRequest): Promise<string> {
    const agent = agentNamed(this.#services, agentId);
    const { sessionKey, audience, sender } = origin;
    const senderName = labelOf(sender.name);
    const masked = this.#services.redact(text);
    await tx
      .sessionsOf(agentId)
      .open({ key: sessionKey, label: senderName, parentKey: null, rootKey: sessionKey }, audience);
    return queueRun(
      tx,
      { origin, treeStepLimit: agent.budget.run.steps },
      {
        kind: "turn",
        agentId,
        agent,
        sessionKey,
        label: labelOf(masked),
        input: framed(`${this.#clock.format(sentAt, agent.timeZone)}, from "${senderName}"`, masked, images),
      },
    );
  }
}

export function agentNamed({ config }: Pick<Services, "config">, agentId: string): AgentConfig {
  const { agents } = config();
  const agent = agents.get(agentId);
  if (agent) return agent;
  throw new RequestError(
    "not_found",
    `There is no agent "${agentId}". The agents are: ${[...agents.keys()].join(", ")}.`,
  );
}
