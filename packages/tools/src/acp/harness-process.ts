// One running harness, and the one ACP session that the gateway has with it.
import { PassThrough, Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { ClientConnection, ContentBlock } from "@agentclientprotocol/sdk";
import { type ContentPart, errorMessage, type HarnessSettings, nestsTooDeep } from "@switchyard/protocol";
import * as z from "zod";
import { childEnvironment } from "../processes/environment.ts";
import { type ProcessGroup, spawnGroup } from "../processes/group.ts";
import { CANCELLED, type Happening, Happenings, STOP_REASONS } from "./happenings.ts";
import { answeredTrouble, CHECK_COMMAND, exitTrouble, HarnessTrouble } from "./trouble.ts";

type Sdk = typeof import("@agentclientprotocol/sdk");

/** Enough for npx to fetch the program. */
const START_MS = 120_000;
/** With the group's own grace, a cancel takes less than a second. */
const CANCEL_MS = 300;
/** More is kept than shown, since a secret that is cut in two would not be masked. */
const KEPT_CHARS = 8000;
const SHOWN_CHARS = 600;

// The SDK checks what a harness sends of its own accord, but not its answers.
const greetingSchema = z.object({
  protocolVersion: z.number(),
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      promptCapabilities: z.object({ image: z.boolean().nullish() }).nullish(),
    })
    .nullish(),
});
const sessionSchema = z.object({ sessionId: z.string() });
const count = z.number().nonnegative().catch(0);
const usageSchema = z
  .object({ inputTokens: count, outputTokens: count, cachedReadTokens: count, cachedWriteTokens: count })
  .transform((usage) => ({
    input: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cachedReadTokens,
    cacheWrite: usage.cachedWriteTokens,
  }));
const stopSchema = z.object({ stopReason: z.enum(STOP_REASONS), usage: usageSchema.nullish() });

export interface HarnessOptions {
  settings: HarnessSettings;
  cwd: string;
  redact: (text: string) => string;
  startMs?: number;
}

export class HarnessProcess {
  sessionId = "";
  readonly #sdk: Sdk;
  readonly #options: HarnessOptions;
  readonly #group: ProcessGroup;
  readonly #connection: ClientConnection;
  #takesImages = false;
  #output = "";
  #hasGreeted = false;
  /** Absent between prompts, so the history that session/load replays goes nowhere. */
  #underWay: { happenings: Happenings; done: Promise<void> } | undefined;

  static async spawn(options: HarnessOptions): Promise<HarnessProcess> {
    return new HarnessProcess(await import("@agentclientprotocol/sdk"), options);
  }

  private constructor(sdk: Sdk, options: HarnessOptions) {
    const { command, args, env } = options.settings;
    this.#sdk = sdk;
    this.#options = options;
    this.#group = spawnGroup({ command, args, cwd: options.cwd, env: childEnvironment(env) });
    const { stdin, stdout, stderr, exited } = this.#group;
    // The SDK destroys what it reads from as soon as a write fails, which would lose a program's last words.
    const input = stdout.pipe(new PassThrough()).once("close", () => stdout.resume());
    void exited.then(() => input.end());
    const stream = sdk.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(input) as ReadableStream<Uint8Array>);
    stderr.setEncoding("utf8").on("data", (text: string) => this.#keep(text));
    // A program that is not in ACP mode says what it wants on stdout.
    stdout.on("data", (bytes: Buffer) => {
      if (!this.#hasGreeted && !bytes.includes('"jsonrpc"')) this.#keep(bytes.toString());
    });
    this.#connection = sdk
      .client({ name: "switchyard" })
      .onNotification("session/update", ({ params }) => {
        if (params.sessionId === this.sessionId) this.#underWay?.happenings.addUpdate(params.update);
      })
      .onRequest("session/request_permission", ({ params }) => this.#underWay?.happenings.ask(params) ?? CANCELLED)
      .connect(stream);
  }

  get isAlive(): boolean {
    return !this.#connection.signal.aborted;
  }

  /** True when the harness has loaded the `earlier` session. Otherwise it has a new one. Throws a `HarnessTrouble`. */
  async open(earlier: string | undefined): Promise<boolean> {
    const { startMs = START_MS } = this.#options;
    const late = new HarnessTrouble("transient", `did not answer within ${startMs / 1000} s. ${CHECK_COMMAND}`);
    const timer = setTimeout(() => this.#connection.close(late), startMs);
    try {
      return await this.#handshake(earlier);
    } catch (error) {
      throw await this.#diagnose(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Returns a reader of what follows, the last of which is `stop` or `trouble`. */
  prompt(parts: ContentPart[]): (signal: AbortSignal) => Promise<Happening> {
    const happenings = new Happenings();
    const done = this.#ask(parts).then((ending) => {
      this.#underWay = undefined;
      happenings.cancelRequests();
      happenings.add(ending);
    });
    this.#underWay = { happenings, done };
    return (signal) => happenings.next(signal);
  }

  async end(): Promise<void> {
    const underWay = this.#underWay;
    if (underWay) {
      // If it cannot be told, it is ended all the same.
      this.#connection.agent.notify("session/cancel", { sessionId: this.sessionId }).catch(() => {});
      underWay.happenings.cancelRequests();
      await Promise.race([underWay.done, delay(CANCEL_MS)]);
    }
    await this.#group.end();
  }

  async #handshake(earlier: string | undefined): Promise<boolean> {
    const { agent } = this.#connection;
    const { PROTOCOL_VERSION, RequestError } = this.#sdk;
    const greeting = await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    const { protocolVersion, agentCapabilities } = greetingSchema.parse(greeting);
    this.#hasGreeted = true;
    if (protocolVersion !== PROTOCOL_VERSION) {
      const versions = `speaks version ${protocolVersion} of ACP, and the gateway version ${PROTOCOL_VERSION}`;
      throw new HarnessTrouble("permanent", `${versions}. Install a release of it that speaks that one.`);
    }
    this.#takesImages = agentCapabilities?.promptCapabilities?.image === true;
    const place = { cwd: this.#options.cwd, mcpServers: [] };
    if (earlier !== undefined && agentCapabilities?.loadSession) {
      try {
        await agent.request("session/load", { ...place, sessionId: earlier });
        this.sessionId = earlier;
        return true;
      } catch (error) {
        // It has forgotten the session. Any other cause shows again in the next request.
        if (!(error instanceof RequestError)) throw error;
      }
    }
    this.sessionId = sessionSchema.parse(await agent.request("session/new", place)).sessionId;
    return false;
  }

  async #ask(parts: ContentPart[]): Promise<Happening> {
    const prompt = parts.map((part) => this.#blockOf(part));
    try {
      const response = await this.#connection.agent.request("session/prompt", { sessionId: this.sessionId, prompt });
      const { stopReason, usage } = stopSchema.parse(response);
      return { kind: "stop", reason: stopReason, usage: usage ?? undefined };
    } catch (error) {
      return { kind: "trouble", trouble: await this.#diagnose(error) };
    }
  }

  #blockOf(part: ContentPart): ContentBlock {
    if (part.type === "text") return part;
    if (this.#takesImages) return { type: "image", mimeType: part.mediaType, data: part.base64 };
    return { type: "text", text: "[An image was left out, since you take none.]" };
  }

  /** Ends the process, so that all of its output is in. */
  async #diagnose(error: unknown): Promise<HarnessTrouble> {
    const cause = await this.#causeOf(error);
    await this.#group.end();
    const tail = this.#options.redact(this.#output).trim().slice(-SHOWN_CHARS);
    return tail ? new HarnessTrouble(cause.failure, `${cause.message}\nIts last output:\n${tail}`) : cause;
  }

  async #causeOf(error: unknown): Promise<HarnessTrouble> {
    const { settings, cwd, redact } = this.#options;
    if (error instanceof HarnessTrouble) return error;
    if (error instanceof this.#sdk.RequestError) {
      const data = error.data === undefined || nestsTooDeep(error.data) ? "" : ` ${JSON.stringify(error.data)}`;
      return answeredTrouble(error.code, redact(error.message + data));
    }
    if (error instanceof z.ZodError || error instanceof this.#sdk.MessageTooLargeError) {
      const fault = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : errorMessage(error);
      return new HarnessTrouble("permanent", `sent something that is not ACP (${fault}). ${CHECK_COMMAND}`);
    }
    // A pipe closes a moment before the exit is known, and a signal now would hide the real status.
    await Promise.race([this.#group.exited, delay(CANCEL_MS)]);
    return exitTrouble(await this.#group.end(), settings.command, cwd);
  }

  #keep(text: string): void {
    this.#output = (this.#output + text).slice(-KEPT_CHARS);
  }
}
