// What follows a run's answer: its end, unless it has more to read or to wait for.
import type { LoopOutcome } from "@switchyard/agent";
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import type { Run, Tables, Transaction } from "@switchyard/store";
import type { Feature } from "../features/feature.ts";
import { post } from "../outbox/post.ts";
import { endRun, tellAnswer } from "./end-run.ts";
import type { Journal } from "./journal.ts";
import { isBackground } from "./queue-run.ts";
import type { RunSetting } from "./setting.ts";
import { failRun } from "./supervisor.ts";
import { beginWait } from "./waiting.ts";
import type { Failure } from "./watch.ts";

type Answer = Extract<LoopOutcome, { kind: "answer" }>;

export async function conclude(
  journal: Journal,
  setting: RunSetting,
  features: readonly Feature[],
  { reply, text }: Answer,
): Promise<void> {
  const { run, lease } = journal;
  const { services, agent } = setting;
  // Features may need the world outside, so they have their say before the transaction.
  const mayEnd = isBackground(run) && !(await whatRemains(services.store.read, run));
  const fault = mayEnd ? await objectionTo(text, journal, setting, features) : undefined;

  await lease.transaction(async (tx) => {
    await journal.append(tx, reply.message);
    const remains = await whatRemains(tx, run);
    if (remains === "children") return beginWait(tx, journal, agent, "children");
    if (remains === "taken over") return showTaker(tx, journal, setting, text);
    if (remains === "input") {
      if (!isBackground(run)) await tellAnswer(tx, await tx.runs.get(run.id), text);
      return lease.noteProgress(tx);
    }
    await lease.finish(tx);
    if (fault) await failRun(tx, services, run.id, fault, text);
    else await endRun(tx, run.id, { status: "succeeded", result: text, error: null }, { config: services.config() });
  });
}

/** A run in the background gives one outcome, so it also waits for its children. */
async function whatRemains(tables: Tables, run: Run): Promise<"input" | "children" | "taken over" | undefined> {
  if ((await tables.inputs.countUntaken([run.id])) > 0) return "input";
  if (!isBackground(run)) return undefined;
  if ((await tables.runs.controlOf(run.id)).takenBy) return "taken over";
  const isLiveChild = (other: Run): boolean =>
    other.parentId === run.id && other.kind !== "command" && other.endedAt === null;
  return (await tables.runs.tree(run.rootId)).some(isLiveChild) ? "children" : undefined;
}

async function objectionTo(
  text: string,
  journal: Journal,
  setting: RunSetting,
  features: readonly Feature[],
): Promise<Failure | undefined> {
  for (const feature of features) {
    const fault = await feature.finishRun?.(journal, setting, text);
    if (fault) return fault;
  }
  return undefined;
}

/** The answer goes to the person who took the run over, and not to its parent. It then waits for them. */
async function showTaker(tx: Transaction, journal: Journal, { agent }: RunSetting, text: string): Promise<void> {
  const { id, label, control } = await tx.runs.lock(journal.run.id);
  await tx.runs.setControl(id, { ...control, isPaused: true });
  const address = control.takenBy;
  if (address && address.channel !== ADMIN_CHANNEL) {
    await post(tx, { address, text: `"${label}" (${id}) answers:\n\n${text}`, format: "markdown", runId: id });
  }
  await beginWait(tx, journal, agent, "resume");
}
