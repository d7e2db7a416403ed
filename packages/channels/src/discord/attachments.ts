// An attachment's address is signed and expires, so its reference also names the message, which can give a new one.
import type { Attachment } from "@switchyard/protocol";
import { type APIAttachment, type APIMessage, Routes } from "discord.js";
import { ChannelError } from "../channel.ts";
import { download, tooLarge } from "../download.ts";
import type { DiscordApi } from "./api.ts";
import { classify } from "./failures.ts";

const EXPIRY_MARGIN_MS = 60_000;

export function attachmentsOf(message: APIMessage): Attachment[] {
  return filesOf(message).map((file) => {
    const mediaType = file.content_type?.split(";")[0] ?? "application/octet-stream";
    const plainKind = mediaType.startsWith("image/") ? "image" : "file";
    const kind = file.waveform === undefined ? plainKind : "voice";
    const ref = [message.channel_id, message.id, file.id, file.url].join(" ");
    return { kind, name: file.filename, mediaType, size: file.size, ref };
  });
}

export async function downloadAttachment(
  api: DiscordApi,
  attachment: Attachment,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Uint8Array> {
  if ((attachment.size ?? 0) > maxBytes) throw tooLarge(maxBytes);
  const [channelId = "", messageId = "", fileId, url = ""] = attachment.ref.split(" ");
  if (!hasExpired(url)) return (await download(url, { maxBytes, signal })).bytes;

  const message = await api
    .call<APIMessage>("get", Routes.channelMessage(channelId, messageId), { signal })
    .catch((error: unknown) => {
      const { kind, summary } = classify(error);
      throw new ChannelError(summary, { isFinal: kind === "refused" });
    });
  const file = filesOf(message).find(({ id }) => id === fileId);
  if (!file) throw new ChannelError("it has been removed from the message", { isFinal: true });
  return (await download(file.url, { maxBytes, signal })).bytes;
}

function filesOf(message: APIMessage): APIAttachment[] {
  return (message.message_snapshots?.[0]?.message ?? message).attachments;
}

function hasExpired(url: string): boolean {
  const hexSeconds = /[?&]ex=([\da-f]+)/.exec(url)?.[1];
  return hexSeconds !== undefined && Number.parseInt(hexSeconds, 16) * 1000 < Date.now() + EXPIRY_MARGIN_MS;
}
