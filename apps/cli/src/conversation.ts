// What `ask` and `chat` share.
import type { RunStatus } from "@switchyard/protocol";
import type { Command } from "commander";
import { commandLine } from "./invocation.ts";
import { oneLine } from "./output.ts";

export interface ConversationOptions {
  agent?: string;
  session?: string;
}

export function withConversationOptions(command: Command): Command {
  return command
    .option("--agent <id>", "the agent to talk to (default: the default agent)")
    .option("--session <name>", "the conversation; each name has its own history (default: main)");
}

export function backgroundNote({ agent, session }: ConversationOptions): string {
  const flags = [...(agent ? ["--agent", agent] : []), ...(session ? ["--session", session] : [])];
  return `Work goes on in the background. To see its result: ${commandLine("chat", ...flags)}`;
}

/** `path` is in the agent's workspace. */
export function fileNote(path: string): string {
  return `The agent sent a file from its workspace: ${oneLine(path)}`;
}

/** For a run that did not succeed, when the gateway sent no notice that says so. */
export function endingNote({ status, error }: { status: RunStatus; error: string | null }): string {
  const outcome = status === "cancelled" ? "The run was cancelled" : "The run failed";
  return error ? `${outcome}: ${error}` : `${outcome}.`;
}
