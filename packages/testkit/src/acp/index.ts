// A scripted ACP agent on the SDK's agent side. The program that the gateway starts only relays its pipes to this
// process, so a script is an ordinary function of the test.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Duplex } from "node:stream";
import type {
  PermissionOptionKind,
  PromptResponse,
  RequestPermissionRequest,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";

const RELAY = `
const socket = require("node:net").connect(process.argv[1]);
socket.write(JSON.stringify({ jsonrpc: "2.0", method: "_started", params: { pid: process.pid, env: process.env } }) + "\\n");
process.stdin.pipe(socket).pipe(process.stdout);
socket.on("close", () => process.stderr.write("The relay lost its agent.", () => process.exit(3)));
`;
const EVERY_OPTION: PermissionOptionKind[] = ["allow_always", "allow_once", "reject_always", "reject_once"];

export interface AcpProgram {
  pid: number;
  env: Record<string, string>;
}

export interface AcpPrompt {
  sessionId: string;
  cwd: string;
  /** All its text blocks. */
  text: string;
  /** The last line of that. */
  said: string;
  program: AcpProgram;
  wasCancelled: boolean;
  update: (update: SessionUpdate) => Promise<void>;
  say: (text: string) => Promise<void>;
  /** Gives the kind of the option that was chosen, or "cancelled". */
  ask: (toolCall: ToolCallUpdate, kinds?: PermissionOptionKind[]) => Promise<string>;
  /** The program exits with status 3. */
  die: () => void;
}

/** A text is said, and ends the turn. */
export type AcpScript = (prompt: AcpPrompt) => Promise<string | PromptResponse> | string | PromptResponse;

export interface AcpAgent extends AsyncDisposable {
  /** For `acp.harnesses.<name>`. */
  launch: { command: string; args: string[] };
  prompts: AcpPrompt[];
  canLoad: boolean;
  needsLogin: boolean;
}

export async function startAcpAgent(script: AcpScript): Promise<AcpAgent> {
  const sdk = await import("@agentclientprotocol/sdk");
  const folder = mkdtempSync(join(tmpdir(), "acp-"));
  const path = join(folder, "socket");
  const sockets = new Set<Socket>();
  const folders = new Map<string, string>();
  const server = createServer((socket) => {
    sockets.add(socket.on("error", () => {}));
    serve(sdk, socket, { agent, script, folders });
  });
  const agent: AcpAgent = {
    launch: { command: process.execPath, args: ["-e", RELAY, path] },
    prompts: [],
    canLoad: true,
    needsLogin: false,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await once(server.listen(path), "listening");
  return agent;
}

/** `folders` has the working folder of each session. */
function serve(
  sdk: typeof import("@agentclientprotocol/sdk"),
  socket: Socket,
  { agent, script, folders }: { agent: AcpAgent; script: AcpScript; folders: Map<string, string> },
): void {
  const program: AcpProgram = { pid: 0, env: {} };
  const { readable, writable } = Duplex.toWeb(socket);
  sdk
    .agent({ name: "scripted" })
    .onNotification(
      "_started",
      (params) => params as AcpProgram,
      ({ params }) => void Object.assign(program, params),
    )
    .onRequest("initialize", () => ({
      protocolVersion: sdk.PROTOCOL_VERSION,
      agentCapabilities: { loadSession: agent.canLoad },
    }))
    .onRequest("session/new", ({ params }) => {
      if (agent.needsLogin) throw sdk.RequestError.authRequired();
      const sessionId = `session-${folders.size + 1}`;
      folders.set(sessionId, params.cwd);
      return { sessionId };
    })
    .onRequest("session/load", ({ params: { sessionId }, client }) =>
      client.notify("session/update", { sessionId, update: chunk("(replayed history)") }),
    )
    .onNotification("session/cancel", ({ params }) => {
      const prompt = agent.prompts.findLast(({ sessionId }) => sessionId === params.sessionId);
      if (prompt) prompt.wasCancelled = true;
    })
    .onRequest("session/prompt", async ({ params: { sessionId, prompt: blocks }, client }) => {
      const text = blocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
      const prompt: AcpPrompt = {
        sessionId,
        cwd: folders.get(sessionId) ?? "",
        text,
        said: text.slice(text.lastIndexOf("\n") + 1),
        program,
        wasCancelled: false,
        update: (update) => client.notify("session/update", { sessionId, update }),
        say: (words) => prompt.update(chunk(words)),
        async ask(toolCall, kinds = EVERY_OPTION) {
          const options = kinds.map((kind) => ({ kind, optionId: kind, name: kind }));
          const request: RequestPermissionRequest = { sessionId, toolCall, options };
          const { outcome } = await client.request("session/request_permission", request);
          return outcome.outcome === "selected" ? outcome.optionId : outcome.outcome;
        },
        die: () => socket.destroy(),
      };
      agent.prompts.push(prompt);
      const reply = await script(prompt);
      if (typeof reply !== "string") return reply;
      await prompt.say(reply);
      return { stopReason: "end_turn" };
    })
    .connect(sdk.ndJsonStream(writable, readable as ReadableStream<Uint8Array>));
}

function chunk(text: string): SessionUpdate {
  return { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
}
