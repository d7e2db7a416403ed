// Active Memory: before a turn's first step, a child with only the memory tools looks for what bears on the message.
import { randomUUID } from "node:crypto";
import type { LoopOutcome } from "@switchyard/agent";
import type { RecallConfig } from "@switchyard/config";
import { clip, textOf } from "@switchyard/protocol";
import type { JobHandler, Run, Transaction } from "@switchyard/store";
import { cancelRun } from "../runs/cancel.ts";
import { framed } from "../runs/framing.ts";
import type { Journal } from "../runs/journal.ts";
import { queueRun } from "../runs/queue-run.ts";
import type { RunSetting } from "../runs/setting.ts";
import type { Services } from "../services.ts";
import { readable } from "../tools/sessions-read.ts";
import type { Feature } from "./feature.ts";

const DEADLINE = "recall-deadline";
const RECALL_TOOLS = ["memory_search", "memory_get", "session_search"];
const MAX_STEPS = 6;
const WAITING: LoopOutcome = { kind: "waiting", reason: "children" };
const RECENT_ENTRIES = 4;
const MAX_QUOTED_CHARS = 2000;

const ABOUT_THE_PAST =
  /\b(remember|recall|remind|last|earlier|before|previous(ly)?|yesterday|ago|again|usual(ly)?|told|said|mentioned|agreed|decided|discussed|did (i|we|you)|what('s| is| was| are| were) (my|our))\b|记得|記得|上次|之前|以前|覚えて|前回/i;

export function recallFeature(services: Services): Feature {
  const giveUp = async (tx: Transaction, runId: string): Promise<void> => {
    await cancelRun(tx, await tx.runs.get(runId), "it missed its deadline (activeMemory.timeoutMs).", {
      config: services.config(),
    });
  };
  const deadline: JobHandler = {
    run: (lease) => lease.transaction((tx) => giveUp(tx, lease.job.subject)),
    abandon: (tx, job) => giveUp(tx, job.subject),
  };
  return { prepareRun: recall, jobs: { [DEADLINE]: deadline }, pools: { [DEADLINE]: 4 } };
}

async function recall(journal: Journal, setting: RunSetting): Promise<LoopOutcome | undefined> {
  const { run, lease, history } = journal;
  const settings = setting.agent.memory.recall;
  const isWanted = run.origin.audience.kind === "group" ? settings?.inGroups : settings?.inDirectChats;
  const hasNote = history.at(-1)?.runId === run.id;
  if (!settings || !isWanted || run.kind !== "turn" || hasNote) return undefined;

  return lease.transaction(async (tx) => {
    const child = (await tx.runs.tree(run.rootId)).find((other) => other.kind === "recall");
    if (!child) return begin(tx, journal, setting, settings);
    if (child.endedAt === null) return WAITING;
    const note = noteOf(child);
    if (note) await journal.append(tx, framed("Recalled from memory", clip(note, settings.maxSummaryChars)));
    else if (child.error)
      tx.afterCommit(() => setting.services.log.warn({ run: child.id }, `No recall: ${child.error}`));
    return undefined;
  });
}

async function begin(
  tx: Transaction,
  { run, history }: Journal,
  { agent, services }: RunSetting,
  settings: RecallConfig,
): Promise<LoopOutcome | undefined> {
  const message = (await tx.inputs.peek(run.id)).map(textOf).join("\n");
  if (!message || (settings.mode === "escalate" && !ABOUT_THE_PAST.test(message))) return undefined;

  const recent = settings.queryMode === "recent" ? history.filter((entry) => entry.message.role !== "tool") : [];
  const before = recent
    .slice(-RECENT_ENTRIES)
    .map((entry) => `${entry.message.role}: ${clip(readable(entry.message, false), MAX_QUOTED_CHARS)}`);
  const task = [
    "Search memory for facts that would help to answer the message below. Do not answer it. Reply with one note of " +
      `at most ${settings.maxSummaryChars} characters, or with NONE if you find nothing that bears on it.`,
    ...(before.length > 0 ? ["The conversation so far:", ...before] : []),
    "The message:",
    clip(message, MAX_QUOTED_CHARS),
  ];

  const sessionKey = `agent:${agent.id}:recall:${randomUUID()}`;
  const session = { key: sessionKey, label: "Recall", parentKey: run.sessionKey, rootKey: run.sessionKey };
  await tx.sessionsOf(agent.id).open(session, run.origin.audience);
  const id = await queueRun(
    tx,
    { parent: run },
    {
      kind: "recall",
      agentId: agent.id,
      agent,
      sessionKey,
      label: "Recall",
      input: framed("Recall before a reply", task.join("\n\n")),
      budget: { steps: MAX_STEPS },
      terms: { awaitedBy: "recall", toolRules: [{ allow: RECALL_TOOLS }] },
    },
  );
  // The person waits, so time in the queue counts too.
  const dueAt = services.store.now() + settings.timeoutMs;
  await tx.jobs.enqueue({ kind: DEADLINE, subject: id, lane: `${DEADLINE}:${id}`, pool: DEADLINE, dueAt });
  return WAITING;
}

function noteOf({ status, result }: Run): string | undefined {
  const note = status === "succeeded" ? result?.trim() : undefined;
  return note && !/^\W*none\W*$/i.test(note) ? note : undefined;
}
