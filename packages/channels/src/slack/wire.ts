// The parts of Slack's payloads that we read. A field of an unexpected shape counts as absent, so it loses no message.
import * as z from "zod";

function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

const text = maybe(z.string());
const flag = maybe(z.boolean());
/** Seconds and microseconds since 1970. It is also a message's id, so it stays a string. */
const ts = z.string().regex(/^\d{1,11}\.\d+$/);

const fileSchema = z.object({
  id: text,
  name: text,
  mimetype: text,
  subtype: text,
  size: maybe(z.number()),
  is_external: flag,
  url_private: text,
  url_private_download: text,
});
export type SlackFile = z.infer<typeof fileSchema>;

const attachmentSchema = z.object({
  is_share: flag,
  is_msg_unfurl: flag,
  author_id: text,
  author_name: text,
  text,
  fallback: text,
  files: maybe(z.array(fileSchema)),
});

const messageSchema = z.object({
  ts,
  subtype: text,
  text,
  user: text,
  bot_id: text,
  username: text,
  bot_profile: maybe(z.object({ name: text })),
  thread_ts: maybe(ts),
  parent_user_id: text,
  latest_reply: maybe(ts),
  edited: maybe(z.object({ ts })),
  files: maybe(z.array(fileSchema)),
  attachments: maybe(z.array(attachmentSchema)),
  metadata: maybe(z.object({ event_payload: maybe(z.object({ key: text })) })),
});
export type SlackMessage = z.infer<typeof messageSchema>;

export const eventSchema = messageSchema.extend({
  type: z.enum(["message", "app_mention"]),
  channel: z.string(),
  channel_type: text,
  message: maybe(messageSchema),
  previous_message: maybe(z.object({ text })),
});
export type MessageEvent = z.infer<typeof eventSchema>;

export const commandSchema = z.object({
  command: z.string(),
  text,
  trigger_id: z.string(),
  user_id: z.string(),
  channel_id: z.string(),
});
export type SlashCommand = z.infer<typeof commandSchema>;

export const pressSchema = z.object({
  type: z.literal("block_actions"),
  trigger_id: z.string(),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: maybe(messageSchema),
  actions: z.tuple([z.object({ value: z.string() })], z.unknown()),
});
export type ButtonPress = z.infer<typeof pressSchema>;

/** Enough of any payload to tell what it is. */
export const payloadSchema = z.object({
  type: text,
  challenge: text,
  command: text,
  event: maybe(z.looseObject({ type: text })),
});

export function readMessages(messages: readonly unknown[] = []): SlackMessage[] {
  return messages.flatMap((message) => messageSchema.safeParse(message).data ?? []);
}

/** The root of the thread that a message is a reply in. A root names itself, and is no reply. */
export function threadOf(message: SlackMessage): string | undefined {
  return message.thread_ts === message.ts ? undefined : message.thread_ts;
}

export function tsAt(ms: number): string {
  return (ms / 1000).toFixed(6);
}

export function timeOf(timestamp: string): number {
  return Math.floor(Number(timestamp) * 1000);
}

export function compareTs(first: string, second: string): number {
  return Number(first) - Number(second);
}

export function laterTs(first: string, second: string | undefined): string {
  return second !== undefined && compareTs(second, first) > 0 ? second : first;
}
