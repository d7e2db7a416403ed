// Lines of the log and of the audit trail.
import * as z from "zod";

export const logLevelSchema = z.enum(["debug", "info", "warn", "error"]);
export type LogLevel = z.infer<typeof logLevelSchema>;

export const logLineSchema = z.object({
  id: z.number().describe("Rises within one process."),
  at: z.number(),
  node: z.string().optional().describe("In a cluster, the node that wrote it."),
  level: logLevelSchema,
  message: z.string(),
  fields: z.record(z.string(), z.unknown()),
});
export type LogLine = z.infer<typeof logLineSchema>;

export const auditEntrySchema = z.object({
  id: z.number(),
  at: z.number(),
  actor: z
    .string()
    .describe("The credential, client and address; a chat's sender as `channel:id`; or `file` for an edit on disk."),
  action: z.string().describe("An admin method, or a chat command with its slash."),
  detail: z.string(),
  error: z.string().nullable().describe("Why it failed, if it did."),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;
