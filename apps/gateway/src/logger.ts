import pino from "pino";
import type { LogBuffer } from "./log-buffer.ts";

const STDERR = 2;

/** Readable lines on a terminal, and JSON lines anywhere else. Secrets are masked in the finished line. */
export async function createLogger(
  level: string,
  redact: (text: string) => string,
  buffer: LogBuffer,
): Promise<pino.Logger> {
  // Written at once, so that the last lines before a crash are not lost.
  const stream = process.stderr.isTTY ? await terminalStream() : pino.destination({ dest: STDERR, sync: true });
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: {
        streamWrite(line) {
          const masked = redact(line);
          buffer.add(masked);
          return masked;
        },
      },
    },
    stream,
  );
}

async function terminalStream(): Promise<pino.DestinationStream> {
  const { default: pretty } = await import("pino-pretty");
  return pretty({ destination: STDERR, sync: true, singleLine: true, translateTime: "SYS:HH:MM:ss" });
}
