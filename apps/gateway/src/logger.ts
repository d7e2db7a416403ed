import pino from "pino";
import type { LogBuffer } from "./log-buffer.ts";
import { LogOutput } from "./log-output.ts";
import { LogRepeats } from "./log-repeats.ts";

const STDERR = 2;

type Format = (json: string) => string;

/** Readable lines on a terminal, and JSON lines anywhere else. Secrets are masked in the finished line. */
export async function createLogger(
  level: string,
  redact: (text: string) => string,
  buffer: LogBuffer,
): Promise<pino.Logger> {
  const format: Format = process.stderr.isTTY ? await terminalFormat() : (json) => json;
  const output = new LogOutput(STDERR, (lines) => format(lossLine(lines)));
  const stream = new LogRepeats((json) => {
    const masked = redact(json);
    buffer.add(masked);
    output.write(format(masked));
  });
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
}

async function terminalFormat(): Promise<Format> {
  const { default: pretty } = await import("pino-pretty");
  return pretty.prettyFactory({ singleLine: true, translateTime: "SYS:HH:MM:ss" });
}

function lossLine(lines: number): string {
  const msg = `Lines that could not be written here: ${lines}. "switchyard logs" has the latest`;
  return `${JSON.stringify({ level: "warn", time: new Date().toISOString(), msg })}\n`;
}
