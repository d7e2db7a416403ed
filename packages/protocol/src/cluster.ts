// What the gateways of a cluster say of themselves and to each other.
import * as z from "zod";
import type { Address } from "./conversation.ts";
import type { PassingEvent } from "./events.ts";
import { accountStatusSchema } from "./status.ts";

export const nodeReportSchema = z.object({
  host: z.string(),
  pid: z.number(),
  url: z.string(),
  version: z.string(),
  isDraining: z.boolean().describe("It takes no new work, and holds no account."),
  jobs: z.number().describe("How many it is running."),
  accounts: z.array(accountStatusSchema).describe("Those that it holds."),
});
export type NodeReport = z.infer<typeof nodeReportSchema>;

/** By topic. */
export interface PeerMessages {
  passing: PassingEvent;
  /** The pool in which a job has ended. */
  slotFreed: string;
  /** This and the next two are for the node that holds the account. */
  typing: Address;
  draft: { runId: string; previewId: number; address: Address; text: string };
  reconnect: { channel: string; accountId: string };
  drain: { nodeId: string; isDraining: boolean };
}
