import * as z from "zod";
import {
  attemptSchema,
  cardDraftSchema,
  cardEntrySchema,
  cardId,
  cardMetadata,
  cardSchema,
  cardStatusSchema,
  cardText,
  cardWorkspaceSchema,
  NOTIFY_MODES,
} from "../board.ts";
import { addressSchema } from "../conversation.ts";
import { identifier } from "../identifier.ts";
import { type Declarations, numberedPage } from "./declare.ts";

const id = cardId;
const link = z.strictObject({ parentId: cardId, childId: cardId });
const attempt = z.int().optional().describe("From `board.claim`. The call is refused if that claim has lapsed.");
const draft = cardDraftSchema.shape;

export const boardMethods = {
  "board.list": {
    summary: "Cards, newest first. Archived ones only when `status` asks for them.",
    access: "read",
    params: z.strictObject({
      board: identifier.optional(),
      status: cardStatusSchema.optional(),
      assignee: identifier.optional(),
      tenant: identifier.optional(),
      ...numberedPage,
    }),
    result: z.array(cardSchema),
  },
  "board.get": {
    summary: "One card with its latest 200 attempts and entries of history, oldest first.",
    access: "read",
    params: z.strictObject({ id }),
    result: cardSchema.extend({
      body: z.string(),
      workspace: cardWorkspaceSchema,
      children: z.array(z.number()),
      summary: z.string().nullable(),
      metadata: z.record(z.string(), z.unknown()).nullable(),
      artifacts: z.array(z.object({ name: z.string(), bytes: z.number() })),
      subscribers: z.array(z.object({ address: addressSchema, mode: z.enum(NOTIFY_MODES) })),
      attempts: z.array(attemptSchema),
      history: z.array(cardEntrySchema),
      brief: z.string().describe("What a worker would be told now."),
    }),
  },
  "board.stats": {
    summary: "How many cards each board has, by assignee and status.",
    access: "read",
    params: z.strictObject({}),
    result: z.array(
      z.object({ board: z.string(), assignee: z.string().nullable(), status: cardStatusSchema, count: z.number() }),
    ),
  },
  "board.artifact": {
    summary: "A file that a card's worker handed over.",
    access: "admin",
    params: z.strictObject({ id, name: identifier }),
    result: z.object({ mediaType: z.string(), base64: z.string() }),
  },
  "board.create": {
    summary: "Makes a card. It starts as soon as its parents are done and its assignee is free.",
    access: "change",
    unaudited: ["body"],
    params: cardDraftSchema,
    result: cardSchema.extend({ isNew: z.boolean() }),
  },
  "board.edit": {
    summary: "Changes a card. A running card that gets another assignee is reclaimed.",
    access: "change",
    unaudited: ["body"],
    params: z.strictObject({
      id,
      title: draft.title.optional(),
      body: cardText.optional(),
      assignee: draft.assignee.nullable(),
      priority: draft.priority.unwrap().optional(),
      scheduledAt: draft.scheduledAt.nullable(),
    }),
    result: cardSchema,
  },
  "board.move": {
    summary: "Completes, blocks, unblocks, reclaims, promotes or archives a card. `text` is the summary or the reason.",
    access: "change",
    params: z.strictObject({
      id,
      to: cardStatusSchema,
      text: cardText.optional(),
      metadata: cardMetadata.optional(),
      attempt,
    }),
    result: cardSchema,
  },
  "board.link": {
    summary: "Makes a card wait for another. A cycle is refused.",
    access: "change",
    params: link,
    result: cardSchema,
  },
  "board.unlink": { summary: "Ends that.", access: "change", params: link, result: cardSchema },
  "board.comment": {
    summary: "Adds to a card's thread. A worker at work reads it before its next step.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, text: cardText.min(1) }),
    result: cardSchema,
  },
  "board.claim": {
    summary: "Takes a ready card for a person or an outside program. The claim lapses without heartbeats.",
    access: "change",
    params: z.strictObject({ id }),
    result: attemptSchema,
  },
  "board.heartbeat": {
    summary: "Extends a claim.",
    access: "admin",
    params: z.strictObject({ id, attempt, note: z.string().max(1000).optional() }),
    result: attemptSchema,
  },
  "board.subscribe": {
    summary: "Has a chat told of a card's completion, blocks and failures. Without a mode, no longer.",
    access: "change",
    params: z.strictObject({ id, address: addressSchema, mode: z.enum(NOTIFY_MODES).optional() }),
    result: cardSchema,
  },
  "board.triage": {
    summary: "Has an agent expand a card in triage into a specification, or into a graph of cards. Returns at once.",
    access: "change",
    params: z.strictObject({ id, how: z.enum(["specify", "decompose"]) }),
    result: attemptSchema,
  },
} satisfies Declarations;
