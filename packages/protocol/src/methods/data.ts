import * as z from "zod";
import { identifier } from "../identifier.ts";
import type { Declarations } from "./declare.ts";

const counts = z.record(z.string(), z.number());
const files = z.object({ count: z.number(), bytes: z.number() });

const subject = z.strictObject({
  person: z.string().trim().max(200).describe("As channel:id, such as telegram:1001."),
});

const erasure = z.object({
  ids: z.array(z.string()).describe("The id that was given, and those that identity links join to it."),
  cancelled: z.number().describe("Runs that were still at work."),
  rows: counts.describe("Removed, by table."),
  sharedSessions: z.array(z.string()).describe("Sessions of several people, which lose their turns and start afresh."),
  folders: z.array(z.string()).describe("Removed from the workspaces."),
  remains: z.array(z.string()).describe("What erasing does not reach."),
});

export const dataMethods = {
  "store.usage": {
    summary: "What the store and the workspaces' media folders hold.",
    access: "read",
    params: z.strictObject({}),
    result: z.object({
      bytes: z.number(),
      freeBytes: z.number().describe("Of those, what the next writes will reuse."),
      tables: z.array(z.object({ name: z.string(), rows: z.number(), rule: z.string() })),
      media: files,
    }),
  },
  "store.prune": {
    summary: "Removes what retention no longer keeps, now.",
    access: "change",
    params: z.strictObject({
      compact: z
        .boolean()
        .default(false)
        .describe("Then gives free space back to the disk. The gateway stands still meanwhile."),
    }),
    result: z.object({ rows: counts.describe("Removed, by table."), media: files }),
  },
  "sessions.export": {
    summary: "One page of a session's whole transcript as a file's text, oldest first. The pages are to be joined.",
    access: "read",
    params: z.strictObject({
      sessionKey: identifier,
      format: z.enum(["jsonl", "md"]),
      after: z.int().min(1).optional().describe("The `next` of the page before."),
    }),
    result: z.object({ text: z.string(), next: z.number().nullable().describe("Null on the last page.") }),
  },
  "people.preview": {
    summary: "What `people.erase` would remove. It changes nothing.",
    access: "admin",
    params: subject,
    result: erasure,
  },
  "people.erase": {
    summary: "Cancels one person's work and removes their data, for good. It is safe to repeat.",
    access: "change",
    params: subject,
    result: erasure,
  },
} satisfies Declarations;
