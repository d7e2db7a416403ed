// What the gateways of a cluster say of themselves and to each other.
import * as z from "zod";
import type { Address } from "./conversation.ts";
import type { PassingEvent } from "./events.ts";
import type { LogLine } from "./records.ts";
import { accountStatusSchema } from "./status.ts";

const nodeReportSchema = z.object({
  host: z.string(),
  pid: z.number(),
  url: z.string(),
  version: z.string(),
  digests: z.record(z.string(), z.string()).optional().describe("Of its configuration, by section or folder."),
  isDraining: z.boolean().describe("It takes no new work, and holds no account."),
  jobs: z.number().describe("How many it is running."),
  accounts: z.array(accountStatusSchema).describe("Those that it holds."),
});
export type NodeReport = z.infer<typeof nodeReportSchema>;

export const nodeSchema = nodeReportSchema.extend({
  id: z.string().describe("Its host's name and a suffix, which is new at each start."),
  isThis: z.boolean().describe("It is the one that answers."),
  joinedAt: z.number(),
  seenAt: z.number(),
  commands: z.number().describe("Background commands whose processes it has. They end if it stops."),
});
export type GatewayNode = z.infer<typeof nodeSchema>;

/** The scope of the marks that say, by the id of a live command's run, which node has its process. */
export const COMMAND_NODES = "command-nodes";

/** By topic. */
export interface PeerMessages {
  passing: PassingEvent;
  /** The pool in which a job has ended. */
  slotFreed: string;
  /** This and the next two are for the node that holds the account. */
  typing: Address;
  draft: { runId: string; previewId: number; address: Address; text: string };
  reconnect: { channel: string; accountId: string };
  logged: Omit<LogLine, "id">;
  request: { id: string; to: string; name: string; params: unknown };
  reply: { id: string; result?: unknown; problem?: string };
}
