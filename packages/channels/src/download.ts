import { ChannelError } from "./channel.ts";

const DEADLINE_MS = 120_000;

/** Fetches an attachment. No error quotes the address, which may hold a token. */
export async function download(
  url: string,
  options: { maxBytes: number; signal: AbortSignal; headers?: Record<string, string> },
): Promise<{ bytes: Uint8Array; contentType: string }> {
  const { maxBytes, headers } = options;
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.any([options.signal, deadline]) });
    if (!response.ok) {
      await response.body?.cancel();
      throw new ChannelError(`the platform answered ${response.status}`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(maxBytes);
      chunks.push(chunk);
    }
    return { bytes: Buffer.concat(chunks), contentType: response.headers.get("content-type") ?? "" };
  } catch (error) {
    if (error instanceof ChannelError) throw error;
    throw new ChannelError(deadline.aborted ? "the download took too long" : "the connection to the platform failed");
  }
}

export function tooLarge(maxBytes: number): ChannelError {
  const megabytes = Number((maxBytes / 2 ** 20).toFixed(2));
  return new ChannelError(`it is larger than the limit of ${megabytes} MB (mediaMaxMb)`, { isFinal: true });
}
