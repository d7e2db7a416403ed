// What the command and the tool check before a round starts.
import type { AgentConfig } from "@switchyard/config";
import { MAX_ROUND_MEMBERS, MAX_ROUND_TEXT_CHARS, RequestError, type RoundDraft } from "@switchyard/protocol";
import { maySpawn } from "@switchyard/runtime";
import type { Round, RoundSource, Transaction } from "@switchyard/store";
import type { RoundDesk } from "../desk.ts";
import { startRound } from "../start.ts";
import { giveThreadTo, isOpen, roundIn } from "./thread.ts";
import { agentIdIn } from "./typing.ts";

export type Wish = Pick<RoundDraft, "topic" | "assistant" | "members" | "forecast" | "carriedFrom"> & { lead?: string };

interface Starter {
  /** The one that is being talked to. */
  agent: AgentConfig;
  isOwner: boolean;
}

/** Throws a `RequestError` before it has changed anything. */
export async function beginRound(
  tx: Transaction,
  desk: RoundDesk,
  wish: Wish,
  { agent, isOwner }: Starter,
  source: RoundSource,
): Promise<Round> {
  const topic = wish.topic.trim();
  if (!topic) refuse("A round needs a topic.");
  if (topic.length > MAX_ROUND_TEXT_CHARS) refuse(`A topic has at most ${MAX_ROUND_TEXT_CHARS} characters.`);
  if (wish.members.length === 0 || wish.members.length > MAX_ROUND_MEMBERS)
    refuse(`A round needs 1 to ${MAX_ROUND_MEMBERS} members.`);

  const draft = { ...wish, topic, lead: wish.lead ?? agent.id };
  const choices = [...desk.services.config().agents.keys()].filter((id) => isOwner || maySpawn(agent, id));
  const names = [draft.lead, draft.assistant ?? [], draft.members].flat().map(agentIdIn);
  const stranger = names.find((name) => !choices.includes(name));
  if (stranger !== undefined) {
    const remedy = isOwner ? "" : " The operator can add others to subagents.allowAgents.";
    refuse(`"${stranger}" is not an agent that you may seat. Choose from: ${choices.join(", ")}.${remedy}`);
  }

  const last = await roundIn(tx, source.origin);
  if (isOpen(last)) refuse(`Round ${last?.id} is still open here. Wait for its end, or use another thread.`);
  const round = await startRound(tx, desk, draft, source);
  await giveThreadTo(tx, round);
  return round;
}

function refuse(reason: string): never {
  throw new RequestError("bad_request", reason);
}
