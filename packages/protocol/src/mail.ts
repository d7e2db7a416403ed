// The mailbox that teams and rounds share.
import * as z from "zod";

const attemptStateSchema = z.enum(["registered", "stored", "confirmed", "timed_out", "resend_requested", "folded"]);
export type AttemptState = z.infer<typeof attemptStateSchema>;

export const deliveryEventSchema = z.object({
  kind: z
    .enum([
      "registered",
      "stored",
      "confirmed",
      "timed_out",
      "resend_requested",
      "resend_withdrawn",
      "folded",
      "reinstated",
      "escalated",
      "abandoned",
    ])
    .describe(
      "`stored` and `confirmed` are the two receipts: it is in the recipient's inbox, and it was taken into a turn.",
    ),
  messageId: z.string(),
  recipient: z.string(),
  attempt: z.number(),
  at: z.number(),
});
export type DeliveryEvent = z.infer<typeof deliveryEventSchema>;

/** One message on its way to one recipient. */
export const letterStateSchema = z.object({
  messageId: z.string(),
  recipient: z.string(),
  attempts: z.array(z.object({ state: attemptStateSchema, sentAt: z.number() })),
  outcome: z
    .enum(["confirmed", "escalated", "abandoned"])
    .optional()
    .describe("`escalated`: every attempt timed out. A late receipt still confirms it."),
});
export type LetterState = z.infer<typeof letterStateSchema>;
