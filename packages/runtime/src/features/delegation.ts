// Delegated tasks: the tool, what parents and children are told, the check of an answer, and the audit trail.
import { type Config, specialistProblems } from "@switchyard/config";
import { clip, type StatusNotice } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import { recordChange } from "../audit.ts";
import { cancelRun } from "../runs/cancel.ts";
import type { Services } from "../services.ts";
import { delegateTask } from "../tasks/delegate.ts";
import { schemaFaults } from "../tasks/output-schema.ts";
import { NEEDS_FOLLOWUP } from "../tasks/results.ts";
import type { Who } from "../tools/context.ts";
import type { Feature } from "./feature.ts";

const MAX_DESCRIPTION_CHARS = 400;
const MAX_LISTED_SPECIALISTS = 50;
const MAX_AUDITED_CHARS = 4000;

export function delegationFeature({ config, redact }: Services): Feature {
  return {
    tools: () => [delegateTask],
    promptSection: (who, tools) => [...childNotes(who), ...parentNotes(who, tools)].join("\n\n") || undefined,

    async prepareRun({ run, lease, history }, _setting, host) {
      if (!isAudited(run) || history.at(-1)?.runId === run.id) return undefined;
      const { task, instructions: _instructions, awaitedBy: _awaitedBy, ...terms } = run.terms;
      const context = clip(redact(task?.brief ?? run.label), MAX_AUDITED_CHARS);
      const tools = host.tools.map((tool) => tool.name);
      const given = { context, role: task?.role, ...terms, model: host.models[0].ref, tools };
      await lease.transaction((tx) => audit(tx, run, "run.start", given));
      return undefined;
    },

    async finishRun({ run }, _setting, text) {
      const faults = run.terms.outputSchema && (await schemaFaults(run.terms.outputSchema, text));
      if (!faults || text.startsWith(NEEDS_FOLLOWUP)) return undefined;
      return { failure: "invalid_output", reason: `the answer does not meet the outputSchema: ${faults}.` };
    },

    async onEvent(tx, { event, payload }) {
      if (event !== "run.ended") return;
      if (payload.status === "cancelled") await cancelAwaited(tx, payload, config());
      if (payload.runId === payload.rootId) return;
      const run = await tx.runs.get(payload.runId);
      const { status, failure, error, steps } = run;
      if (isAudited(run)) await audit(tx, run, "run.end", { status, failure, error, steps });
    },

    notices() {
      return specialistProblems(config().agents.values()).map(
        ({ file, line, key, message, remedy }): StatusNotice => ({
          severity: "warning",
          subject: "specialists",
          message: `${file}:${line}: ${key ? `${key}: ` : ""}${message} ${remedy}`,
        }),
      );
    },
  };
}

/** A run that is ended alone, as by a newer message, leaves nobody to hear from the children that it waited for. */
async function cancelAwaited(tx: Transaction, ended: { runId: string; rootId: string }, config: Config): Promise<void> {
  for (const run of await tx.runs.tree(ended.rootId)) {
    const isOrphan = run.parentId === ended.runId && run.terms.awaitedBy !== undefined && run.endedAt === null;
    if (isOrphan) await cancelRun(tx, run, "the run that started it was cancelled.", { config, quiet: true });
  }
}

function childNotes({ run: { terms } }: Who): string[] {
  const followUp = `If you cannot finish without something more, begin your last message with ${NEEDS_FOLLOWUP} and say what.`;
  return [terms.instructions ?? [], terms.task && terms.awaitedBy ? followUp : []].flat();
}

function parentNotes({ agent }: Who, tools: readonly string[]): string[] {
  if (!tools.includes(delegateTask.name)) return [];
  const specialists = agent.specialists().all.slice(0, MAX_LISTED_SPECIALISTS);
  const lines = specialists.map(
    ({ name, description }) => `- ${name}: ${clip(description.replace(/\s+/g, " "), MAX_DESCRIPTION_CHARS)}`,
  );
  const harnesses = agent.harnesses.map(({ name }) => name).join(", ");
  return [
    lines.length > 0 ? ["Specialists, for the role of a task:", ...lines].join("\n") : [],
    harnesses ? `Outside coding programs, for the "harness" of a task: ${harnesses}.` : [],
    agent.subagents.fanOut === "explicit" ? "Start sub-agents only when the person asks for that." : [],
  ].flat();
}

/** What one agent hands to another. A person's own turns are in the inbox and the transcript. */
function isAudited({ kind }: Run): boolean {
  return kind === "child" || kind === "relay";
}

async function audit(tx: Transaction, run: Run, action: string, facts: object): Promise<void> {
  const { address, sender } = run.origin;
  const parent = run.parentId ? await tx.runs.get(run.parentId) : undefined;
  const person = `${address.channel}:${sender.id}`;
  const detail = JSON.stringify({ run: run.id, parent: run.parentId, agent: run.agentId, label: run.label, ...facts });
  await recordChange(tx, { actor: parent ? `agent:${parent.agentId} for ${person}` : person, action, detail });
}
