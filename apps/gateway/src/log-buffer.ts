import {
  type LogLevel,
  type LogLine,
  logLevelSchema,
  type MethodParams,
  type PassingEvent,
} from "@switchyard/protocol";
import type { Store } from "@switchyard/store";

const MAX_LINES = 2000;
const MAX_LINE_CHARS = 8000;

/** The last lines of the log, and of the other nodes' logs, for the console and the command line. */
export class LogBuffer {
  readonly #lines: LogLine[] = [];
  readonly #announce: (event: PassingEvent) => void;
  readonly #store: Store;
  #nextId = 1;

  constructor(announce: (event: PassingEvent) => void, store: Store) {
    this.#announce = announce;
    this.#store = store;
    store.cluster?.heard.on("logged", (line) => this.#keep(line));
  }

  /** Takes a finished, masked line of pino's. */
  add(json: string): void {
    const { level, time: _time, msg, ...fields } = parse(json);
    const message = (msg ?? "").slice(0, MAX_LINE_CHARS);
    const { cluster, now } = this.#store;
    const line = {
      at: now(),
      node: cluster?.nodeId,
      level,
      message,
      fields: json.length > MAX_LINE_CHARS ? {} : fields,
    };
    this.#keep(line);
    cluster?.tell("logged", line);
  }

  list({ level = "debug", search = "", before = this.#nextId, limit }: MethodParams<"logs.list">): LogLine[] {
    const levels = logLevelSchema.options.slice(logLevelSchema.options.indexOf(level));
    const matches = ({ node = "", message, fields }: LogLine): boolean =>
      !search || `${node} ${message} ${JSON.stringify(fields)}`.toLowerCase().includes(search.toLowerCase());
    return this.#lines
      .filter((line) => line.id < before && levels.includes(line.level) && matches(line))
      .slice(-limit)
      .reverse();
  }

  #keep(written: Omit<LogLine, "id">): void {
    const line = { id: this.#nextId++, ...written };
    if (this.#lines.push(line) > MAX_LINES) this.#lines.shift();
    this.#announce({ event: "log.line", payload: line });
  }
}

function parse(json: string): { level: LogLevel; time?: string; msg?: string } {
  try {
    return JSON.parse(json) as ReturnType<typeof parse>;
  } catch {
    // A secret that is all digits can be masked in the middle of a number.
    return { level: "info", msg: json };
  }
}
