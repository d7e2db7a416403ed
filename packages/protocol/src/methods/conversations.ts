import * as z from "zod";
import { identifier } from "../identifier.ts";
import { runDetailSchema, runStatusSchema } from "../run.ts";
import { contentPartSchema } from "../transcript.ts";
import { type Declarations, limit, numberedPage, offsetPage, search } from "./declare.ts";

export const MAX_CHAT_CHARS = 200_000;

/** One of the operator's own conversations. */
const conversation = {
  agentId: identifier.optional().describe("Absent: the default agent."),
  session: z
    .string()
    .regex(/^[\w.-]{1,64}$/, "takes up to 64 letters, digits, dots, dashes and underscores")
    .default("main"),
};

const transcriptItemSchema = z.object({
  id: z.number(),
  runId: z.string(),
  at: z.number(),
  role: z.enum(["user", "assistant", "tool"]),
  text: z
    .string()
    .describe(
      "Up to 50,000 characters. In a user's message, each line between ⟦ and ⟧ is the gateway's, and names a source.",
    ),
  imageCount: z.number(),
  toolCalls: z
    .array(z.object({ id: z.string(), name: z.string(), args: z.string() }))
    .describe("`args` is JSON, of up to 10,000 characters."),
  result: z
    .object({ callId: z.string(), name: z.string(), isError: z.boolean() })
    .optional()
    .describe("For the role `tool`."),
  isWithheld: z.boolean().describe("A provider refused it, or its images, so models no longer see that."),
  summary: z.string().optional().describe("A summary that was made of the conversation up to and with this message."),
});
export type TranscriptItem = z.infer<typeof transcriptItemSchema>;

export const conversationMethods = {
  "chat.send": {
    summary: "Stores a message from the operator to an agent. The answer arrives as events.",
    access: "change",
    unaudited: ["text", "images", "files", "history"],
    params: z.strictObject({
      ...conversation,
      text: z.string().trim().min(1).max(MAX_CHAT_CHARS),
      images: z.array(contentPartSchema.options[1]).max(8).default([]),
      files: z
        .array(z.object({ name: z.string().max(255), mediaType: z.string().max(200), base64: z.base64() }))
        .max(8)
        .default([])
        .describe("Saved in the workspace, and shown to the model if they are images."),
      history: z
        .array(z.object({ role: z.enum(["system", "user", "assistant"]), text: z.string() }))
        .max(2000)
        .default([])
        .describe("What a new session begins with. It is ignored in one that exists."),
    }),
    result: z.object({ runId: z.string(), agentId: z.string(), sessionKey: z.string() }),
  },
  "chat.stop": {
    summary: "Cancels the turns and background work of one of the operator's conversations.",
    access: "change",
    params: z.strictObject(conversation),
    result: z.object({ cancelled: z.array(z.string()) }),
  },
  "chat.history": {
    summary: "The last messages sent to one of the operator's conversations, oldest first, and its live turns.",
    access: "read",
    params: z.strictObject({ ...conversation, limit }),
    result: z.object({
      agentId: z.string(),
      sessionKey: z.string(),
      messages: z
        .array(z.object({ kind: z.enum(["answer", "notice", "file"]), text: z.string(), at: z.number() }))
        .describe(
          "A `notice` is the gateway's, and is not in the transcript. A `file` gives its path in the workspace.",
        ),
      liveRunIds: z.array(z.string()),
    }),
  },
  "sessions.list": {
    summary: "Sessions, the most lately active first. `search` looks in keys, labels and messages.",
    access: "read",
    params: z.strictObject({ agentId: identifier.optional(), search, ...offsetPage }),
    result: z.array(
      z.object({
        key: z.string(),
        agentId: z.string(),
        label: z.string(),
        parentKey: z.string().nullable(),
        activeAt: z.number(),
        excerpt: z.string().describe("Of the last message, or of the one that matches the search."),
      }),
    ),
  },
  "sessions.transcript": {
    summary: "A session's messages, or one run's among them, newest first.",
    access: "read",
    params: z.strictObject({ sessionKey: identifier, runId: identifier.optional(), ...numberedPage }),
    result: z.array(transcriptItemSchema),
  },
  "runs.list": {
    summary: "Runs, newest first. `before` is the id of the last run of the page before.",
    access: "read",
    params: z.strictObject({
      status: runStatusSchema.optional(),
      agentId: identifier.optional(),
      rootId: identifier.optional(),
      rootsOnly: z
        .boolean()
        .default(false)
        .describe("Only the runs that began a tree. With `status`, the trees that have such a run."),
      limit,
      before: identifier.optional(),
    }),
    result: z.array(runDetailSchema),
  },
  "runs.get": {
    summary: "One run with its result, and the runs of its tree, oldest first, up to 1,000.",
    access: "read",
    params: z.strictObject({ id: identifier }),
    result: z.object({
      run: runDetailSchema.extend({ result: z.string().nullable() }),
      tree: z.array(runDetailSchema),
    }),
  },
  "runs.cancel": {
    summary: "Cancels a run and its live descendants.",
    access: "change",
    params: z.strictObject({ id: identifier }),
    result: z.object({ cancelled: z.array(z.string()) }),
  },
} satisfies Declarations;
