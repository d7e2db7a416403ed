// Keeps one server running for one agent. Its tools outlive a connection, so that a restart does not change the prompt.
import { ToolError, type ToolOutput } from "@switchyard/agent";
import { backoffMs, errorMessage, type McpServerSettings, plural } from "@switchyard/protocol";
import type { Connection } from "./connection.ts";
import { outputOf } from "./output.ts";
import { type Listing, type McpTool, type Offer, offerOf } from "./tools.ts";

export interface McpTiming {
  /** How long the first run waits for the server to start. */
  startWaitMs: number;
  /** How long a server may take to start, or to answer a ping. */
  answerMs: number;
  /** The wait before the first restart, which doubles with each failure in a row. */
  restartMs: number;
  /** A server that lives this long has recovered, and one that was given up gets another try after it. */
  restMs: number;
}

export interface ServerOptions {
  settings: McpServerSettings;
  ownFolder: string;
  timing: McpTiming;
  /** The end of the process that this one replaces, which may hold a port or a lock. */
  predecessor: Promise<void>;
  report: (level: "info" | "warn", message: string) => void;
}

const MAX_RESTARTS = 5;

export class McpServer {
  readonly #options: ServerOptions;
  #offer: Offer = { tools: [], warnings: [] };
  #connection: Connection | undefined;
  #starting: Promise<void> | undefined;
  #firstWait: Promise<void> | undefined;
  #restart: NodeJS.Timeout | undefined;
  #problem: string | undefined;
  #failures = 0;
  #failedAt = 0;
  #isStopped = false;

  constructor(options: ServerOptions) {
    this.#options = options;
  }

  get settings(): McpServerSettings {
    return this.#options.settings;
  }

  get knownTools(): readonly McpTool[] {
    return this.#offer.tools;
  }

  get warnings(): string[] {
    return this.#problem ? [this.#problem, ...this.#offer.warnings] : this.#offer.warnings;
  }

  /** Starts the server if need be. Only the first start is waited for, and only briefly. */
  async tools(): Promise<readonly McpTool[]> {
    const isRested = Date.now() - this.#failedAt >= this.#options.timing.restMs;
    if (this.#failures > MAX_RESTARTS && isRested) void this.#start();
    this.#firstWait ??= this.#startFirst();
    await this.#firstWait;
    return this.#offer.tools;
  }

  /** For a call, which waits as long as a start may take. */
  async toolNamed(name: string): Promise<McpTool | undefined> {
    await this.tools();
    await this.#starting;
    return this.#offer.tools.find((tool) => tool.name === name);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#restart);
    await Promise.all([this.#options.predecessor, this.#connection?.close()]);
  }

  async #startFirst(): Promise<void> {
    if ((await this.#startBriefly()) || this.#isStopped) return;
    this.#problem = `It has not answered yet, so turns go on without its tools. ${this.#remedy()}`;
    this.#options.report("warn", this.#problem);
  }

  /** False when the start goes on for longer than a run should wait. */
  #startBriefly(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), this.#options.timing.startWaitMs);
      void this.#start().then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }

  /** Never rejects. */
  #start(): Promise<void> {
    if (this.#connection?.isOpen || this.#isStopped) return Promise.resolve();
    clearTimeout(this.#restart);
    this.#starting ??= this.#connect()
      .catch((error: unknown) => this.#noteLoss(`${errorMessage(error)}. `))
      .finally(() => {
        this.#starting = undefined;
      });
    return this.#starting;
  }

  async #connect(): Promise<void> {
    const { settings, ownFolder, timing, predecessor, report } = this.#options;
    const [{ Connection }] = await Promise.all([import("./connection.ts"), predecessor, this.#connection?.close()]);
    if (this.#isStopped) return;
    let openedAt = Number.POSITIVE_INFINITY;
    const connection = new Connection({
      settings,
      ownFolder,
      answerMs: timing.answerMs,
      onListing: (listing) => this.#adopt(listing),
      onLost: (reason) => {
        if (Date.now() - openedAt >= timing.restMs) this.#failures = 0;
        this.#noteLoss(reason);
      },
    });
    this.#connection = connection;
    await connection.open();
    if (!connection.isOpen) return;
    openedAt = Date.now();
    this.#problem = undefined;
    report("info", `It is connected, with ${plural(this.#offer.tools.length, "tool")}.`);
  }

  #adopt(listing: Listing): void {
    const told = this.#offer.warnings;
    this.#offer = offerOf(listing, this.settings, (tool, args, signal) => this.#call(tool, args, signal));
    for (const warning of this.#offer.warnings) if (!told.includes(warning)) this.#options.report("warn", warning);
  }

  #noteLoss(reason: string): void {
    if (this.#isStopped) return;
    const { timing, report } = this.#options;
    this.#failures += 1;
    this.#failedAt = Date.now();
    const mayRestart = this.#failures <= MAX_RESTARTS;
    const next = mayRestart
      ? "It is being restarted."
      : "It keeps failing, so it is tried again only when it is needed.";
    this.#problem = `It is not running: ${reason}${next} ${this.#remedy()}`;
    report("warn", this.#problem);
    if (!mayRestart) return;
    this.#restart = setTimeout(() => void this.#start(), backoffMs(this.#failures, timing.restartMs, timing.restMs));
  }

  #remedy(): string {
    const { name, transport } = this.settings;
    return transport.kind === "stdio"
      ? `Check command, args, env and cwd in mcp.servers.${name}, and try the command in a terminal.`
      : `Check that it is up, and check url, transport and headers in mcp.servers.${name}.`;
  }

  /** Sent a second time only if the server turned the first away unread. */
  async #call(tool: string, args: unknown, signal: AbortSignal): Promise<ToolOutput> {
    const send = async (): ReturnType<Connection["call"]> => {
      await this.#start();
      signal.throwIfAborted();
      return this.#connection?.isOpen ? this.#connection.call(tool, args, signal) : undefined;
    };
    const wasOpen = this.#connection?.isOpen;
    const result = (await send()) ?? (wasOpen ? await send() : undefined);
    if (result) return outputOf(result);
    const state = this.#isStopped
      ? "was changed or removed while this turn ran. A later turn gets its new tools."
      : "is not available. The operator can see why with `switchyard status`.";
    throw new ToolError(`The call was not made: the MCP server ${this.settings.name} ${state}`);
  }
}
