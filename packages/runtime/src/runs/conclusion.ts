// What follows a run's answer: its end, unless it has more to read or to wait for.
import type { LoopOutcome } from "@switchyard/agent";
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import type { Run, Tables, Transaction } from "@switchyard/store";
import type { Feature } from "../features/feature.ts";
import { post } from "../outbox/post.ts";
import { endRun, tellAnswer } from "./end-run.ts";
import type { Journal } from "./journal.ts";
import { isBackground } from "./kinds.ts";
import type { RunSetting } from "./setting.ts";
import { failRun } from "./supervisor.ts";
import { beginWait } from "./waiting.ts";
import type { Failure } from "./watch.ts";

type Answer = Extract<LoopOutcome, { kind: "answer" }>;
type Remainder = "input" | "children" | "taken over";

export async function conclude(
  journal: Journal,
  setting: RunSetting,
  features: readonly Feature[],
  answer: Answer,
): Promise<void> {
  const { reply, text } = answer;
  const { run, lease } = journal;
  const { services } = setting;
  // Features may need the world outside, so they have their say before the transaction.
  const skipsChecks = isBackground(run) && (await whatRemains(services.store.read, run)) !== undefined;
  const fault = isBackground(run) && !skipsChecks ? await objectionTo(text, journal, setting, features) : undefined;

  const isConcluded = await lease.transaction(async (tx) => {
    const remains = await whatRemains(tx, run);
    // What it was to wait for has gone in the meantime, and it may not end unchecked.
    if (skipsChecks && !remains) return false;
    await journal.append(tx, reply.message);
    if (remains) {
      await goOn(tx, journal, setting, remains, text);
      return true;
    }
    await lease.finish(tx);
    if (fault) await failRun(tx, services, run.id, fault, text);
    else await endRun(tx, run.id, { status: "succeeded", result: text, error: null }, { config: services.config() });
    return true;
  });
  if (!isConcluded) await conclude(journal, setting, features, answer);
}

async function goOn(
  tx: Transaction,
  journal: Journal,
  setting: RunSetting,
  remains: Remainder,
  text: string,
): Promise<void> {
  const { run, lease } = journal;
  if (remains === "children") return beginWait(tx, journal, setting.agent, "children");
  if (remains === "taken over") return showTaker(tx, journal, setting, text);
  if (!isBackground(run)) await tellAnswer(tx, await tx.runs.get(run.id), text);
  await lease.noteProgress(tx);
}

/** A run in the background gives one outcome, so it also waits for its children. */
async function whatRemains(tables: Tables, run: Run): Promise<Remainder | undefined> {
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
