// Every event, declared once.
import * as z from "zod";
import { cardStatusSchema } from "./board.ts";
import { approvalStatusSchema } from "./methods/approvals.ts";
import { auditEntrySchema, logLineSchema } from "./records.ts";
import { roundEventSchema, roundPhaseSchema } from "./round.ts";
import { runKindSchema, runSummarySchema } from "./run.ts";
import { accountStatusSchema } from "./status.ts";
import { budgetKindSchema, failureClassSchema } from "./task.ts";

const ofRun = { runId: z.string(), rootId: z.string(), sessionKey: z.string() };
const sender = { channel: z.string(), accountId: z.string(), senderId: z.string() };

/** Written to the event log in the transaction of the change that they describe. */
export const storedEvents = {
  "run.queued": z.object({ ...ofRun, agentId: z.string(), parentId: z.string().nullable() }),
  "run.started": z.object(ofRun),
  "run.waiting": z.object(ofRun),
  "run.controlled": z.object(ofRun).describe("A person paused, resumed or took over the run."),
  "run.restarted": z
    .object({ ...ofRun, failure: failureClassSchema, reason: z.string() })
    .describe("A task failed, and goes on from its last checkpoint."),
  "budget.warned": z.object({ ...ofRun, kind: budgetKindSchema, message: z.string() }),
  "gateway.paused": z.object({ by: z.string().nullable() }).describe("Model calls were halted, or with null resumed."),
  "run.ended": z.object({
    ...ofRun,
    ...runSummarySchema.pick({ status: true, error: true }).shape,
    kind: runKindSchema,
    treeSettled: z.boolean().describe("True when no run of the tree is left to work."),
  }),
  "tool.finished": z.object({ ...ofRun, name: z.string(), isError: z.boolean() }),
  "harness.updated": z
    .object({
      ...ofRun,
      harness: z.string(),
      kind: z.enum(["action_began", "action_completed", "action_failed", "plan", "refused"]),
      text: z.string(),
    })
    .describe("An outside harness reported an action or a plan, or a request of its was refused unasked."),
  "model.failed": z.object({ ...ofRun, model: z.string(), failure: z.string(), message: z.string() }),
  "context.compacted": z
    .object({ ...ofRun, tokensBefore: z.number(), tokensAfter: z.number() })
    .describe("A summary took the place of older messages in the session's requests."),
  "context.failed": z
    .object({ ...ofRun, reason: z.string(), retryAt: z.number() })
    .describe("No summary could be made. The history is as it was."),
  "chat.message": z
    .object({ ...ofRun, kind: z.enum(["answer", "notice", "file"]), text: z.string() })
    .describe("A message for a conversation held over the admin socket. A `notice` comes from the gateway."),
  "approval.changed": z
    .object({ ...ofRun, approvalId: z.number(), status: approvalStatusSchema })
    .describe("An approval or a question was asked for, passed a stage, or was settled."),
  "card.changed": z
    .object({ cardId: z.number(), board: z.string(), status: cardStatusSchema, change: z.string() })
    .describe("`change` is the kind of the entry in the card's history, or `heartbeat`."),
  "schedule.changed": z
    .object({ scheduleId: z.number() })
    .describe("A schedule was made, changed or removed, came due, or its run ended."),
  "hook.changed": z
    .object({ callId: z.number(), hook: z.string(), status: z.string() })
    .describe("A webhook's call was accepted, came again, or ended."),
  "workflow.changed": z.object(ofRun).describe("A step of the workflow has moved on."),
  "team.changed": z.object({ teamId: z.number() }).describe("Its members, tasks or messages have changed."),
  "round.changed": z
    .object({ roundId: z.number(), phase: roundPhaseSchema, seq: z.number(), at: z.number(), event: roundEventSchema })
    .describe("An entry joined a round's log. `seq` is its place there, and `phase` is the round's after the change."),
  "round.forecast": z.object({ roundId: z.number() }).describe("Its hypotheses or their weights have changed."),
  "message.refused": z.object({ ...sender, reason: z.string() }),
  "pairing.requested": z.object(sender),
  "pairing.approved": z.object({ ...sender, isOwner: z.boolean() }),
  "pairing.revoked": z.object({ channel: z.string(), senderId: z.string() }),
  "delivery.failed": z.object({ deliveryId: z.number(), reason: z.string() }),
  "config.changed": z.object({ applied: z.boolean() }).describe("A version was applied or refused, from any source."),
  "audit.recorded": auditEntrySchema,
  "signin.revoked": z.object({ id: z.string() }).describe("A browser's session was ended."),
  "node.changed": z
    .object({ nodeId: z.string(), change: z.enum(["joined", "stopped", "lost", "draining", "serving"]) })
    .describe("A gateway of the cluster. One that is `lost` went without a word, and the others have its work."),
  "job.abandoned": z.object({ jobId: z.number(), kind: z.string(), reason: z.string() }),
};

/** Not stored, so a client that is away misses them. */
export const passingEvents = {
  "chat.delta": z
    .object({ ...ofRun, text: z.string(), restart: z.boolean() })
    .describe("More of the answer being written. With `restart`, `text` replaces what came before."),
  "run.stepped": z.object(ofRun).describe("The run's transcript has grown, and perhaps its cost."),
  "channel.changed": accountStatusSchema,
  "delivery.changed": z.object({ deliveryId: z.number() }).describe("A message that had trouble has moved on."),
  "round.receipted": z
    .object({ roundId: z.number(), messageId: z.string() })
    .describe("A letter of this message was sent, got a receipt or timed out."),
  "events.expired": z
    .object({})
    .describe("Events after the client's `lastSeq` are no longer kept. It must read again all that it shows."),
  "log.line": logLineSchema,
};

type EventsOf<Schemas extends Record<string, z.ZodType>> = {
  [Name in keyof Schemas]: { event: Name; payload: z.infer<Schemas[Name]> };
}[keyof Schemas];

export type StoredEvent = EventsOf<typeof storedEvents>;
export type PassingEvent = EventsOf<typeof passingEvents>;

/** A passing event carries the `seq` of the last stored one. */
export type SequencedEvent = (StoredEvent | PassingEvent) & { seq: number };
