// Progress of long work. It goes to standard error, so that the data on standard output stays clean.
import { note, oneLine } from "./output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const LINE_MS = 5000;
const ERASE_LINE = "\r\x1b[K";

/**
 * Shows a spinner on a terminal, and elsewhere a plain line every five seconds, so quick work shows nothing.
 * `update` says where the work has got to. Print results after this returns, when the spinner is gone.
 */
export async function withProgress<T>(label: string, work: (update: (text: string) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const isAnimated = stderr.isTTY && process.env.TERM !== "dumb";
  let status = oneLine(label);
  let frames = 0;

  const drawFrame = (): void => {
    const line = `${FRAMES.charAt(frames++ % FRAMES.length)} ${status}`;
    // A line that wraps could not be erased.
    stderr.write(ERASE_LINE + line.slice(0, (stderr.columns || 80) - 1));
  };
  const timer = isAnimated ? setInterval(drawFrame, FRAME_MS) : setInterval(() => note(`${status}…`), LINE_MS);
  try {
    return await work((text) => {
      status = oneLine(`${label}: ${text}`);
    });
  } finally {
    clearInterval(timer);
    if (frames > 0) stderr.write(ERASE_LINE);
  }
}
