// Runs a step's tool calls and stores exactly one result for each, whatever happens in between.
import { ToolError, type ToolOutput } from "@switchyard/agent";
import { errorMessage, type ToolCall, untilAborted, type WaitReason } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { actionToApprove, clearAction } from "../approvals/gate.ts";
import { tellChat } from "../outbox/post.ts";
import type { RunTool, ToolContext, Wait } from "../tools/context.ts";
import { allButLeaves, refusalOf } from "../tools/permission.ts";
import { runInOrder } from "./call-order.ts";
import { actsBeforeCommit, notFromScript, unapproved } from "./inner-calls.ts";
import type { Journal } from "./journal.ts";
import { isBackground } from "./kinds.ts";
import { aboutRun } from "./queue-run.ts";
import type { RunSetting } from "./setting.ts";
import { resultForModel, resultForScript } from "./tool-results.ts";
import { countCutOff, repeatsUnknown, UNKNOWN_OUTCOME } from "./unknown-outcomes.ts";
import { deferredOutcome } from "./waiting.ts";

/** Unwinds a tool that has no result yet. */
class CallWaits extends Error {
  readonly reason: WaitReason;

  constructor(reason: WaitReason) {
    super(`The call waits for: ${reason}`);
    this.reason = reason;
  }
}

export class ToolRunner {
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  readonly #maxResultChars: number;
  /** Calls that the transcript has closed as pending. Their outcomes enter it as input. */
  readonly #deferred: Set<ToolCall>;
  readonly #recorded = new WeakSet<ToolCall>();
  /** By name, those whose source was still starting when this stretch began. */
  readonly #lateTools = new Map<string, RunTool>();
  /** One restart counts once, however many calls it cut off. */
  #hasCountedCutOff = false;

  constructor(journal: Journal, setting: RunSetting, maxResultChars: number) {
    this.#journal = journal;
    this.#setting = setting;
    this.#maxResultChars = maxResultChars;
    this.#deferred = new Set(journal.deferredCalls);
  }

  /** Gives a reason when some call has no result yet. */
  async run(stepCalls: readonly ToolCall[]): Promise<WaitReason | undefined> {
    const journal = this.#journal;
    const calls = [...this.#deferred, ...stepCalls];
    if (calls.length === 0) return undefined;
    const { services, watch } = this.#setting;
    if ((await services.store.read.runs.controlOf(journal.run.id)).isPaused) return "resume";
    watch.begin("tool");
    if (journal.run.status !== "running") await journal.lease.transaction((tx) => journal.start(tx));
    for (const call of calls) await this.#awaitTool(call, this.#setting.signal);
    return runInOrder(
      calls.map((call) => ({ footprint: this.#find(call)?.footprint, run: () => this.#runCall(call) })),
    );
  }

  async #runCall(call: ToolCall): Promise<WaitReason | undefined> {
    const { services, signal } = this.#setting;
    const { lease, run } = this.#journal;
    services.announce({ event: "run.stepped", payload: aboutRun(run) });
    if (await services.store.read.calls.hasBegun(run.id, call.id)) return this.#recordUnknown(call);

    let output: ToolOutput;
    let isError = false;
    try {
      signal.throwIfAborted();
      // A tool that ignores its signal must not keep the run's slot.
      output = await untilAborted(this.#attempt(call), signal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof CallWaits) return error.reason;
      output = this.#explain(call, error);
      isError = true;
    }
    if (!this.#recorded.has(call)) await lease.transaction((tx) => this.#record(tx, call, output, isError));
    return undefined;
  }

  async #attempt(call: ToolCall): Promise<ToolOutput> {
    const { store, redact } = this.#setting.services;
    const { lease, run } = this.#journal;
    const context = this.#contextOf(call);
    const tool = this.#permittedTool(call, context);
    const action = await actionToApprove(tool, call, context, repeatsUnknown(this.#journal, call));
    // A request that was made holds, even if the rules that called for it have changed since.
    if (action !== undefined || (await store.read.approvals.latestFor(run.id, call.id, "approval"))) {
      const shown = action === undefined ? undefined : redact(action);
      const isCleared = await lease.transaction((tx) => clearAction(tx, context, shown, store.now()));
      if (!isCleared) throw new CallWaits("person");
    }
    if (!tool.repeatable) await lease.transaction((tx) => tx.calls.begin(run.id, call.id));
    return tool.run(call.args, context);
  }

  /** The outer call is not repeatable, so nothing of this one is stored but its event. */
  async #useTool(outer: ToolCall, call: ToolCall, ended: AbortSignal): Promise<string> {
    const { services, watch } = this.#setting;
    const signal = AbortSignal.any([this.#setting.signal, ended]);
    const context = { ...this.#contextOf(outer), signal, commit: () => Promise.reject(notFromScript(call)) };
    const attempt = async (): Promise<ToolOutput> => {
      await this.#awaitTool(call, signal);
      const tool = this.#permittedTool(call, context);
      if (actsBeforeCommit(call)) throw notFromScript(call);
      const action = await actionToApprove(tool, call, context, repeatsUnknown(this.#journal, call));
      if (action !== undefined) throw unapproved(call);
      signal.throwIfAborted();
      return tool.run(call.args, context);
    };
    signal.throwIfAborted();
    const { text, isError } = await untilAborted(attempt(), signal).then(
      (output) => ({ text: resultForScript(output), isError: false }),
      (error: unknown) => {
        this.#setting.signal.throwIfAborted();
        return { text: this.#explain(call, error), isError: true };
      },
    );
    // A script can make up a name of any length.
    const name = this.#find(call)?.name ?? "unknown";
    await this.#journal.lease.transaction((tx) => this.#noteFinished(tx, name, isError));
    watch.noteProgress();
    if (isError) throw new ToolError(services.redact(text));
    return services.redact(text);
  }

  #explain(call: ToolCall, error: unknown): string {
    const { log } = this.#setting.services;
    if (!(error instanceof ToolError))
      log.warn({ err: error, run: this.#journal.run.id, tool: call.name }, "A tool failed");
    return errorMessage(error);
  }

  #noteFinished(tx: Transaction, name: string, isError: boolean): Promise<unknown> {
    return tx.events.append({ event: "tool.finished", payload: { ...aboutRun(this.#journal.run), name, isError } });
  }

  #find(call: ToolCall): RunTool | undefined {
    return this.#setting.tools.find((tool) => tool.name === call.name) ?? this.#lateTools.get(call.name);
  }

  async #awaitTool(call: ToolCall, signal: AbortSignal): Promise<void> {
    if (this.#find(call)) return;
    signal.throwIfAborted();
    const tool = await untilAborted(this.#setting.lateTool(call.name), signal);
    if (tool) this.#lateTools.set(call.name, tool);
  }

  /** Hiding a tool from the model is a courtesy. This is the rule, and it follows the configuration of this moment. */
  #permittedTool(call: ToolCall, context: ToolContext): RunTool {
    if (call.defect) throw new ToolError(call.defect);
    const tool = this.#find(call);
    if (!tool) throw new ToolError(`There is no tool named "${call.name}". Use one of those that you were offered.`);
    const { agent, config } = this.#setting;
    const refusal = refusalOf(tool, { run: context.run, agent, config }) ?? refusalOf(tool, context);
    if (refusal) throw new ToolError(refusal);
    return tool;
  }

  /** The rules of this moment. The workspace stays the one that the run's prompt was made from. */
  #rulesInForce(): Pick<ToolContext, "agent" | "config"> {
    const { services, agent: begunAs } = this.#setting;
    const config = services.config();
    const agent = config.agents.get(begunAs.id) ?? begunAs;
    return { agent: { ...agent, workspace: begunAs.workspace }, config };
  }

  #contextOf(call: ToolCall): ToolContext {
    const { signal } = this.#setting;
    const { agent, config } = this.#rulesInForce();
    const { lease, run } = this.#journal;
    return {
      workspace: agent.workspace,
      audience: run.origin.audience,
      limits: { ...run.terms, keepsMemory: allButLeaves({ run, agent, config }) !== undefined },
      maxResultChars: this.#maxResultChars,
      signal,
      run,
      agent,
      config,
      callId: call.id,
      useTool: (name, args, ended) => this.#useTool(call, { id: call.id, name, args }, ended),
      commit: async (body) => {
        const outcome = await lease.transaction(async (tx) => {
          const output = await body(tx);
          if (!isWait(output)) await this.#record(tx, call, output, false);
          return output;
        });
        if (isWait(outcome)) throw new CallWaits(outcome.waitsFor);
        return outcome;
      },
    };
  }

  async #recordUnknown(call: ToolCall): Promise<undefined> {
    const { lease, run } = this.#journal;
    const isFirst = !this.#hasCountedCutOff;
    this.#hasCountedCutOff = true;
    const failure = await lease.transaction(async (tx) => {
      await this.#record(tx, call, UNKNOWN_OUTCOME, true);
      const notice = `I was restarted while using "${call.name}", so its outcome is unknown.`;
      if (!isBackground(run)) await tellChat(tx, run, "notice", notice);
      return isFirst ? countCutOff(tx, run.id, call.name) : undefined;
    });
    if (!failure) return undefined;
    this.#setting.watch.breach ??= failure;
    throw new Error(failure.reason);
  }

  async #record(tx: Transaction, call: ToolCall, output: ToolOutput, isError: boolean): Promise<void> {
    const journal = this.#journal;
    const { run, lease } = journal;
    const { id: callId, name } = call;
    const content = resultForModel({ name, output, isError }, this.#contextOf(call), this.#setting.services.redact);
    const result = { role: "tool" as const, callId, name, content, isError };
    await journal.append(tx, this.#deferred.has(call) ? deferredOutcome(result) : result);
    await tx.calls.forget(run.id, call.id);
    await tx.approvals.spend(run.id, call.id);
    await journal.checkpoint(tx, {});
    await this.#noteFinished(tx, name, isError);
    await lease.noteProgress(tx);
    tx.afterCommit(() => {
      this.#setting.watch.noteProgress();
      this.#recorded.add(call);
      this.#deferred.delete(call);
    });
  }
}

function isWait(outcome: ToolOutput | Wait): outcome is Wait {
  return typeof outcome === "object" && "waitsFor" in outcome;
}
