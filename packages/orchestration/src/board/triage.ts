// An agent turns a rough card into a specification, or into a graph of cards. Nothing changes until its answer is whole.
import type { AgentConfig, Config } from "@switchyard/config";
import { cardDraftSchema, clip, MAX_PARENTS, plural, RequestError } from "@switchyard/protocol";
import { agentNamed, framed } from "@switchyard/runtime";
import type { Attempt, Card, Run, Tables } from "@switchyard/store";
import { assigneesOf } from "../agents.ts";
import { briefOf } from "./brief.ts";
import { createCard, permittedAssignee, requesterOf } from "./create.ts";
import { type Desk, move, record } from "./desk.ts";
import { advance, beginAttempt, startRun } from "./dispatch.ts";
import { outcomeOf } from "./failures.ts";
import { closeAttempt } from "./moves.ts";
import { tellSubscribers } from "./notify.ts";
import { type Plan, type PlannedCard, parentsFirst, parsePlan, planSchema, type TriageWay } from "./plan.ts";

const MAX_DESCRIPTION_CHARS = 400;
const READING_TOOLS = ["read", "ls", "find", "grep", "memory_search", "memory_get"];

const REQUESTS: Record<TriageWay, string> = {
  specify:
    "Do not do this work. Rewrite the card as a specification: the goal, the approach, what is out of scope, and how " +
    "to tell that it is done. If it has no assignee, choose one.",
  decompose:
    "Do not do this work. Split it into as few cards as will do, each with all that its worker needs to know. Those " +
    "that do not wait for each other run side by side. This card runs after them all, to judge the result.",
};

const JUDGE_NOTE =
  "This card was split into those that it waited for. Judge what they handed over against the goal above. " +
  "Complete it if the goal is met, and otherwise block it and say what is missing.";

export function triageAgentOf(config: Config, { assignee }: Card): AgentConfig {
  return agentNamed(config, assignee ?? config.kanban.triageAgentId);
}

/** One line for each agent that this one may give cards to. */
export function rosterOf(config: Config, agent: AgentConfig): string {
  const lines = assigneesOf(config, agent).map(({ id, description }) =>
    description ? `- ${id}: ${clip(description.replace(/\s+/g, " "), MAX_DESCRIPTION_CHARS)}` : `- ${id}`,
  );
  return ["Agents that a card can be assigned to:", ...lines].join("\n");
}

/** Returns at once. The card stays in triage until the attempt's run has ended. */
export async function startTriage(desk: Desk, card: Card, way: TriageWay): Promise<Attempt> {
  const { id, status } = card;
  if (status !== "triage") throw new RequestError("conflict", `Card ${id} is ${status}, and not in triage.`);
  if (card.attemptId !== null) throw new RequestError("conflict", `An agent is already triaging card ${id}.`);
  const agent = triageAgentOf(desk.config, card);
  const outputSchema = planSchema(way);
  const text = [
    await briefOf(desk.tx, card),
    REQUESTS[way],
    rosterOf(desk.config, agent),
    `Your last message must be JSON alone, and meet this schema: ${JSON.stringify(outputSchema)}`,
  ].join("\n\n");
  const attempt = await beginAttempt(desk, card, { purpose: way, worker: agent.id });
  await record(desk, { ...card, attemptId: attempt.id }, "triaging", `${agent.id} is to ${way} it`);
  const toolRules = [...(card.toolRules ?? []), { allow: READING_TOOLS }];
  return startRun(desk, card, attempt, agent, {
    input: framed(`Card ${id}, for you to ${way}`, text),
    terms: { toolRules, ownedPaths: [], isLeaf: true, outputSchema },
  });
}

/** The plan in an answer, or what is wrong with it. */
export async function readPlan(
  tables: Tables,
  config: Config,
  { card, way, answer }: { card: Card; way: TriageWay; answer: string },
): Promise<{ plan: Plan; agent: AgentConfig } | { fault: string }> {
  try {
    const agent = triageAgentOf(config, card);
    const plan = parsePlan(way, answer);
    if (!("cards" in plan)) {
      const assignee = card.assignee ?? (plan.assignee ? permittedAssignee(config, agent, plan.assignee) : null);
      return { plan: { ...plan, assignee }, agent };
    }
    parentsFirst(plan.cards);
    const cards = plan.cards.map((each) => ({ ...each, assignee: permittedAssignee(config, agent, each.assignee) }));
    const isCrowded = (await tables.cards.parentsOf([card.id])).length + cards.length > MAX_PARENTS;
    return isCrowded ? { fault: `The card would have over ${MAX_PARENTS} parents.` } : { plan: { cards }, agent };
  } catch (error) {
    if (error instanceof RequestError) return { fault: error.message };
    throw error;
  }
}

export async function triageEnded(desk: Desk, card: Card, way: TriageWay, run: Run): Promise<void> {
  const { tx, config, redact } = desk;
  const read =
    run.status === "succeeded"
      ? await readPlan(tx, config, { card, way, answer: run.result ?? "" })
      : { fault: run.error ?? "" };
  if ("fault" in read) {
    const reason = redact(read.fault);
    const freed = await closeAttempt(desk, card, { outcome: outcomeOf(run), error: reason });
    await tellSubscribers(desk, await record(desk, { ...freed, reason }, "triage_failed", reason), "untriaged");
    return;
  }

  const { plan, agent } = read;
  const byAgent = { ...desk, by: `agent:${agent.id}` };
  const changes =
    "cards" in plan
      ? await addCards(byAgent, card, plan.cards, agent)
      : {
          title: redact(plan.title ?? card.title).replace(/\s+/g, " "),
          body: redact(plan.body),
          assignee: plan.assignee ?? null,
        };
  const summary =
    "cards" in plan ? `Split into ${plural(plan.cards.length, "card")}.` : `It read: ${card.title}\n${card.body}`;
  const freed = await closeAttempt(desk, card, { outcome: "completed", summary: summary.trim() });
  const fresh = { failures: 0, retryAt: 0, reason: null };
  await advance(desk, await move(byAgent, { ...freed, ...changes, ...fresh }, "specify", summary.trim()));
}

/** The root waits for every one, so that it gets all their hand-offs. Gives what changes in the root. */
async function addCards(desk: Desk, root: Card, cards: PlannedCard[], agent: AgentConfig): Promise<Partial<Card>> {
  const { board, priority, maxRetries, maxRuntimeSeconds } = root;
  const inherited = { board, priority, maxRetries, maxRuntimeSeconds };
  const optional = { tenant: root.tenant ?? undefined, scheduledAt: root.scheduledAt ?? undefined };
  const requester = requesterOf(root, agent);
  const prerequisites = (await desk.tx.cards.parentsOf([root.id])).map(({ id }) => id);
  const ids = new Map<number, number>();
  for (const [place, card] of parentsFirst(cards)) {
    const parents = card.parents.length > 0 ? [...new Set(card.parents)].map((other) => ids.get(other)) : prerequisites;
    const draft = cardDraftSchema.parse({ ...card, ...inherited, ...optional, parents });
    const { id } = await createCard(desk, draft, requester);
    await desk.tx.cards.link(id, root.id);
    ids.set(place, id);
  }
  return { assignee: agent.id, project: requester.project, body: `${root.body}\n\n${JUDGE_NOTE}`.trim() };
}
