// The SDK's own stdio transport ends only the direct child, and nothing at all when the gateway is killed.
import { mkdirSync } from "node:fs";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import type { McpServerSettings } from "@switchyard/protocol";
import { MEGABYTE } from "../files/disk.ts";
import { childEnvironment } from "../processes/environment.ts";
import { type Exit, type ProcessGroup, spawnGroup } from "../processes/group.ts";

type StdioSettings = Extract<McpServerSettings["transport"], { kind: "stdio" }>;

const MAX_MESSAGE_MEGABYTES = 10;
const MAX_STDERR_CHARS = 1500;
/** Time to tidy up between the end of its input and the signals. */
const FAREWELL_MS = 500;

export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the program is gone, once it is. */
  ending: string | undefined;
  readonly #settings: StdioSettings;
  readonly #ownFolder: string;
  readonly #input = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MEGABYTES * MEGABYTE });
  #group: ProcessGroup | undefined;
  #stderr = "";

  constructor(settings: StdioSettings, ownFolder: string) {
    this.#settings = settings;
    this.#ownFolder = ownFolder;
  }

  get stderrTail(): string {
    return this.#stderr.trim();
  }

  async start(): Promise<void> {
    const { command, args, env, cwd = this.#ownFolder } = this.#settings;
    if (cwd === this.#ownFolder) mkdirSync(cwd, { recursive: true, mode: 0o700 });
    const group = spawnGroup({ command, args, cwd, env: childEnvironment(env) });
    this.#group = group;
    group.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    group.stderr.setEncoding("utf8").on("data", (text: string) => this.#noteStderr(text));
    void group.exited.then((exit) => {
      this.ending ??= endingOf(exit, command, cwd);
      this.onclose?.();
    });
  }

  /** A write fails only when the program is gone, and `onclose` tells that better. */
  async send(message: JSONRPCMessage): Promise<void> {
    this.#group?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const group = this.#group;
    if (!group) return;
    group.stdin.end();
    const timer = setTimeout(() => void group.end(), FAREWELL_MS);
    await group.exited;
    clearTimeout(timer);
  }

  #receive(chunk: Buffer): void {
    try {
      this.#input.append(chunk);
    } catch {
      this.ending ??= `it sent a message of more than ${MAX_MESSAGE_MEGABYTES} MB`;
      void this.#group?.end();
      return;
    }
    for (;;) {
      try {
        const message = this.#input.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // Many servers print a banner among their messages.
        if (!(error instanceof SyntaxError)) this.#noteStderr("[It sent JSON that is not an MCP message.]\n");
      }
    }
  }

  /** Whole lines are dropped, since a secret that is cut in two would escape masking. */
  #noteStderr(text: string): void {
    const all = this.#stderr + text;
    this.#stderr = all.length > MAX_STDERR_CHARS ? all.slice(-MAX_STDERR_CHARS).replace(/^.*\n?/, "") : all;
  }
}

function endingOf({ code, signal, error }: Exit, command: string, cwd: string): string {
  if (error) return `it cannot be run in ${cwd} (${error.message})`;
  if (code === 127) return `the command ${command} was not found`;
  return signal ? `it was ended by ${signal}` : `it exited with status ${code}`;
}
