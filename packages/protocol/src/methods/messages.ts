import * as z from "zod";
import { addressSchema } from "../conversation.ts";
import { identifier } from "../identifier.ts";
import { deliveryStatusSchema, runSummarySchema } from "../run.ts";
import { type Declarations, numberedPage, offsetPage, person, search } from "./declare.ts";

const pairingCode = z.strictObject({ channel: identifier, code: identifier });
const delivery = { id: z.number(), status: deliveryStatusSchema, error: z.string().nullable() };

export const messageMethods = {
  "messages.list": {
    summary: "What became of the messages of the last three days, newest first. `search` looks in their beginnings.",
    access: "read",
    params: z.strictObject({
      channel: identifier.optional(),
      senderId: identifier.optional(),
      chatId: identifier.optional(),
      search,
      ...numberedPage,
    }),
    result: z.array(
      z.object({
        id: z.number(),
        ...person,
        chatId: z.string(),
        excerpt: z.string(),
        receivedAt: z.number(),
        fate: z.string().describe("In plain words."),
        setting: z.string().nullable().describe("The key in the configuration that decided it."),
        run: runSummarySchema.pick({ id: true, agentId: true, status: true, error: true }).nullable(),
        deliveries: z.array(z.object(delivery)),
      }),
    ),
  },
  "deliveries.list": {
    summary: "Messages that have not reached their chat, newest first.",
    access: "read",
    params: z.strictObject(numberedPage),
    result: z.array(z.object({ ...delivery, address: addressSchema, text: z.string(), createdAt: z.number() })),
  },
  "deliveries.retry": {
    summary: "Sends again a message that failed or is in doubt.",
    access: "change",
    params: z.strictObject({ id: z.int() }),
    result: z.object({ id: z.number() }),
  },
  "deliveries.dismiss": {
    summary: "Takes a message that failed or is in doubt off the list, without sending it.",
    access: "change",
    params: z.strictObject({ id: z.int() }),
    result: z.object({ id: z.number() }),
  },
  "pairing.list": {
    summary: "Strangers who wait to be let in, oldest first.",
    access: "read",
    params: z.strictObject(offsetPage),
    result: z.array(z.object({ ...person, code: z.string(), expiresAt: z.number() })),
  },
  "pairing.approve": {
    summary: "Lets in the sender who was given this code.",
    access: "change",
    params: pairingCode,
    result: z.object({ ...person, isOwner: z.boolean() }),
  },
  "pairing.reject": {
    summary: "Drops a pairing request.",
    access: "change",
    params: pairingCode,
    result: z.object(person),
  },
  "pairing.approved": {
    summary: "The senders who were let in by pairing.",
    access: "read",
    params: z.strictObject(offsetPage),
    result: z.array(z.object({ ...person, isOwner: z.boolean() })),
  },
  "pairing.revoke": {
    summary: "Takes back a pairing, on every account of the channel.",
    access: "change",
    params: z.strictObject({ channel: identifier, senderId: identifier }),
    result: z.object({ revoked: z.number() }),
  },
} satisfies Declarations;
