import { defineTool, ToolError, type ToolOutput } from "@switchyard/agent";
import { errorMessage } from "@switchyard/protocol";
import { isBoundByContract } from "@switchyard/tools";
import * as z from "zod";
import type { RunTool, ToolContext } from "../../tools/context.ts";
import { type BackgroundCommands, withStatus } from "./background.ts";
import { placeInWords } from "./launch.ts";
import type { CommandFacts, Viewer } from "./processes.ts";
import { needsApproval } from "./rules.ts";

const MAX_POLL_MS = 120_000;
const RUNNING = "is still running.";

export function processTool(commands: BackgroundCommands): RunTool {
  const { processes, reach } = commands;

  const find = async (id: string | undefined, context: ToolContext): Promise<CommandFacts> => {
    const isNamed = (each: CommandFacts): boolean => each.id === id;
    const own = id ? processes.list(viewerOf(context)).find(isNamed) : undefined;
    if (own) return own;
    const { commands: all, silent } = await reach.list(viewerOf(context));
    const found = id ? all.find(isNamed) : undefined;
    if (found) return found;
    throw new ToolError([unknown(id), ...silent.map(silenceOf)].join(" "));
  };

  const list = async (context: ToolContext): Promise<string> => {
    const { commands: all, silent } = await reach.list(viewerOf(context));
    return [...all.map(lineOf), ...silent.map(silenceOf)].join("\n") || "No background commands.";
  };

  const report = async (entry: CommandFacts, isWhole: boolean, context: ToolContext): Promise<ToolOutput> => {
    const { id, nodeId } = entry;
    const reading = await reach.read(entry, isWhole);
    if (!reading) throw new ToolError(unknown(id));
    const { text, next, end } = reading;
    return context.commit(async (tx) => {
      if (end) await commands.collect(tx, id, end);
      // If this is lost, the next poll only repeats some output.
      tx.afterCommit(() => void reach.on(nodeId, "markRead", { id, next }).catch(() => {}));
      return withStatus(text, end?.summary ?? RUNNING);
    });
  };

  const write = async ({ id, nodeId, takesInput }: CommandFacts, data: string, eof: boolean): Promise<string> => {
    if (!takesInput) throw new ToolError("This command has no input. Start it with background: true to give it some.");
    const isSent = await reach.on(nodeId, "write", { id, data, eof }).catch((error: unknown) => {
      throw new ToolError(`The input may or may not have been sent, so poll first. ${errorMessage(error)}`);
    });
    if (!isSent) throw new ToolError("Nothing was sent: the command no longer reads its input.");
    return `Sent ${Buffer.byteLength(data)} bytes${eof ? ", and closed the input" : ""}.`;
  };

  return defineTool({
    name: "process",
    description:
      "Manage exec's background commands. poll gives new output, waiting up to timeout ms for the end; log gives " +
      "all. write sends data to stdin, and eof closes it. remove kills and forgets.",
    input: z.object({
      action: z.enum(["list", "poll", "log", "write", "kill", "clear", "remove"]),
      sessionId: z.string().optional(),
      data: z.string().optional(),
      eof: z.boolean().optional(),
      timeout: z.number().min(0).optional(),
    }),
    repeatable: false,
    async approval({ action, sessionId, data }, context: ToolContext) {
      if (action !== "write") return undefined;
      const { id, label, isSandboxed } = await find(sessionId, context);
      const place = { isSandboxed, escapesContract: !isSandboxed && isBoundByContract(context.run.terms) };
      // The program may be a shell, so its input is as good as a command.
      if (!data || !needsApproval(context.agent.exec, { ...place, isListed: false })) return undefined;
      return `Send input to the command "${label}" (run ${id}), which runs ${placeInWords(place)}.\nInput:\n${data}`;
    },
    async run({ action, sessionId, data = "", eof = false, timeout = 0 }, context: ToolContext) {
      if (action === "list") return list(context);
      const entry = await find(sessionId, context);
      if (action === "write") return write(entry, data, eof);
      if (action === "log") return report(entry, true, context);
      if (action === "clear" && !entry.outcome) throw new ToolError("It is still running. Use kill or remove.");
      if (action === "poll") await reach.wait(entry, context.signal, Math.min(timeout, MAX_POLL_MS));
      else await commands.kill(entry);

      const result = await report(entry, false, context);
      // The result is committed, and an ended command that stays listed does no harm.
      if (action === "clear" || action === "remove") await reach.on(entry.nodeId, "forget", entry.id).catch(() => {});
      return result;
    },
  });
}

function viewerOf({ run, audience: { kind, id } }: ToolContext): Viewer {
  return { sessionKey: run.sessionKey, audience: { kind, id } };
}

function lineOf({ id, label, outcome }: CommandFacts): string {
  return `${id} "${label}" ${outcome?.summary ?? RUNNING}`;
}

function unknown(id = ""): string {
  return `No background command here has the sessionId "${id}". The action list shows them.`;
}

function silenceOf(nodeId: string): string {
  return `The node ${nodeId} did not answer, so any command that it has is left out.`;
}
