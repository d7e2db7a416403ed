import { defineTool, ToolError, type ToolOutput } from "@switchyard/agent";
import { isBoundByContract } from "@switchyard/tools";
import * as z from "zod";
import type { RunTool, ToolContext } from "../../tools/context.ts";
import { type BackgroundCommand, type BackgroundCommands, withStatus } from "./background.ts";
import { placeInWords } from "./launch.ts";
import { needsApproval } from "./rules.ts";

const MAX_POLL_MS = 120_000;
const RUNNING = "is still running.";

export function processTool(commands: BackgroundCommands): RunTool {
  const find = (id: string | undefined, context: ToolContext): BackgroundCommand => {
    const entry = id ? commands.visibleTo(context).find((each) => each.id === id) : undefined;
    if (entry) return entry;
    throw new ToolError(`No background command here has the sessionId "${id ?? ""}". The action list shows them.`);
  };

  const report = (entry: BackgroundCommand, from: number, context: ToolContext): Promise<ToolOutput> =>
    context.commit(async (tx) => {
      const { output, outcome } = entry.command;
      const { text, next } = output.read(from);
      if (outcome) await commands.collect(tx, entry, outcome);
      tx.afterCommit(() => {
        entry.readTo = next;
      });
      return withStatus(text, outcome?.summary ?? RUNNING);
    });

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
      const { id, label, isSandboxed } = find(sessionId, context);
      const place = { isSandboxed, escapesContract: !isSandboxed && isBoundByContract(context.run.terms) };
      // The program may be a shell, so its input is as good as a command.
      if (!data || !needsApproval(context.agent.exec, { ...place, isListed: false })) return undefined;
      return `Send input to the command "${label}" (run ${id}), which runs ${placeInWords(place)}.\nInput:\n${data}`;
    },
    async run({ action, sessionId, data = "", eof = false, timeout = 0 }, context: ToolContext) {
      if (action === "list") return commands.visibleTo(context).map(lineOf).join("\n") || "No background commands.";
      const entry = find(sessionId, context);
      const { command } = entry;
      if (action === "write") return write(entry, data, eof);
      if (action === "log") return report(entry, 0, context);
      if (action === "clear" && !command.outcome) throw new ToolError("It is still running. Use kill or remove.");
      if (action === "poll") await command.wait(context.signal, Math.min(timeout, MAX_POLL_MS));
      else await commands.kill(entry);

      const result = await report(entry, entry.readTo, context);
      if (action === "clear" || action === "remove") commands.forget(entry);
      return result;
    },
  });
}

function lineOf({ id, label, command }: BackgroundCommand): string {
  return `${id} "${label}" ${command.outcome?.summary ?? RUNNING}`;
}

function write({ command, takesInput }: BackgroundCommand, data: string, eof: boolean): string {
  if (!takesInput) throw new ToolError("This command has no input. Start it with background: true to give it some.");
  if (!command.write(data, eof)) throw new ToolError("Nothing was sent: the command no longer reads its input.");
  return `Sent ${Buffer.byteLength(data)} bytes${eof ? ", and closed the input" : ""}.`;
}
