// One session with one server, from the handshake until it is lost. This loads the SDK, so import it only when needed.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  McpError,
  ToolListChangedNotificationSchema,
  ToolSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { ToolError } from "@switchyard/agent";
import { clip, errorMessage, type McpServerSettings, nestsTooDeep } from "@switchyard/protocol";
import * as z from "zod";
import { StdioTransport } from "./stdio.ts";
import type { Listing } from "./tools.ts";

export interface ConnectionOptions {
  settings: McpServerSettings;
  /** Where a program runs unless its settings say otherwise. */
  ownFolder: string;
  /** For the handshake, a page of tools or a ping. */
  answerMs: number;
  onListing: (listing: Listing) => void;
  /** Called once, unless `close` came first. */
  onLost: (reason: string) => void;
}

const MAX_PAGES = 100;
const MAX_REASON_CHARS = 500;
const FAREWELL_MS = 1000;
const TIMED_OUT: number = ErrorCode.RequestTimeout;
const CHECK_FIRST =
  "so its outcome is unknown. It was not run again. Check whether it took effect before you repeat it.";

/** Looser than the SDK's, in which one malformed tool spoils the list. */
const pageSchema = z.object({ tools: z.array(z.looseObject({ name: z.string() })), nextCursor: z.string().nullish() });
const argumentsSchema = z.record(z.string(), z.unknown());

export class Connection {
  readonly #options: ConnectionOptions;
  readonly #client = new Client({ name: "switchyard", version: "1" });
  readonly #transport: Transport;
  readonly #ended = new AbortController();
  #closing: Promise<void> | undefined;
  #isOpen = false;
  #isProbing = false;
  #lastListing: Promise<void> = Promise.resolve();
  #isListingQueued = false;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    this.#transport = transportOf(options);
    // Over HTTP only the client closes, after a failed handshake whose error says more.
    if (this.#transport instanceof StdioTransport) this.#client.onclose = () => this.#lose("it closed the connection");
    this.#client.onerror = (error) => {
      // An event stream would reconnect by itself, to a new session that has had no handshake.
      if (error instanceof SseError) this.#lose(reasonOf(error));
      else void this.#probe();
    };
    this.#client.setNotificationHandler(ToolListChangedNotificationSchema, () =>
      this.#list().catch((error: unknown) => this.#lose(`it did not list its tools: ${reasonOf(error)}`)),
    );
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Never rejects: a failure goes to `onLost`. */
  async open(): Promise<void> {
    const { answerMs } = this.#options;
    const timer = setTimeout(() => this.#lose(`it did not answer within ${answerMs / 1000} s`), answerMs);
    try {
      const handshake = this.#client.connect(this.#transport, { timeout: 2 * answerMs });
      // An event stream that is closed before its first event leaves the handshake pending for ever.
      await Promise.race([handshake.then(() => this.#list()), once(this.#ended.signal, "abort")]);
      this.#isOpen = !this.#closing;
    } catch (error) {
      this.#lose(reasonOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  /** Undefined when the server has forgotten the session, and so did nothing. */
  async call(name: string, args: unknown, signal: AbortSignal): Promise<CallToolResult | undefined> {
    const parsed = argumentsSchema.safeParse(args);
    if (!parsed.success) throw new ToolError("The arguments must be a JSON object, so the tool did not run.");
    signal.throwIfAborted();
    // The SDK never lets go of a signal, and would cancel calls that ended long ago.
    const thisCall = new AbortController();
    const cancel = (): void => thisCall.abort("The run was stopped.");
    signal.addEventListener("abort", cancel);
    try {
      const request = { method: "tools/call", params: { name, arguments: parsed.data } };
      const timeout = this.#options.settings.timeoutSeconds * 1000;
      return await this.#client.request(request, CallToolResultSchema, { signal: thisCall.signal, timeout });
    } catch (error) {
      signal.throwIfAborted();
      if (!this.#isForgotten(error)) throw new ToolError(this.#explain(error));
      this.#lose("it no longer knows the session");
      return undefined;
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  /** Resolves once a program's whole group has ended. */
  close(): Promise<void> {
    this.#isOpen = false;
    this.#ended.abort();
    // Deferred, because closing calls `onclose`, which must find this set.
    this.#closing ??= Promise.resolve().then(async () => {
      const transport = this.#transport;
      if (transport instanceof StreamableHTTPClientTransport) {
        // A courtesy to a server that may well be gone.
        const farewell = transport.terminateSession().catch(() => undefined);
        await Promise.race([farewell, sleep(FAREWELL_MS, undefined, { ref: false })]);
      }
      await transport.close();
    });
    return this.#closing;
  }

  /** One listing at a time, and one more for any number of changes that are announced meanwhile. */
  #list(): Promise<void> {
    if (this.#isListingQueued) return this.#lastListing;
    this.#isListingQueued = true;
    this.#lastListing = this.#lastListing.then(() => {
      this.#isListingQueued = false;
      return this.#readPages();
    });
    return this.#lastListing;
  }

  async #readPages(): Promise<void> {
    const listing: Listing = { tools: [], malformed: [] };
    let cursor: string | undefined;
    for (let pages = 0; pages === 0 || cursor; pages += 1) {
      if (pages === MAX_PAGES) throw new Error(`its list of tools has more than ${MAX_PAGES} pages`);
      const request = { method: "tools/list", params: { cursor } };
      const page = await this.#client.request(request, pageSchema, { timeout: this.#options.answerMs });
      for (const entry of page.tools) {
        // A schema goes into every request to the model, so one that cannot be written out would fail them all.
        const tool = nestsTooDeep(entry) ? undefined : ToolSchema.safeParse(entry);
        if (tool?.success) listing.tools.push(tool.data);
        else listing.malformed.push(entry.name);
      }
      cursor = page.nextCursor ?? undefined;
    }
    if (!this.#closing) this.#options.onListing(listing);
  }

  /** The protocol says 404. Many servers say 400. */
  #isForgotten(error: unknown): boolean {
    const isRefused = error instanceof StreamableHTTPError && (error.code === 404 || error.code === 400);
    return isRefused && this.#transport.sessionId !== undefined;
  }

  #explain(error: unknown): string {
    const { name, timeoutSeconds } = this.#options.settings;
    if (this.#closing) return `The MCP server ${name} went away during this call, ${CHECK_FIRST}`;
    if (!(error instanceof McpError)) return `The call to ${name} broke off (${reasonOf(error)}), ${CHECK_FIRST}`;
    if (error.code !== TIMED_OUT) return `The MCP server ${name} reported: ${error.message}`;
    void this.#probe();
    return `The call was cancelled after ${timeoutSeconds} s (the timeoutSeconds of ${name}), ${CHECK_FIRST}`;
  }

  /** Tells one failed request from a server that is gone or stuck. */
  async #probe(): Promise<void> {
    if (!this.#isOpen || this.#isProbing) return;
    this.#isProbing = true;
    try {
      await this.#client.ping({ timeout: this.#options.answerMs });
    } catch (error) {
      const hasAnswered = error instanceof McpError && error.code !== TIMED_OUT;
      if (!hasAnswered) this.#lose(`it stopped answering: ${reasonOf(error)}`);
    } finally {
      this.#isProbing = false;
    }
  }

  #lose(reason: string): void {
    if (this.#closing) return;
    void this.close();
    const program = this.#transport instanceof StdioTransport ? this.#transport : undefined;
    const output = program?.stderrTail ? ` Its last output:\n${program.stderrTail}\n` : " ";
    this.#options.onLost(`${program?.ending ?? reason}.${output}`);
  }
}

function transportOf({ settings: { transport }, ownFolder }: ConnectionOptions): Transport {
  if (transport.kind === "stdio") return new StdioTransport(transport, ownFolder);
  const url = new URL(transport.url);
  const options = { requestInit: { headers: transport.headers } };
  return transport.kind === "sse"
    ? new SSEClientTransport(url, options)
    : new StreamableHTTPClientTransport(url, options);
}

function reasonOf(error: unknown): string {
  if (error instanceof StreamableHTTPError && (error.code ?? 0) > 0) return `it answered with HTTP ${error.code}`;
  if (error instanceof z.core.$ZodError) return "its answer does not follow the protocol";
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause.message : "";
  return clip(cause || errorMessage(error), MAX_REASON_CHARS);
}
