import * as z from "zod";
import { forecastSchema } from "../forecast.ts";
import { deliveryEventSchema, letterStateSchema } from "../mail.ts";
import { roundEventSchema, roundStateSchema } from "../round.ts";
import { type Declarations, limit } from "./declare.ts";

const id = z.int().min(1);

const page = z.strictObject({
  id,
  limit,
  after: z.int().default(0).describe("The `seq` of the last item of the page before."),
  upTo: z.int().describe("From `roundExport.begin`."),
});

const snapshotSchema = z.object({
  state: roundStateSchema,
  openLetters: z.array(letterStateSchema).describe("Those that lack their second receipt."),
  lacks: z.array(z.string()).describe("What the closure gate still lacks."),
  result: z.string().nullable(),
  agents: z.array(
    roundStateSchema.shape.participants.element.extend({
      owes: z.array(z.string()),
      children: z.number().describe("That it started in its finished turns."),
      hasUnabsorbedChildren: z.boolean(),
    }),
  ),
  forecast: forecastSchema.optional(),
  upTo: z.object({ events: z.number(), deliveries: z.number() }).describe("The last `seq` of each log."),
});

export const roundExportMethods = {
  "roundExport.begin": {
    summary: "A round at one instant, and where its two logs ended then.",
    access: "read",
    params: z.strictObject({ id }),
    result: snapshotSchema,
  },
  "roundExport.events": {
    summary: "A round's events up to that instant, oldest first.",
    access: "read",
    params: page,
    result: z.array(z.object({ seq: z.number(), at: z.number(), event: roundEventSchema })),
  },
  "roundExport.deliveries": {
    summary: "What happened to a round's letters up to that instant, oldest first.",
    access: "read",
    params: page,
    result: z.array(deliveryEventSchema.extend({ seq: z.number() })),
  },
} satisfies Declarations;
