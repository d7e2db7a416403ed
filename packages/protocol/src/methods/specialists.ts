import * as z from "zod";
import { identifier } from "../identifier.ts";
import { THINK_LEVELS } from "../settings.ts";
import { diagnosticSchema } from "../status.ts";
import type { Declarations } from "./declare.ts";

export const specialistMethods = {
  "specialists.list": {
    summary: "The specialists that an agent's children can be, by name, and what is wrong with their files.",
    access: "read",
    params: z.strictObject({ agentId: identifier.optional().describe("Default: the default agent.") }),
    result: z.object({
      agentId: z.string(),
      specialists: z.array(
        z.object({
          name: z.string(),
          description: z.string(),
          file: z.string().optional().describe("Absent for one that is built in."),
          isReadOnly: z.boolean(),
          tools: z.array(z.string()).optional().describe("The most that it has. Absent: all that a child has."),
          deniedTools: z.array(z.string()),
          model: z.string().optional().describe("Absent: what the child would have anyway."),
          think: z.enum(THINK_LEVELS).optional(),
          maxSteps: z.number().optional(),
          isolation: z.literal("worktree").optional(),
        }),
      ),
      problems: z.array(diagnosticSchema),
    }),
  },
} satisfies Declarations;
