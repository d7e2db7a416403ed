// The files that people send.
import type { Attachment, Inbound, SlackConnection } from "@switchyard/protocol";
import { ChannelError } from "../channel.ts";
import { download, tooLarge } from "../download.ts";
import type { SlackFile } from "./wire.ts";

export function readFiles(files: SlackFile[]): Pick<Inbound, "attachments" | "unsupported"> {
  const attachments = files.flatMap((file) => toAttachment(file) ?? []);
  const isComplete = attachments.length === files.length;
  return isComplete ? { attachments } : { attachments, unsupported: "file that is hidden or kept outside Slack" };
}

function toAttachment(file: SlackFile): Attachment | undefined {
  const ref = file.url_private_download ?? file.url_private;
  if (!ref || file.is_external) return undefined;
  const mediaType = file.mimetype || "application/octet-stream";
  const facts = { name: file.name || "file", size: file.size, ref };
  // Some clients label a voice clip by its container, as video.
  if (file.subtype === "slack_audio")
    return { ...facts, kind: "voice", mediaType: mediaType.replace(/^video/, "audio") };
  return { ...facts, kind: mediaType.startsWith("image/") ? "image" : "file", mediaType };
}

export async function downloadFile(
  connection: SlackConnection,
  attachment: Attachment,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Uint8Array> {
  if ((attachment.size ?? 0) > maxBytes) throw tooLarge(maxBytes);
  if (!mayHaveToken(attachment.ref, connection.apiUrl)) {
    throw new ChannelError("it is not kept on Slack's own servers", { isFinal: true });
  }
  // On a redirect to another origin, fetch drops this header.
  const headers = { authorization: `Bearer ${connection.botToken}` };
  const { bytes, contentType } = await download(attachment.ref, { maxBytes, signal, headers });
  const isSignInPage =
    contentType.startsWith("text/html") && !/html/.test(attachment.mediaType) && bytes.length !== attachment.size;
  if (isSignInPage) {
    throw new ChannelError("Slack sent its sign-in page; add the bot scope files:read and reinstall the app", {
      isFinal: true,
    });
  }
  return bytes;
}

export function mayHaveToken(address: string, apiUrl: string | undefined): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, origin } = new URL(address);
  if (protocol === "https:" && (hostname === "slack.com" || hostname.endsWith(".slack.com"))) return true;
  return apiUrl !== undefined && origin === new URL(apiUrl).origin;
}
