// The board of cards.
import * as z from "zod";
import { count, flag, name, seconds, section } from "./fields.ts";

export const kanbanSchema = section({
  maxInProgress: count.describe("Runs of cards, schedules and webhooks that work at once. Default 16."),
  failureLimit: count.describe("Failed attempts in a row that block a card. Default 2."),
  claimSeconds: seconds.describe("How long a claim by hand lasts without a heartbeat. Default 900."),
  rateLimitWaitSeconds: seconds.describe("How long a card waits after a provider's rate limit. Default 300."),
  mentions: flag.describe("Whether a message that begins with @agent makes a card for it. Default false."),
  triageAgent: name.describe("Specifies and decomposes cards that have no assignee. Default: the default agent."),
});

export const agentKanbanSchema = section({
  role: z
    .enum(["worker", "orchestrator"])
    .describe("An orchestrator distributes cards, and has no tool that executes or writes. Default worker."),
  maxInProgress: count.describe("Its cards that run at once. Default 1."),
});
