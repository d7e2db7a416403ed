// Gives a person's message to a run: a new one, or one that the session already has.
import type { AgentConfig, Config } from "@switchyard/config";
import { ADMIN_CHANNEL, type QueueMode, RequestError, type UserMessage } from "@switchyard/protocol";
import {
  conversationKey,
  type Origin,
  type Run,
  type Session,
  type SessionChoices,
  type Transaction,
} from "@switchyard/store";
import { takeAsAnswer } from "../approvals/questions.ts";
import type { Services } from "../services.ts";
import type { Clock } from "./clock.ts";
import { endRun } from "./end-run.ts";
import { joined, labelOf } from "./framing.ts";
import { queueTurn, releasesLane } from "./queue-run.ts";

export interface TurnRequest {
  agent: AgentConfig;
  origin: Origin;
  input: UserMessage;
  label: string;
}

export class Turns {
  readonly clock: Clock;
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
    this.clock = services.clock;
  }

  /** A person's own message: the answer to a question that waits for them, or else more to work on. */
  async receive(tx: Transaction, request: TurnRequest): Promise<{ runId: string; how: string }> {
    const { config, store } = this.#services;
    const runId = await takeAsAnswer(tx, { config: config(), now: store.now() }, request.origin, request.input);
    return runId ? { runId, how: "as the answer to its question" } : this.take(tx, request);
  }

  /** `how` says what the queue mode made of it. */
  async take(tx: Transaction, request: TurnRequest): Promise<{ runId: string; how: string }> {
    const { agent, origin } = request;
    const config = this.#services.config();
    const session = await tx.sessionsOf(agent.id).find(origin.sessionKey);
    const unfinished = session ? await tx.runs.live(session.key) : [];
    const live = unfinished.filter((run) => !releasesLane(run));
    if (session && unfinished.length === 0 && this.#isStale(session, request)) await this.#reset(tx, session);
    await openConversation(tx, agent.id, origin);

    const mode = queueModeOf(config, origin, session?.choices ?? {});
    const own = live.filter((run) => run.kind === "turn" && isSameVoice(run.origin, origin));
    for (const run of mode === "interrupt" ? own : []) {
      const ending = { status: "cancelled" as const, result: null, error: "a newer message interrupted it." };
      await endRun(tx, run.id, ending, { config, quiet: true });
    }

    const input = joined([...(await tx.notes.take(conversationKey(origin.address), origin.sender.id)), request.input]);
    // Only the session's last run can be joined, or this message would overtake another.
    const last = own.find((run) => run === live.at(-1));
    if (last && canJoin(last, mode)) {
      await tx.inputs.add(last.id, input);
      return { runId: last.id, how: `in the turn that was ${last.status} (queue mode ${mode})` };
    }
    return { runId: await queueTurn(tx, agent, origin, labelOf(request.label), input), how: "in a turn of its own" };
  }

  /** The messages of a session that no model has read yet. */
  async countWaiting(tx: Transaction, sessionKey: string): Promise<number> {
    const turns = (await tx.runs.live(sessionKey)).filter((run) => run.kind === "turn");
    return tx.inputs.countUntaken(turns.map((run) => run.id));
  }

  #isStale({ activeAt }: Session, { agent, origin }: TurnRequest): boolean {
    const { store, config } = this.#services;
    const { atHour, idleMinutes } = config().resetRuleOf(origin.address.channel, conversationType(origin));
    const now = store.now();
    if (idleMinutes !== undefined && now - activeAt > idleMinutes * 60_000) return true;
    if (atHour === undefined) return false;
    return this.clock.dayOf(activeAt, agent.timeZone, atHour) < this.clock.dayOf(now, agent.timeZone, atHour);
  }

  async #reset(tx: Transaction, { agentId, key }: Session): Promise<void> {
    await tx.sessionsOf(agentId).startAfresh(key);
    tx.afterCommit(() => this.#services.log.info({ session: key }, "A session starts afresh, by session.reset"));
  }
}

export function openConversation(
  tx: Transaction,
  agentId: string,
  { sessionKey, sender, audience }: Origin,
): Promise<void> {
  const label = audience.kind === "group" ? audience.id : labelOf(sender.name);
  return tx.sessionsOf(agentId).open({ key: sessionKey, label, parentKey: null, rootKey: sessionKey }, audience);
}

export function queueModeOf(config: Config, { address }: Origin, choices: SessionChoices): QueueMode {
  // Each of the operator's requests waits for the end of a run of its own.
  if (address.channel === ADMIN_CHANNEL) return "followup";
  return choices.queue ?? config.queue.modeOf(address.channel);
}

export function agentNamed({ agents }: Config, agentId: string): AgentConfig {
  const agent = agents.get(agentId);
  if (agent) return agent;
  throw new RequestError(
    "not_found",
    `There is no agent "${agentId}". The agents are: ${[...agents.keys()].join(", ")}.`,
  );
}

/** A run has one sender's rights and one address to answer, so only that sender's messages from there may enter it. */
function isSameVoice(a: Origin, b: Origin): boolean {
  return a.sender.id === b.sender.id && conversationKey(a.address) === conversationKey(b.address);
}

function canJoin(run: Run, mode: QueueMode): boolean {
  return mode === "steer" || (mode === "collect" && run.status === "queued");
}

function conversationType({ audience, isThread }: Origin): "direct" | "group" | "thread" {
  if (isThread) return "thread";
  return audience.kind === "group" ? "group" : "direct";
}
