// What each run has seen of which file, so that a write can tell a line that it removes from one that it never saw.
// Forgetting is safe, as after a restart: lines are then kept.
import { resolve } from "node:path";
import type { ToolOutput } from "@switchyard/agent";
import type { Run } from "@switchyard/store";
import { type ChangeContext, isMemoryFile } from "@switchyard/tools";
import type { RunTool, ToolContext } from "../../tools/context.ts";

const MAX_RUNS = 100;
const MAX_SIGHTS_PER_RUN = 100;

interface Sight {
  file: string;
  text: string;
  /** The first step whose model call knew the text. */
  fromStep: number;
}

function fileAt({ workspace, limits }: Pick<ToolContext, "workspace" | "limits">, path: string): string {
  return resolve(workspace, limits?.folder ?? "", path);
}

export class Seen {
  /** The oldest run first. */
  readonly #byRun = new Map<string, Sight[]>();

  /** A prompt that is built for a run that goes on is newer than the calls that it has still to make. */
  notePrompt(run: Pick<Run, "id" | "steps">, workspace: string, path: string, text: string): void {
    this.#note(run.id, { file: resolve(workspace, path), text, fromStep: run.steps + 1 });
  }

  /** Lets a tool that reads files report to this record, and one that changes them consult it. */
  watching(tool: RunTool): RunTool {
    if (!["read", "memory_get", "write", "edit"].includes(tool.name)) return tool;
    return {
      ...tool,
      run: async (args, context) => {
        const informed: ToolContext & ChangeContext = { ...context, seenOf: (path) => this.#textsOf(context, path) };
        const output = await tool.run(args, informed);
        // The tool has validated them by now.
        this.#noteCall(tool.name, args as { path: string; content: string }, output, context);
        return output;
      },
    };
  }

  #noteCall(name: string, args: { path: string; content: string }, output: ToolOutput, context: ToolContext): void {
    const { run, workspace, maxResultChars } = context;
    // Unlike the file tools, memory_get starts from the workspace.
    const scope = name === "memory_get" ? { workspace, audience: context.audience } : context;
    if (name === "edit" || !isMemoryFile(scope, args.path)) return;
    const file = fileAt(scope, args.path);
    if (name === "write") {
      this.#note(run.id, { file, text: args.content, fromStep: run.steps });
    } else if (typeof output === "string" && output.length <= maxResultChars) {
      this.#note(run.id, { file, text: output, fromStep: run.steps + 1 });
    }
  }

  #textsOf(context: ToolContext, path: string): string[] {
    const { run } = context;
    const wanted = fileAt(context, path);
    const sights = this.#byRun.get(run.id) ?? [];
    return sights.filter(({ file, fromStep }) => file === wanted && fromStep <= run.steps).map(({ text }) => text);
  }

  #note(runId: string, sight: Sight): void {
    this.#byRun.set(runId, [...(this.#byRun.get(runId) ?? []), sight].slice(-MAX_SIGHTS_PER_RUN));
    const [oldest] = this.#byRun.keys();
    if (oldest && this.#byRun.size > MAX_RUNS) this.#byRun.delete(oldest);
  }
}
