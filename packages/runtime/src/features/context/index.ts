// `/compact` and `/context` need a run's prompt and models, so each queues a run in the session's lane.
import type { RunTerms } from "@switchyard/store";
import type { ChatCommand, CommandContext } from "../../commands/command.ts";
import { queueRun } from "../../runs/queue-run.ts";
import { openConversation } from "../../runs/turns.ts";
import type { Feature } from "../feature.ts";

const MAX_FOCUS_CHARS = 1000;

const compact: ChatCommand = {
  name: "compact",
  description: "Summarise the conversation to make room",
  argument: "What the summary should dwell on",
  async run(context) {
    const focus = context.args.trim();
    if (focus.length > MAX_FOCUS_CHARS) return `The focus may have ${MAX_FOCUS_CHARS} characters. Please shorten it.`;
    return `Summarising the conversation${await queue(context, "/compact", { compact: { focus } })}`;
  },
};

const report: ChatCommand = {
  name: "context",
  description: "Show what fills the model's context window",
  onlyTells: true,
  run: async (context) => `Measuring the context${await queue(context, "/context", {})}`,
};

export const contextFeature: Feature = { commands: [compact, report] };

/** Returns the end of a sentence that says when it will run. */
async function queue({ tx, agent, origin }: CommandContext, label: string, terms: RunTerms): Promise<string> {
  const { sessionKey } = origin;
  // Opening a session that exists would put off its idle reset.
  if (!(await tx.sessionsOf(agent.id).find(sessionKey))) await openConversation(tx, agent.id, origin);
  const isBusy = (await tx.runs.live(sessionKey)).some((run) => run.waitsFor !== "person");
  const request = { kind: "context" as const, agentId: agent.id, agent, sessionKey, label, terms };
  await queueRun(tx, { origin }, request);
  return isBusy ? " once the work in hand is done." : "…";
}
