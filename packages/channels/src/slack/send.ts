import { type Address, USER_CHAT_PREFIX } from "@switchyard/protocol";
import type { Content, Outbound, SendResult } from "../channel.ts";
import type { Context } from "./context.ts";
import { type Destination, settle } from "./doubts.ts";
import { classify, preparationFailure, sendFailure } from "./failures.ts";
import { type Payload, payloadsFor } from "./payload.ts";
import { upload } from "./upload.ts";
import type { SlackMessage } from "./wire.ts";

const EVENT_TYPE = "switchyard_message";
const BAD_MARKUP = /^(invalid_blocks|invalid_blocks_format|msg_blocks_too_long|msg_too_long|no_text)$/;
const STOPPED: SendResult = { kind: "retry", reason: "Sending was stopped before it began" };

export async function send(context: Context, message: Outbound, signal: AbortSignal): Promise<SendResult> {
  const { content, key, inDoubtSince: since } = message;
  try {
    const destination = await destinationOf(context, message.address, signal);
    if ("bytes" in content) return await upload(context, destination, { ...message, content }, signal);

    const matches = ({ metadata }: SlackMessage): boolean => metadata?.event_payload?.key === key;
    const verdict = since === undefined ? undefined : await settle(context, { ...destination, since, matches }, signal);
    if (verdict?.kind === "arrived") return { kind: "sent", messageId: verdict.ts };

    const payloads = payloadsFor(content, { isRepeat: verdict?.kind === "undecided" });
    return await writeFirstAccepted(context, payloads, signal, (payload) =>
      post(context, destination, key, payload, signal),
    );
  } catch (error) {
    return signal.aborted ? STOPPED : preparationFailure(error);
  }
}

export async function edit(
  context: Context,
  address: Address,
  ts: string,
  content: Content,
  signal: AbortSignal,
): Promise<SendResult> {
  try {
    const { channel } = await destinationOf(context, address, signal);
    return await writeFirstAccepted(
      context,
      payloadsFor(content, { isEdit: true }),
      signal,
      async ({ text, blocks }) => {
        // Unlike a post, an edit is by default parsed as if a person had typed it. Empty blocks remove the old ones.
        await context.api.call(signal, (web) => web.chat.update({ channel, ts, text, blocks, parse: "none" }));
        return ts;
      },
    );
  } catch (error) {
    return signal.aborted ? STOPPED : preparationFailure(error);
  }
}

async function destinationOf({ api }: Context, address: Address, signal: AbortSignal): Promise<Destination> {
  const { chatId, threadId: thread } = address;
  if (!chatId.startsWith(USER_CHAT_PREFIX)) return { channel: chatId, thread };
  const users = chatId.slice(USER_CHAT_PREFIX.length);
  const { channel } = await api.call(signal, (web) => web.conversations.open({ users }));
  return { channel: channel?.id ?? users, thread };
}

async function post(
  { api }: Context,
  { channel, thread }: Destination,
  key: string,
  { text, mrkdwn, blocks }: Payload,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { ts } = await api.call(signal, (web) =>
    web.chat.postMessage({
      channel,
      thread_ts: thread,
      text,
      mrkdwn,
      ...(blocks.length > 0 && { blocks }),
      metadata: { event_type: EVENT_TYPE, event_payload: { key } },
      unfurl_links: false,
      unfurl_media: false,
    }),
  );
  return ts;
}

async function writeFirstAccepted(
  { ports }: Context,
  payloads: Payload[],
  signal: AbortSignal,
  write: (payload: Payload) => Promise<string | undefined>,
): Promise<SendResult> {
  const hasButtons = ({ blocks }: Payload): boolean => blocks.some(({ type }) => type === "actions");
  let refusal: unknown;
  for (const payload of payloads) {
    if (signal.aborted) return STOPPED;
    try {
      const messageId = await write(payload);
      if (!messageId) return { kind: "unknown", reason: "Slack's answer named no message." };
      if (payloads.some(hasButtons) && !hasButtons(payload)) {
        ports.warn(`A message went without its buttons. ${classify(refusal).reason}`);
      }
      return { kind: "sent", messageId };
    } catch (error) {
      if (!BAD_MARKUP.test(classify(error).code ?? "")) return sendFailure(error);
      refusal = error;
    }
  }
  return sendFailure(refusal);
}
