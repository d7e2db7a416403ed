// A step that is one tool call. It goes through the same runner as a model's, and so the same policy, approvals and recovery.
import { type LoopOutcome, unansweredCalls } from "@switchyard/agent";
import { type FailureClass, textOf } from "@switchyard/protocol";
import { type Driver, isPaused, UNKNOWN_OUTCOME } from "@switchyard/runtime";

const STATUS_LINE = "[The command ";
const MAX_ERROR_CHARS = 3000;

export function callIdOf(run: { id: string }): string {
  return `call_${run.id}`;
}

export const callTool: Driver = async (journal, { services }, host) => {
  const { run, lease } = journal;
  const { name = "", args = {} } = run.terms.call ?? {};
  // Before the call is stored, since from then on the step may have acted and is owed an undo.
  if (await isPaused(services.store.read, run.id)) return { kind: "waiting", reason: "resume" };
  if (journal.history.length === 0) {
    const toolCalls = [{ id: callIdOf(run), name, args }];
    await lease.transaction((tx) => journal.append(tx, { role: "assistant", text: "", toolCalls }));
  }
  const reason = await host.runTools(unansweredCalls(journal.history, run.id));
  if (reason) return { kind: "waiting", reason };

  const result = journal.history.findLast(({ message }) => message.role === "tool")?.message;
  const text = result ? textOf(result) : "";
  if (text === UNKNOWN_OUTCOME) return failed("unknown_effect", "its call was cut off, so the outcome is unknown.");
  if (result?.role !== "tool" || result.isError) {
    const asked = await services.store.read.approvals.isRefused(run.id);
    return failed(asked ? "policy_denied" : "permanent", text);
  }
  return name === "exec" ? outcomeOfCommand(text) : answer(text);
};

/** The tool's own status line comes last, whatever the command has printed. */
function outcomeOfCommand(text: string): LoopOutcome {
  const statusAt = text.lastIndexOf(STATUS_LINE);
  const status = text.slice(statusAt + STATUS_LINE.length);
  if (status.startsWith("exited with code 0.")) return answer(text.slice(0, statusAt).trimEnd());
  if (status.includes("timed out")) return failed("timeout", text);
  return failed(status.startsWith("was ended by") ? "crashed" : "permanent", text);
}

function answer(text: string): LoopOutcome {
  return { kind: "answer", text, reply: { message: { role: "assistant", text, toolCalls: [] } } };
}

/** A command says what went wrong at the end. */
function failed(failure: FailureClass, text: string): LoopOutcome {
  return { kind: "failed", failure, reason: text.slice(-MAX_ERROR_CHARS).toWellFormed() };
}
