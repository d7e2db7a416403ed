// What holds for every call that leaves for the web: a deadline, a failure in words, and no forged notices.
import { ToolError } from "@switchyard/agent";
import { clip, errorCode, errorMessage, untilAborted, withoutBrackets } from "@switchyard/protocol";

interface Errand {
  /** Continues "Cannot ". */
  action: string;
  /** For a failure of the connection. */
  remedy: string;
  timeoutSeconds: number;
  signal: AbortSignal;
}

export async function fromOutside(errand: Errand, work: (signal: AbortSignal) => Promise<string>): Promise<string> {
  const { action, remedy, timeoutSeconds } = errand;
  errand.signal.throwIfAborted();
  const deadline = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const signal = AbortSignal.any([errand.signal, deadline]);
  try {
    // A name lookup takes no signal.
    return withoutBrackets(await untilAborted(work(signal), signal));
  } catch (error) {
    errand.signal.throwIfAborted();
    const cause = deadline.aborted ? `it took longer than ${timeoutSeconds} seconds` : causeOf(error);
    const explanation = error instanceof ToolError ? error.message : `${cause}. ${remedy}`;
    throw new ToolError(withoutBrackets(`Cannot ${action}: ${explanation}`));
  }
}

export function oneLine(text: string, maxChars: number): string {
  return clip(text.replace(/\s+/g, " ").trim(), maxChars);
}

function causeOf(error: unknown): string {
  // `fetch` says only "fetch failed", and keeps the reason beneath.
  const reason = error instanceof Error && error.cause ? error.cause : error;
  return `the transfer failed (${oneLine(errorMessage(reason), 200) || errorCode(reason)})`;
}
