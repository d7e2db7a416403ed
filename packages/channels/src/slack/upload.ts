// Sends a file in Slack's three steps. Only the last shows anything, so only it can be in doubt.
import { DAY_MS, type FileContent } from "@switchyard/protocol";
import type { Marks, Outbound, SendResult } from "../channel.ts";
import { withDeadline } from "../deadline.ts";
import type { Context } from "./context.ts";
import { type Destination, settle, type Verdict } from "./doubts.ts";
import { sendFailure } from "./failures.ts";
import { REPEAT_MARK } from "./payload.ts";
import type { SlackMessage } from "./wire.ts";

const UPLOAD_MS = 300_000;
/** A file carries no metadata, so its id is noted under `upload:<key>:<file id>`, with the time. */
const PREFIX = "upload:";
const KEPT_MS = 7 * DAY_MS;

/** Rejects only while nothing has been shown. Slack names no message for a new file, so its own id stands in. */
export async function upload(
  context: Context,
  destination: Destination,
  { key, content, inDoubtSince }: Outbound & { content: FileContent },
  signal: AbortSignal,
): Promise<SendResult> {
  const { api, ports } = context;
  const { name, bytes } = content;
  const markPrefix = `${PREFIX}${key}:`;

  let verdict: Verdict | undefined;
  if (inDoubtSince !== undefined) {
    const tried = await ports.marks.list(markPrefix);
    const matches = ({ files = [] }: SlackMessage): boolean => files.some(({ id }) => tried.has(`${markPrefix}${id}`));
    const isForgotten = Date.now() - inDoubtSince > KEPT_MS;
    verdict = isForgotten
      ? { kind: "undecided" }
      : await settle(context, { ...destination, since: inDoubtSince, matches }, signal);
    if (verdict.kind === "arrived") return { kind: "sent", messageId: verdict.ts };
  }

  const { upload_url: url, file_id: id } = await api.call(signal, (web) =>
    web.files.getUploadURLExternal({ filename: name, length: bytes.length }),
  );
  if (!url || !id) return { kind: "refused", reason: "Slack gave no address to upload the file to." };
  const status = await withDeadline(UPLOAD_MS, signal, async (limited) => {
    const response = await fetch(url, { method: "POST", body: new Uint8Array(bytes), signal: limited });
    await response.body?.cancel();
    return response.status;
  });
  if (status !== 200) return { kind: "retry", reason: `Slack answered the upload with HTTP ${status}.` };

  await note(ports.marks, markPrefix + id);
  const { channel: channel_id, thread: thread_ts } = destination;
  const place = thread_ts === undefined ? { channel_id } : { channel_id, thread_ts };
  const initial_comment = verdict?.kind === "undecided" ? REPEAT_MARK : undefined;
  try {
    await api.call(signal, (web) =>
      web.files.completeUploadExternal({ ...place, files: [{ id, title: name }], initial_comment }),
    );
    return { kind: "sent", messageId: id };
  } catch (error) {
    return sendFailure(error);
  }
}

async function note(marks: Marks, key: string): Promise<void> {
  const now = Date.now();
  const expired = [...(await marks.list(PREFIX))].filter(([, time]) => now - Number(time) > KEPT_MS);
  await marks.set({ ...Object.fromEntries(expired.map(([old]) => [old, null])), [key]: String(now) });
}
