// One agent as a single file that people can read and pass on.
import * as z from "zod";

export const FORMAT = "switchyard-agent/1";
export const MAX_FILES = 1000;

export const INSTRUCTIONS = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "HEARTBEAT.md", "TOOLS.md", "skills"];
export const MEMORY = ["USER.md", "MEMORY.md", "memory"];

/** What ties an entry to one home. */
export const LOCAL_KEYS = ["id", "default", "workspace", "agentDir"];

export const portableSchema = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  agent: z.record(z.string(), z.unknown()),
  files: z
    .array(
      z.object({
        path: z.string(),
        executable: z.boolean().optional(),
        text: z.string().optional(),
        base64: z.base64().optional(),
      }),
    )
    .max(MAX_FILES),
});

export type PortableAgent = z.output<typeof portableSchema>;
export type PortableFile = PortableAgent["files"][number];
