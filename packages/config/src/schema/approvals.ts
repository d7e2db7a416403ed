// Which tools need a person's consent, and whose.
import * as z from "zod";
import { name, names, seconds, section } from "./fields.ts";

export const approvalsSchema = section({
  tools: names.describe("Tools whose every call needs approval. Takes names, group:<name> and patterns with *."),
  approvers: z
    .array(z.union([name, names]))
    .describe("In order: each a channel:id, owners, or a list of those of whom any one decides. Default owners."),
  timeoutSeconds: seconds.describe("How long a request may go unanswered. Default 259200, three days."),
});
export type ApprovalsSection = z.output<typeof approvalsSchema>;
