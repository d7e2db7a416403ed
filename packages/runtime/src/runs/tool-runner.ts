// Runs one tool call and stores exactly one result for it, whatever happens in between.
import { ToolError, type ToolOutput } from "@switchyard/agent";
import { errorMessage, type ToolCall, textContent } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { tellChat } from "../outbox/post.ts";
import type { RunTool, ToolContext } from "../tools/context.ts";
import { findTool, refusalOf } from "../tools/toolset.ts";
import type { Journal } from "./journal.ts";
import { aboutRun, isBackground } from "./queue-run.ts";
import type { RunSetting } from "./setting.ts";

const UNKNOWN_OUTCOME =
  "The gateway restarted during this call, so its outcome is unknown. It was not run again. " +
  "Check whether it took effect before you repeat it.";

export async function runToolCall(call: ToolCall, journal: Journal, setting: RunSetting): Promise<void> {
  const { services, signal } = setting;
  const { lease, run } = journal;
  let isRecorded = false;

  const record = async (tx: Transaction, output: ToolOutput, isError: boolean): Promise<void> => {
    const content = (typeof output === "string" ? textContent(output) : output).map((part) =>
      part.type === "text" ? { ...part, text: services.redact(part.text) } : part,
    );
    await journal.append(tx, { role: "tool", callId: call.id, name: call.name, content, isError });
    await journal.checkpoint(tx, { openCallId: null });
    await tx.events.append({ event: "tool.finished", payload: { ...aboutRun(run), name: call.name, isError } });
    await lease.noteProgress(tx);
    tx.afterCommit(() => {
      isRecorded = true;
    });
  };

  if (run.openCallId === call.id) {
    return lease.transaction(async (tx) => {
      await record(tx, UNKNOWN_OUTCOME, true);
      if (isBackground(run)) return;
      await tellChat(tx, run, "notice", `I was restarted while using "${call.name}", so its outcome is unknown.`);
    });
  }

  const context: ToolContext = {
    workspace: setting.agent.workspace,
    audience: run.origin.audience,
    signal,
    run,
    agent: setting.agent,
    config: setting.config,
    commit: (body) =>
      lease.transaction(async (tx) => {
        const output = await body(tx);
        await record(tx, output, false);
        return output;
      }),
  };

  let output: ToolOutput;
  let isError = false;
  try {
    signal.throwIfAborted();
    const tool = permittedTool(call, context);
    if (!tool.repeatable) await lease.transaction((tx) => journal.checkpoint(tx, { openCallId: call.id }));
    output = await tool.run(call.args, context);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ToolError)) services.log.warn({ err: error, run: run.id, tool: call.name }, "A tool failed");
    output = errorMessage(error);
    isError = true;
  }
  if (!isRecorded) await lease.transaction((tx) => record(tx, output, isError));
}

/** Hiding a tool from the model is a courtesy. This is the rule. */
function permittedTool(call: ToolCall, context: ToolContext): RunTool {
  if (call.defect) throw new ToolError(call.defect);
  const tool = findTool(call.name);
  if (!tool) throw new ToolError(`There is no tool named "${call.name}". Use one of those that you were offered.`);
  const refusal = refusalOf(tool, context.run, context.agent);
  if (refusal) throw new ToolError(refusal);
  return tool;
}
